#include "server/ai/doctrine.hpp"

#include "server/ai/vocabulary.hpp"

namespace ironwake {

Doctrine load_doctrine(const Rules& rules, const TreeShelf& shelf) {
  Doctrine doctrine;
  const auto load = [&](std::string_view name) {
    Tree tree = load_tree(shelf, name, captains_vocabulary());
    for (const std::string& used : tree.files) {
      if (!doctrine.sources.contains(used)) doctrine.sources[used] = shelf.find(used).value().text;
    }
    return tree;
  };
  for (const ShipClass& ship : rules.classes)
    doctrine.by_class.push_back(ship.tree.empty() ? Tree{} : load(ship.tree));
  const std::vector<std::string> names = shelf.names();
  for (std::size_t number = teams.size(); number < ship_count(max_team_size); ++number) {
    const std::string name = own_tree_name(static_cast<ShipId>(number));
    if (std::ranges::binary_search(names, name)) doctrine.by_ship[static_cast<ShipId>(number)] = load(name);
  }
  return doctrine;
}

}  // namespace ironwake
