#include "shared/rules/rules_merge.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "shared/core/plain_text.hpp"
#include "shared/files/files.hpp"

namespace ironwake {
namespace {

/// A list whose entries have ids.
struct ListKind {
  std::string_view key;
  std::string_view basic_key;  ///< An entry without this cannot have been meant as a new one.
};
constexpr ListKind ship_list{"ship", "length_m"};
constexpr ListKind weapon_list{"weapon", "kind"};

/// An entry that the mod removes, and the line that says so.
struct Removal {
  std::string id;
  std::size_t line = 0;
};

bool is_word(const toml::node* node, std::string_view word) {
  return node != nullptr && node->is_string() && find_word(node->as_string()->get(), {&word, 1});
}

std::string_view text_at(const TomlDocument& mod, const toml::table& entry, std::string_view key) {
  const toml::node* node = entry.get(key);
  if (node == nullptr) mod.fail(entry, fmt::format(R"(the key "{}" is missing)", key));
  if (!node->is_string()) mod.fail(*node, fmt::format(R"("{}" must be text in quotes)", key));
  return node->as_string()->get();
}

/// The stock entries of one list, as the mod's entries change them in turn.
class MergedList {
 public:
  MergedList(const TomlDocument& mod, ListKind kind, toml::table& stock) : mod_(mod), kind_(kind) {
    for (const toml::table* entry : tables_in(stock.get(kind.key))) entries_.push_back(*entry);
  }

  void apply(toml::table entry) {
    const std::string id(text_at(mod_, entry, "id"));
    const std::optional<std::size_t> at = find_word(id, ids());
    if (std::ranges::count(seen_, fold_case(id)) > 0)
      mod_.fail(entry.at("id"), fmt::format(R"(the id "{}" is used twice)", id));
    seen_.push_back(fold_case(id));

    if (take_flag(mod_, entry, "remove")) {
      removals.push_back({std::string(ids()[require(entry, "id")]), entry.source().begin.line});
      return;
    }
    if (entry.contains("based_on")) {
      toml::table model = entries_[require(entry, "based_on")];
      model.erase("name");  // Players could not tell the two apart.
      entry.erase("based_on");
      inherit(entry, model);
    } else if (at) {
      inherit(entry, entries_[*at]);
    } else if (!entry.contains(kind_.basic_key)) {
      mod_.fail(entry.at("id"), fmt::format(R"({} (a new {} needs "based_on", or all of its keys))",
                                            unknown_word(kind_.key, id, ids()), kind_.key));
    }
    if (at) entry.at("id").ref<std::string>() = ids()[*at];
    (at ? entries_[*at] : entries_.emplace_back()) = std::move(entry);
  }

  void move_into(toml::array& list) {
    list.clear();
    for (toml::table& entry : entries_) {
      const auto removes = [&](const Removal& removal) { return is_word(entry.get("id"), removal.id); };
      if (std::ranges::none_of(removals, removes)) list.push_back(std::move(entry));
    }
  }

  std::vector<Removal> removals;

 private:
  [[nodiscard]] std::vector<std::string_view> ids() const {
    std::vector<std::string_view> all;
    all.reserve(entries_.size());
    for (const toml::table& entry : entries_) all.push_back(text_at(mod_, entry, "id"));
    return all;
  }

  /// The place of the entry that this key names.
  [[nodiscard]] std::size_t require(const toml::table& entry, std::string_view key) const {
    const std::string_view id = text_at(mod_, entry, key);
    const std::optional<std::size_t> at = find_word(id, ids());
    if (!at) mod_.fail(entry.at(key), unknown_word(kind_.key, id, ids()));
    return *at;
  }

  /// One kind of weapon has no use for the keys of another.
  static void inherit(toml::table& entry, const toml::table& model) {
    const std::optional<std::string_view> kind = model["kind"].value<std::string_view>();
    if (!kind || !entry.contains("kind") || is_word(entry.get("kind"), *kind)) fill_in(entry, model);
  }

