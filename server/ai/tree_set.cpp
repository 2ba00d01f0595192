#include "server/ai/tree_set.hpp"

#include "server/ai/vocabulary.hpp"

namespace ironwake::server {

TreeSet load_tree_set(const Rules& rules, const TreeSources& files) {
  TreeSet tree_set;
  const auto load = [&](std::string_view name) {
    Tree tree = load_tree(files, name, captains_vocabulary());
    for (const std::string& used : tree.files) {
      if (!tree_set.sources.contains(used)) tree_set.sources[used] = files.find(used).value().text;
    }
    return tree;
  };
  for (const ShipClass& ship : rules.classes)
    tree_set.by_class.push_back(ship.tree.empty() ? Tree{} : load(ship.tree));
  const std::vector<std::string> names = files.names();
  for (const Team team : factions) {
    const std::size_t ships = is_neutral(team) ? ships_per_neutral : max_team_size * ships_per_seat;
    for (std::size_t number = 0; number < ships; ++number) {
      const std::string name = own_tree_name(team, number);
      if (std::ranges::binary_search(names, name)) tree_set.by_ship[{team, number}] = load(name);
    }
  }
  return tree_set;
}

}  // namespace ironwake::server
