// How each kind of weapon looks and sounds, as one row. shared/rules/weapon_traits.hpp says what it does.
#pragma once

#include "shared/rules/rules.hpp"

namespace ironwake::client {

/// The flash, smoke and sound of firing.
enum class LaunchStyle : std::uint8_t { none, gunfire, rocket, puff, splash };

/// What is drawn of a shot besides its model.
enum class TrailStyle : std::uint8_t { none, tracer, exhaust, wake, shadow, cloud, slow_pings, quick_pings };

enum class ShotModel : std::uint8_t { none, torpedo, missile, drum, mine, buoy };

/// What stands on the deck at each mount. A turret is for a kind that is on one.
enum class Fitting : std::uint8_t { none, tubes, cells, emitter, rack };

enum class BurstStyle : std::uint8_t {
  shell,
  warhead,
  plume,       ///< A warhead at the waterline.
  deep_plume,  ///< The same, and lit from below when it meets nothing.
  underwater,
};

struct WeaponStyle {
  WeaponKind kind{};
  std::string_view icon;  ///< A glyph of Font Awesome.
  LaunchStyle launch = LaunchStyle::none;
  TrailStyle trail = TrailStyle::none;
  ShotModel model = ShotModel::none;
  Fitting fitting = Fitting::none;
  BurstStyle burst = BurstStyle::warhead;
};

// clang-format off
inline constexpr std::array weapon_styles{
    WeaponStyle{weapon_kind("gun"), "\uf05b", LaunchStyle::gunfire, TrailStyle::tracer, ShotModel::none, Fitting::none,
                BurstStyle::shell},
    WeaponStyle{weapon_kind("torpedo"), "\uf197", LaunchStyle::splash, TrailStyle::wake, ShotModel::torpedo,
                Fitting::tubes, BurstStyle::plume},
    WeaponStyle{weapon_kind("missile"), "\uf135", LaunchStyle::rocket, TrailStyle::exhaust, ShotModel::missile,
                Fitting::cells},
    WeaponStyle{weapon_kind("beam"), "\uf0e7", LaunchStyle::none, TrailStyle::none, ShotModel::none, Fitting::emitter},
    WeaponStyle{weapon_kind("depth_charge"), "\uf1c0", LaunchStyle::puff, TrailStyle::shadow, ShotModel::drum,
                Fitting::rack, BurstStyle::underwater},
    WeaponStyle{weapon_kind("mine"), "\uf0a3", LaunchStyle::splash, TrailStyle::slow_pings, ShotModel::mine,
                Fitting::none, BurstStyle::deep_plume},
    WeaponStyle{weapon_kind("smoke"), "\uf0c2", LaunchStyle::none, TrailStyle::cloud},
    WeaponStyle{weapon_kind("decoy"), "\uf076", LaunchStyle::splash, TrailStyle::quick_pings, ShotModel::buoy},
    WeaponStyle{weapon_kind("dive"), "\uf103"},
    WeaponStyle{weapon_kind("point_defence"), "\uf132"},
    WeaponStyle{weapon_kind("sonar"), "\uf1eb"},
};
// clang-format on
static_assert(weapon_styles.size() == weapon_traits.size(), "Each kind of weapon needs a style");

constexpr const WeaponStyle& style_of(WeaponKind kind) {
  return *std::ranges::find(weapon_styles, kind, &WeaponStyle::kind);
}
inline const WeaponStyle& style_of(const Weapon& weapon) { return style_of(weapon.kind); }

}  // namespace ironwake::client
