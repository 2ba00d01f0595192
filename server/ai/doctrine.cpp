#include "server/ai/doctrine.hpp"

#include "server/ai/vocabulary.hpp"

namespace ironwake {

Doctrine load_doctrine(const Rules& rules, const TreeShelf& shelf) {
  Doctrine doctrine;
  for (const ShipClass& ship : rules.classes) {
    doctrine.by_class.push_back(ship.tree.empty() ? Tree{}
                                                  : load_tree(shelf, ship.tree, captains_vocabulary()));
  }
  const std::vector<std::string> names = shelf.names();
  for (std::size_t number = teams.size(); number < ship_count(max_team_size); ++number) {
    const std::string name = own_tree_name(static_cast<ShipId>(number));
    if (std::ranges::binary_search(names, name))
      doctrine.by_ship[static_cast<ShipId>(number)] = load_tree(shelf, name, captains_vocabulary());
  }
  return doctrine;
}

}  // namespace ironwake
