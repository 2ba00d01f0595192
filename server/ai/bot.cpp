#include "server/ai/bot.hpp"

namespace ironwake::server {
namespace {

/// What a change of plan is worth telling the team, if anything.
Phrase remark_on(const Map& map, const View& view, const Plan& old, const Plan& plan, bool besieged) {
  if (plan.errand && plan.errand != old.errand) {
    return {view[*plan.errand].in_distress ? PhraseId::going_to_aid : PhraseId::taking,
            {std::string(settlement_name(map, *plan.errand))}};
  }
  if (plan.duty == old.duty && (plan.duty != Duty::answer || plan.point == old.point) &&
      plan.via.size() <= old.via.size())
    return {};
  const std::string quadrant = quadrant_name(map, plan.next_point()).data();
  switch (plan.duty) {
    case Duty::advance: return plan.via.empty() ? Phrase{} : Phrase{PhraseId::advancing, {quadrant}};
    case Duty::charge: return {besieged ? PhraseId::racing : PhraseId::charging};
    case Duty::defend: return {PhraseId::defending, {quadrant}};
    case Duty::revenge: return {PhraseId::avenging, {quadrant}};
    case Duty::answer: return {PhraseId::on_my_way, {quadrant}};
    default: return {};
  }
}

}  // namespace

std::array<ClassId, ships_per_seat> choose_fleet(const Rules& rules, Random& random) {
  std::vector<ClassId> unused;
  std::array<ClassId, ships_per_seat> fleet{};
  for (ClassId& choice : fleet) {
    if (unused.empty()) {
      for (std::size_t id = 0; id < rules.classes.size(); ++id) {
        if (is_sailable(rules, static_cast<ClassId>(id))) unused.push_back(static_cast<ClassId>(id));
      }
    }
    std::swap(unused[random.below(unused.size())], unused.back());
    choice = unused.back();
    unused.pop_back();
  }
  return fleet;
}

Bot::Bot(MatchInfo match_info, std::shared_ptr<const TreeSet> tree_set, Level level, std::uint64_t seed)
    : squadron(std::move(match_info), std::move(tree_set), level, seed),
      admiral_(squadron.match_info(), level, Random(seed)) {}

std::span<const Order> Bot::think(const View& view, const Fleet& fleet) {
  remark_ = {};
  const Plans old = squadron.plans;
  if (admiral_.think(view, squadron.plans)) {
    squadron.draw_whims();
    const bool besieged = admiral_.intelligence()
                              .raid(view.tick, (*squadron.match_info().rules)[base_class].sight_m)
                              .has_value();
    for (std::size_t slot = 0; slot < ships_per_seat && !remark_.is_answer; ++slot) {
      Phrase phrase = remark_on(*squadron.match_info().map, view, old[slot], squadron.plans[slot], besieged);
      if (phrase) remark_ = {std::move(phrase), squadron.plans[slot].duty == Duty::answer};
    }
  }
  return squadron.think(view, fleet);
}

Insight Bot::insight(const View& view, const Fleet& fleet, std::size_t slot) const {
  Insight insight = squadron.insight(view, fleet, slot);
  insight.beliefs = admiral_.intelligence().beliefs(view.tick);
  return insight;
}

}  // namespace ironwake::server
