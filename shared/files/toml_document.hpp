// A parsed TOML file as toml++ holds it, for code that changes one before a TomlTable reads it.
#pragma once

#include <string>
#include <string_view>

#include <toml++/toml.h>

namespace ironwake {

/// A node keeps its line when it is moved, and loses it when it is copied. To TomlTable, a value with no
/// line is inherited.
struct TomlDocument {
  std::string file;
  toml::table root;

  /// Throws InputError.
  static TomlDocument parse(std::string_view text, std::string_view file);

  /// Throws InputError, with the node's line.
  [[noreturn]] void fail(const toml::node& where, std::string_view what) const;
};

}  // namespace ironwake
