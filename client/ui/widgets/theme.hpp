// The look of the interface: its colours, fonts and icons.
#pragma once

#include <span>

#include <glm/vec3.hpp>

#include "client/match/weapon_styles.hpp"
#include "client/ui/preferences.hpp"
#include "shared/core/embedded.hpp"

struct ImFont;

namespace ironwake::client {

/// The fonts and their licences.
std::span<const EmbeddedFile> font_files();

}  // namespace ironwake::client

namespace ironwake::client::ui {

/// Packed as ImGui packs it.
using Colour = std::uint32_t;

/// From 0xRRGGBB.
constexpr Colour rgb(std::uint32_t hex, float opacity = 1) {
  return (hex >> 16U) | (hex & 0xff00U) | (hex & 0xffU) << 16U | static_cast<Colour>(opacity * 255) << 24U;
}

constexpr float opacity_of(Colour colour) { return static_cast<float>(colour >> 24U) / 255; }

constexpr Colour faded(Colour colour, float opacity) {
  const float alpha = static_cast<float>(colour >> 24U) * std::clamp(opacity, 0.0F, 1.0F);
  return (colour & 0xffffffU) | static_cast<Colour>(alpha) << 24U;
}

namespace ink {
inline constexpr Colour text = rgb(0xeef4f9);
inline constexpr Colour muted = rgb(0x97adc1);
inline constexpr Colour dark = rgb(0x08131f);
inline constexpr Colour panel = rgb(0x0b1a2a, 0.88F);
inline constexpr Colour dialog = rgb(0x0c1c2e, 0.97F);
inline constexpr Colour edge = rgb(0x9fc4e6, 0.2F);
inline constexpr Colour well = rgb(0x040b14, 0.7F);
inline constexpr Colour control = rgb(0x1b334c, 0.92F);
inline constexpr Colour hovered = rgb(0x2b4d70);
inline constexpr Colour brass = rgb(0xf3bd55);
inline constexpr Colour bright_brass = rgb(0xffd688);
inline constexpr Colour good = rgb(0x6fe3a5);
inline constexpr Colour danger = rgb(0xff6352);
inline constexpr Colour energy = rgb(0xb99cff);
inline constexpr Colour air = rgb(0x8fe6f2);
}  // namespace ink

Colour team_colour(Vision vision, Team team);
PerFaction<glm::vec3> team_colours(Vision vision);

/// Code points of Font Awesome 4.
namespace icon {
inline constexpr std::string_view anchor = "\uf13d";
inline constexpr std::string_view attack = "\uf05b";
inline constexpr std::string_view centre = "\uf124";
inline constexpr std::string_view chart = "\uf279";
inline constexpr std::string_view chat = "\uf075";
inline constexpr std::string_view close = "\uf00d";
inline constexpr std::string_view copy = "\uf0ea";
inline constexpr std::string_view crew = "\uf0c0";
inline constexpr std::string_view defend = "\uf132";
inline constexpr std::string_view evade = "\uf112";
inline constexpr std::string_view flag = "\uf024";
inline constexpr std::string_view follow = "\uf0c1";
inline constexpr std::string_view globe = "\uf0ac";
inline constexpr std::string_view helm = "\uf1cd";
inline constexpr std::string_view help = "\uf128";
inline constexpr std::string_view hold = "\uf05e";
inline constexpr std::string_view human = "\uf007";
inline constexpr std::string_view idle = "\uf186";
inline constexpr std::string_view keyboard = "\uf11c";
inline constexpr std::string_view leave = "\uf08b";
inline constexpr std::string_view machine = "\uf2db";
inline constexpr std::string_view menu = "\uf0c9";
inline constexpr std::string_view muted = "\uf026";
inline constexpr std::string_view objective = "\uf005";
inline constexpr std::string_view orbit = "\uf021";
inline constexpr std::string_view patrol = "\uf0ec";
inline constexpr std::string_view pause = "\uf04c";
inline constexpr std::string_view play = "\uf04b";
inline constexpr std::string_view quit = "\uf011";
inline constexpr std::string_view ready = "\uf00c";
inline constexpr std::string_view scan = "\uf002";
inline constexpr std::string_view scores = "\uf0cb";
inline constexpr std::string_view select_all = "\uf247";
inline constexpr std::string_view server = "\uf233";
inline constexpr std::string_view settings = "\uf013";
inline constexpr std::string_view settlement = "\uf015";
inline constexpr std::string_view ship = "\uf21a";
inline constexpr std::string_view signal = "\uf012";
inline constexpr std::string_view sliders = "\uf1de";
inline constexpr std::string_view speaker = "\uf028";
inline constexpr std::string_view stop = "\uf04d";
inline constexpr std::string_view trophy = "\uf091";
inline constexpr std::string_view warning = "\uf071";
inline constexpr std::string_view warp = "\uf050";
inline constexpr std::string_view watch = "\uf06e";

constexpr std::string_view of(WeaponKind kind) { return style_of(kind).icon; }
}  // namespace icon

enum class Font : std::uint8_t { body, bold, small, heading, title, icon };

ImFont* font_of(Font font);

/// The height of a line.
float size_of(Font font);

/// Fills ImGui's atlas with fonts that are sharp at that many pixels to a unit, and sets its style.
void load_theme(float scale);

inline constexpr float corner = 6;   ///< The radius of a panel's corners.
inline constexpr float margin = 10;  ///< Between panels, and round the screen.

}  // namespace ironwake::client::ui
