// The label over each settlement: its name, its owner, what is known of it, and what can be done there.
#include <fmt/core.h>

#include "client/match/picking.hpp"
#include "client/ui/hud/panels.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float padding = 6;
constexpr float icon_width = 22;
constexpr float claim_height = 4;

using Remarks = std::vector<std::pair<std::string, Colour>>;

std::string advice(const Hud& hud, const Site& site) {
  const auto selected = slots_in(hud.battle_input.orders().selection());
  const auto is_full = [&](std::size_t slot) { return hud.match.is_full(slot); };
  if (site.in_distress && !selected.empty() && std::ranges::all_of(selected, is_full))
    return "No room aboard: send another ship";
  if (site.in_distress) return "Right-click to evacuate";
  if (!site.scanned)
    return fmt::format("{} scans, inside the outer ring", hud.context.key_name(Action::scan));
  if (site.owner == team_of(*hud.match.seat()))
    return !hud.match.mode().attrition ? "Gives sight, repairs and energy"
                                       : "Gives sight, repairs, energy and base armour";
  return "Right-click to win it over";
}

/// Whether one of the player's ships is at work there, and so needs no advice.
bool is_tended(const ClientMatch& match, SiteId site) {
  return std::ranges::any_of(slots_in(match.afloat()),
                             [&](std::size_t slot) { return match.own(slot).working == site; });
}

Remarks remarks_on(const Hud& hud, const Site& site, bool studied) {
  if (site.razed) return {{"Razed", ink::muted}};
  Remarks remarks;
  if (site.in_distress) remarks.emplace_back("In distress", ink::danger);
  if (site.scanned) remarks.emplace_back(site_figures(site), faded(ink::text, 0.85F));
  if (site.claimant && site.claim_percent > 0) {
    remarks.emplace_back(fmt::format("Being won over: {}%", site.claim_percent),
                         hud.context.colour(*site.claimant));
  } else if (studied && hud.match.seat()) {
    remarks.emplace_back(advice(hud, site), ink::brass);
  }
  return remarks;
}

struct Label {
  Box box;
  Remarks remarks;
  bool claimed = false;
};

/// None when the settlement is off the screen.
std::optional<Label> label_for(const Hud& hud, SiteId id, Box clear) {
  const Lens& lens = hud.battle_input.lens();
  const Point foot = site_perch(hud.match.map(), id, lens);
  const Point town_at = lens.project(hud.match.map().settlement(id));
  if (!lens.shows(foot) && !lens.shows(town_at)) return std::nullopt;
  const Site& site = hud.match.latest.view[id];
  const bool selected = hud.battle_input.orders().site() == id;
  const bool hovered =
      hud.battle_input.hovered() && hud.battle_input.hovered()->site == id && !hud.match.helm;
  // With nothing left to do there, a label that stayed large would only hide the ships in orbit.
  const bool settled = hud.match.seat() && site.owner == team_of(*hud.match.seat()) && !site.in_distress;
  Remarks remarks;
  if (hovered || !settled || site.claim_percent > 0)
    remarks = remarks_on(hud, site, (selected || hovered) && !is_tended(hud.match, id));
  const std::string_view town = settlement_name(hud.match.map(), id);
  const bool claimed = site.claimant && site.claim_percent > 0;

  Point size{icon_width + measure(town, Font::bold).x,
             size_of(Font::bold) + (claimed ? claim_height + 3 : 0)};
  for (const auto& [words, colour] : remarks)
    size = {std::max(size.x, measure(words, Font::small).x), size.y + size_of(Font::small) + 1};
  size += 2 * padding;
  Box box = Box::at(foot - size * anchor::bottom, size);
  // Under the status bar it could not be read, so there it hangs below the town.
  if (box.min.y < clear.min.y) {
    box = Box::at({box.min.x, std::max(clear.min.y, 2 * town_at.y - foot.y)}, size);
  }
  return Label{box, remarks, claimed};
}

bool hides_a_ship(const Hud& hud, Box box) {
  return std::ranges::any_of(hud.match.scene.ships, [&](const SceneShip& ship) {
    return box.overlaps(
        Box::around(hud.battle_input.lens().project(ship.motion.position), Point(2 * padding)));
  });
}

void site_label(const Hud& hud, SiteId id, const Label& label) {
  const Site& site = hud.match.latest.view[id];
  const std::string_view town = settlement_name(hud.match.map(), id);
  Box box = label.box;
  panel(box, hides_a_ship(hud, box) ? 0.5F : 1);
  if (hud.battle_input.orders().site() == id || site.in_distress)
    stroke(box, site.in_distress ? site_colour(hud, site) : ink::brass);

  box = box.inset(padding);
  Box head = box.cut_top(size_of(Font::bold), 1);
  head = Box::around(head.centre(), {icon_width + measure(town, Font::bold).x, head.height()});
  site_badge(hud, head.cut_left(icon_width - 6, 6).centre(), 6, site);
  floating_text(head.point(anchor::left), town, Font::bold, site.razed ? ink::muted : ink::text,
                anchor::left);
  for (const auto& [words, colour] : label.remarks)
    floating_text(box.cut_top(size_of(Font::small), 1).centre(), words, Font::small, colour);
  if (label.claimed) {
    bar(box.cut_bottom(claim_height), static_cast<float>(site.claim_percent) / 100,
        hud.context.colour(*site.claimant));
  }
}

}  // namespace

std::string site_figures(const Site& site) {
  return fmt::format("{} people · {} stores", site.people, site.stores);
}

Colour site_colour(const Hud& hud, const Site& site) {
  if (site.razed) return faded(ink::muted, 0.6F);
  if (site.in_distress) return faded(ink::danger, mix(0.5F, 1, hud.context.beat()));
  return site.owner ? hud.context.colour(*site.owner) : ink::text;
}

void site_badge(const Hud& hud, Point centre, float radius, const Site& site) {
  const auto house = [&](float reach, Colour colour) {
    shape(std::array{centre + Point(0, -1.2F) * reach, centre + Point(1, -0.2F) * reach,
                     centre + Point(1, 1) * reach, centre + Point(-1, 1) * reach,
                     centre + Point(-1, -0.2F) * reach},
          colour);
  };
  house(radius + 1, ink::dark);
  if (site.razed) {
    for (const float way : {-1.0F, 1.0F})
      line(centre - Point(way, 1) * radius, centre + Point(way, 1) * radius, ink::muted, 1.5F);
    return;
  }
  house(radius, site.owner ? hud.context.colour(*site.owner) : ink::text);
  if (site.owner) team_badge(centre + Point(0, radius * 0.15F), radius * 0.45F, *site.owner, ink::dark);
}

void site_labels(const Hud& hud, Box clear, LabelPlacer& labels) {
  constexpr float reach = 120;
  for (std::size_t id = 0; id < hud.match.latest.view.sites.size(); ++id) {
    const auto site = static_cast<SiteId>(id);
    std::optional<Label> label = label_for(hud, site, clear);
    if (!label) continue;
    label->box = labels.place(label->box, reach).value_or(label->box);
    site_label(hud, site, *label);
  }
}

}  // namespace ironwake::client::ui
