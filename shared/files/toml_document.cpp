#include "shared/files/toml_document.hpp"

#include <algorithm>

#include "shared/files/files.hpp"

namespace ironwake {
namespace {

/// The parser takes a bare word for a faulty true, false, inf or nan, or for nothing that it knows.
std::string explain(std::string_view fault) {
  for (const std::string_view sign :
       {"parsing boolean", "expected 'inf'", "expected 'nan'", "determine value type"}) {
    if (fault.find(sign) != std::string_view::npos)
      return R"(a value must be "text in straight quotes", a number such as 0.5, true or false)";
  }
  return std::string(fault);
}

}  // namespace

TomlDocument TomlDocument::parse(std::string_view text, std::string_view file) {
  // The parser recurses once for each part of a dotted key, and has no limit of its own on them.
  constexpr std::ptrdiff_t most_dots = 1000;
  std::size_t number = 0;
  std::string clean;
  for (const std::string_view line : text_lines(text, file)) {
    ++number;
    if (std::ranges::count(line, '.') > most_dots) throw InputError(file, number, "the line is too long");
    clean.append(line) += '\n';
  }
  try {
    return {std::string(file), toml::parse(clean)};
  } catch (const toml::parse_error& error) {
    throw InputError(file, error.source().begin.line, explain(error.description()));
  }
}

void TomlDocument::fail(const toml::node& where, std::string_view what) const {
  throw InputError(file, std::max<std::size_t>(1, where.source().begin.line), what);
}

}  // namespace ironwake
