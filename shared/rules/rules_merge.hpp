// Lays a mod's list of changes over whole rules. A value of the wrong type is left for the reader to refuse.
#pragma once

#include <vector>

#include "shared/files/toml_document.hpp"

namespace ironwake {

/// Makes `mod` whole, from `stock`. What the mod wrote keeps its lines. Throws InputError.
void merge_rules(TomlDocument& mod, toml::table stock);

/// Copies in each key that `own` lacks, at any depth. A table of `defaults` also serves a list of tables.
void fill_in(toml::table& own, const toml::table& defaults);

/// The table that `node` is, or those that it lists. It may be null.
std::vector<toml::table*> tables_in(toml::node* node);

/// Removes a key that is true or false, and returns it; false when it is left out. Throws InputError.
bool take_flag(const TomlDocument& document, toml::table& table, std::string_view key);

}  // namespace ironwake
