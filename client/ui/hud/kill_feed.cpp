// Who sank whom, and the recap of what sank one of the player's own ships.
#include <fmt/core.h>

#include "client/ui/hud/panels.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float feed_line_height = 25;
constexpr float line_gap = 3;
constexpr float feed_icon_width = 26;
constexpr float fade_s = 1;

void feed_line(const Hud& hud, Box box, const Recent<Sinking>& item) {
  constexpr float picture_width = 42;
  constexpr float padding = 7;
  const ClientMatch& match = hud.match;
  const Sinking& sinking = item.news;
  const float opacity = (ClientMatch::news_s - item.age_s) / fade_s;
  const std::string victor = match.name_of(sinking.by);
  const std::string victim = match.name_of(sinking.owner);
  const float fixed_width = feed_icon_width + picture_width + 3 * padding;
  const float victor_wish = measure(victor, Font::small).x;
  const float victim_wish = measure(victim, Font::small).x;
  const float squeeze = std::min(1.0F, (box.width() - fixed_width) / (victor_wish + victim_wish));

  box = box.cut_right(fixed_width + (victor_wish + victim_wish) * squeeze);
  fill(box, faded(ink::panel, opacity));
  if (match.seat() && (sinking.by.commander == match.seat() || sinking.owner.commander == match.seat()))
    stroke(box, faded(ink::brass, opacity));
  box.cut_left(padding);
  text(box.cut_left(victor_wish * squeeze), victor, Font::small, faded(hud.colour(sinking.by), opacity));
  text(box.cut_left(feed_icon_width), icon::of(match.rules()[sinking.weapon].kind), Font::icon,
       faded(ink::text, opacity), anchor::centre);
  const Colour colour = faded(hud.colour(sinking.ship), opacity);
  silhouette(box.cut_left(picture_width, padding).cut_top(feed_line_height - padding),
             match.rules()[sinking.ship_class], colour);
  text(box.cut_left(victim_wish * squeeze), victim, Font::small, colour);
}

void damage_line(const Hud& hud, Box box, const Damage& harm, float worst) {
  const Weapon& weapon = hud.match.rules()[harm.weapon];
  text(box.cut_left(feed_icon_width), icon::of(weapon.kind), Font::icon, ink::text);
  bar(box.cut_bottom(3), harm.damage / worst, hud.colour(harm.by));
  box.cut_right(text(box, fmt::format("{:.0f}", harm.damage), Font::small, ink::text, anchor::right), 4);
  text(box, fmt::format("{} · {}", weapon.name, hud.match.name_of(harm.by)), Font::small, ink::muted);
}

}  // namespace

void kill_feed(const Hud& hud, Box box) {
  const auto& sinkings = hud.match.sinkings;
  for (auto item = sinkings.rbegin(); item != sinkings.rend() && box.height() >= feed_line_height; ++item) {
    feed_line(hud, box.cut_top(feed_line_height, line_gap), *item);
  }
}

void recap_panel(Hud& hud, Box box) {
  constexpr std::size_t most_harms = 4;
  if (hud.match.recaps.empty()) return;
  const Recap& recap = hud.match.recaps.front().news;
  const std::span damage_taken =
      std::span(recap.damage_taken).first(std::min(recap.damage_taken.size(), most_harms));
  box = box.cut_bottom(static_cast<float>(damage_taken.size() + 1) * (feed_line_height + line_gap) +
                       2 * margin);
  panel(box);
  hud.memory.covered.push_back(box);
  box = box.inset(margin);
  Box head = box.cut_top(feed_line_height, line_gap);
  const Box close = head.cut_right(feed_line_height);
  text(head, fmt::format("What sank ship {}", slot_of(recap.ship) + 1), Font::bold, ink::danger);
  for (const Damage& harm : damage_taken) {
    damage_line(hud, box.cut_top(feed_line_height, line_gap), harm,
                std::max(1.0F, damage_taken.front().damage));
  }
  // It comes up in the middle of a fight, so only its button takes the mouse.
  const Region region("recap", close);
  if (icon_button("close", close, icon::close, Look::quiet)) hud.match.recaps.pop_front();
}

}  // namespace ironwake::client::ui
