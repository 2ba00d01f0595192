#include <fmt/core.h>

#include "client/ui/ui_context.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float class_height = 80;
constexpr float picker_row_gap = 8;
constexpr std::size_t classes_in_view = 4;

/// One figure of a class, as a bar that is full for the best of all classes.
void figure(Box box, std::string_view label, float ShipClass::* value, const ShipClass& ship,
            const Rules& rules) {
  constexpr float label_width = 42;
  float best = 0;
  for (const ShipClass& other : std::span(rules.classes).subspan(1)) {
    if (!other.neutral) best = std::max(best, other.*value);
  }
  text(box.cut_left(label_width), label, Font::small, ink::muted);
  bar(Box::around(box.centre(), {box.width(), 5}), ship.*value / best, ink::muted);
}

void describe_class(Box box, const ShipClass& ship, const Rules& rules, bool chosen) {
  constexpr float picture_width = 110;
  constexpr float figures_width = 116;
  silhouette(box.cut_left(picture_width, margin).inset(4).cut_top(42), ship,
             chosen ? ink::brass : ink::muted);

  Box figures = box.cut_right(figures_width, margin);
  const float line_height = box.height() / 3;
  figure(figures.cut_top(line_height), "Hull", &ShipClass::hull, ship, rules);
  figure(figures.cut_top(line_height), "Speed", &ShipClass::speed_mps, ship, rules);
  figure(figures, "Reach", &ShipClass::reach_m, ship, rules);

  text(box.cut_top(line_height), ship.name, Font::bold, ink::text);
  text(box.cut_top(line_height), ship.role, Font::small, ink::muted);
  std::string arms;
  for (const Battery& battery : ship.batteries)
    arms += (arms.empty() ? "" : " · ") + rules[battery.weapon].name;
  text(box, arms, Font::small, ink::text);
}

}  // namespace

std::optional<std::size_t> fleet_picker(const Rules& rules, ShipChoice& fleet) {
  constexpr float slot_size = 34;
  std::optional<std::size_t> changed;
  const auto shown = static_cast<float>(std::min(sailable_ids(rules).size(), classes_in_view));
  const Scroller classes("classes", shown * (class_height + picker_row_gap) - picker_row_gap);
  for (std::size_t at = 1; at < rules.classes.size(); ++at) {
    const Numbered class_number(at);
    const auto id = static_cast<ClassId>(at);
    if (!is_sailable(rules, id)) continue;
    Box box = row(class_height);
    fill(box, ink::well);
    box = box.inset(margin);
    Box slots = box.cut_right(ships_per_seat * (slot_size + 4), margin);
    for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
      const Numbered slot_number(slot);
      const Box cell = Box::around(slots.cut_left(slot_size + 4).centre(), Point(slot_size));
      const Face face = button_face("slot", cell, fleet[slot] == id ? Look::lit : Look::plain);
      text(cell, std::to_string(slot + 1), Font::bold, face.ink, anchor::centre);
      tooltip(rules[id].name, {}, fmt::format("Sail this class as ship {}.", slot + 1));
      if (!face.clicked) continue;
      fleet[slot] = id;
      changed = slot;
    }
    describe_class(box, rules[id], rules, std::ranges::count(fleet, id) > 0);
  }
  return changed;
}

std::vector<std::string> class_ids(const Rules& rules, const ShipChoice& fleet) {
  std::vector<std::string> ids;
  for (const ClassId id : fleet) ids.push_back(rules[id].id);
  return ids;
}

}  // namespace ironwake::client::ui
