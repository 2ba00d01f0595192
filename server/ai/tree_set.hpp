// The trees that a side's captains follow.
#pragma once

#include "shared/rules/tree.hpp"
#include "shared/view/view.hpp"

namespace ironwake::server {

struct TreeSet {
  std::vector<Tree> by_class;  ///< By ClassId.
  std::map<std::pair<Team, std::size_t>, Tree>
      by_ship;                           ///< Those with a tree of their own, by number_in_team().
  decltype(TreeSources::edits) sources;  ///< The text of each tree that went into them.

  [[nodiscard]] const Tree& tree_for(const UnitLayout& layout, const Contact& ship) const {
    const auto own =
        by_ship.empty() ? by_ship.end() : by_ship.find({ship.owner.team, number_in_team(layout, ship.id)});
    return own != by_ship.end() ? own->second : by_class[index(ship.ship_class)];
  }
};

/// Throws InputError.
TreeSet load_tree_set(const Rules& rules, const TreeSources& files = {});

}  // namespace ironwake::server