  const TomlDocument& mod_;
  ListKind kind_;
  std::vector<toml::table> entries_;
  std::vector<std::string> seen_;
};

std::vector<Removal> merge_list(TomlDocument& mod, ListKind kind, toml::table& stock) {
  // It bounds what "based_on" can copy. The reader has a lower limit.
  constexpr std::size_t most_entries = 300;
  toml::node& node = mod.root.emplace<toml::array>(kind.key).first->second;
  toml::array* list = node.as_array();
  if (list == nullptr || !std::ranges::all_of(*list, &toml::node::is_table))
    mod.fail(node, fmt::format(R"("{0}" must be a list of tables, each begun by [[{0}]])", kind.key));
  if (list->size() > most_entries) mod.fail(node, fmt::format(R"("{}" has too many entries)", kind.key));
  MergedList merged(mod, kind, stock);
  for (toml::table* entry : tables_in(list)) merged.apply(std::move(*entry));
  merged.move_into(*list);
  return merged.removals;
}

/// A removed weapon leaves all inherited arms, since a later release may give it to ships that the mod does
/// not know.
void disarm(toml::table& ship, std::string_view weapon) {
  toml::array* arms = ship.get_as<toml::array>("arms");
  if (arms == nullptr || arms->source().begin) return;
  for (auto battery = arms->begin(); battery != arms->end();)
    battery = is_word(battery->at_path("weapon").node(), weapon) ? arms->erase(battery) : battery + 1;
}

void require_unused(const TomlDocument& mod, const Removal& ship) {
  const auto refuse = [&](const toml::node* use, std::string_view key, std::string_view section) {
    if (!is_word(use, ship.id)) return;
    throw InputError(
        mod.file, ship.line,
        fmt::format(R"("{}" cannot be removed while "{}" in [{}] names it)", ship.id, key, section));
  };
  if (const toml::array* fleet = mod.root["match"]["fleet"].as_array()) {
    for (const toml::node& id : *fleet) refuse(&id, "fleet", "match");
  }
  if (const toml::table* sides = mod.root["faction"].as_table()) {
    for (const auto& [name, side] : *sides)
      refuse(side.at_path("ship").node(), "ship", fmt::format("faction.{}", name.str()));
  }
}

}  // namespace

void merge_rules(TomlDocument& mod, toml::table stock) {
  const std::vector<Removal> weapons = merge_list(mod, weapon_list, stock);
  const std::vector<Removal> ships = merge_list(mod, ship_list, stock);
  fill_in(mod.root, stock);
  for (const Removal& weapon : weapons) {
    for (const char* armed : {"base", "ship"}) {
      for (toml::table* ship : tables_in(mod.root.get(armed))) disarm(*ship, weapon.id);
    }
  }
  for (const Removal& ship : ships) require_unused(mod, ship);
}

void fill_in(toml::table& own, const toml::table& defaults) {
  for (const auto& [key, value] : defaults) {
    if (own.insert(key.str(), value).second || !value.is_table()) continue;
    for (toml::table* inner : tables_in(own.get(key))) fill_in(*inner, *value.as_table());
  }
}

std::vector<toml::table*> tables_in(toml::node* node) {
  std::vector<toml::table*> found;
  if (node != nullptr && node->is_table()) found.push_back(node->as_table());
  if (node == nullptr || !node->is_array()) return found;
  for (toml::node& item : *node->as_array()) {
    if (item.is_table()) found.push_back(item.as_table());
  }
  return found;
}

bool take_flag(const TomlDocument& document, toml::table& table, std::string_view key) {
  const toml::node* node = table.get(key);
  if (node == nullptr) return false;
  if (!node->is_boolean()) document.fail(*node, fmt::format(R"("{}" must be true or false)", key));
  const bool flag = node->value_or(false);
  table.erase(key);
  return flag;
}

}  // namespace ironwake
