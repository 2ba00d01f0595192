// Makes whole rules in today's format from any rules.toml: a mod's list of changes, a whole file of any age,
// or what a server sent. Everything throws InputError, with the file's own name and line.
#pragma once

#include "shared/files/toml_table.hpp"
#include "shared/rules/data_folder.hpp"

namespace ironwake {

/// Raise it only when a key changes its meaning. Keys come and go through KeyChanges.
inline constexpr int rules_format = 2;

/// Whole rules are a mod's file and the built-in one together.
inline constexpr std::size_t max_rules_source_bytes = 2 * max_data_file_bytes;

/// How the keys have changed since format 1. Each list is TOML, laid out like rules.toml, in which [ship] and
/// [weapon] stand for every ship and every weapon.
struct KeyChanges {
  /// Keys whose rule is gone. Each has, as its value, a sentence on what to do now.
  std::string_view retired;

  /// Keys that are now required. Each has the value for a file that was written without it.
  std::string_view added;
};
extern const KeyChanges key_changes;

struct RulesFile {
  TomlTable root;
  std::string source;                 ///< Text that gives the same rules by itself, and names its format.
  std::vector<std::string> warnings;  ///< One for each retired key.
};

/// A user's file.
RulesFile open_rules(std::string_view text, std::string_view file, const KeyChanges& changes = key_changes);

/// The source of a server's or a replay's rules. It owes nothing to the built-in rules, and keys that this
/// release does not know are skipped.
RulesFile open_received_rules(std::string_view text, std::string_view file);

Rules read_rules(RulesFile file);

}  // namespace ironwake
