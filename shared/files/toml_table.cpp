#include "shared/files/toml_table.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "shared/files/files.hpp"

namespace ironwake {

struct TomlTable::State {
  std::shared_ptr<const toml::table> root;
  const toml::table* table = nullptr;
  std::string file;
  std::vector<std::string> asked;
  std::string missing;

  const toml::node* find(std::string_view key, bool optional) {
    asked.emplace_back(key);
    const toml::node* node = table->get(key);
    if (node == nullptr && !optional && missing.empty()) missing = key;
    return node;
  }

  [[nodiscard]] std::shared_ptr<State> child(const toml::table* inner) const {
    return std::make_shared<State>(State{root, inner, file});
  }
};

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

TomlTable TomlTable::parse(std::string_view text, std::string_view file) {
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
    auto root = std::make_shared<const toml::table>(toml::parse(clean));
    return TomlTable(std::make_shared<State>(State{root, root.get(), std::string(file)}));
  } catch (const toml::parse_error& error) {
    throw InputError(file, error.source().begin.line, explain(error.description()));
  }
}

float TomlTable::number(std::string_view key, float low, float high, std::optional<float> fallback) {
  const toml::node* node = state_->find(key, fallback.has_value());
  if (node == nullptr) return fallback.value_or(low);
  const std::optional<double> value = node->value<double>();
  if (!value || !(*value >= low - 1e-6 && *value <= high + 1e-6)) {
    fail(key, fmt::format(R"("{}" must be a number from {} to {})", key, low, high));
  }
  return static_cast<float>(*value);
}

int TomlTable::whole(std::string_view key, int low, int high, std::optional<int> fallback) {
  return static_cast<int>(large(key, low, high, fallback));
}

std::int64_t TomlTable::large(std::string_view key, std::int64_t low, std::int64_t high,
                              std::optional<std::int64_t> fallback) {
  const toml::node* node = state_->find(key, fallback.has_value());
  if (node == nullptr) return fallback.value_or(low);
  const std::optional<std::int64_t> value = node->value_exact<std::int64_t>();
  if (!value || *value < low || *value > high) {
    fail(key, fmt::format(R"("{}" must be a whole number from {} to {})", key, low, high));
  }
  return *value;
}

bool TomlTable::flag(std::string_view key, std::optional<bool> fallback) {
  const toml::node* node = state_->find(key, fallback.has_value());
  if (node == nullptr) return fallback.value_or(false);
  if (!node->is_boolean()) fail(key, fmt::format(R"("{}" must be true or false)", key));
  return node->value_or(false);
}

std::string TomlTable::text(std::string_view key, std::optional<std::string_view> fallback) {
  const toml::node* node = state_->find(key, fallback.has_value());
  if (node == nullptr) return std::string(fallback.value_or(""));
  if (!node->is_string()) fail(key, fmt::format(R"("{}" must be text in quotes)", key));
  return node->as_string()->get();
}

std::vector<std::string> TomlTable::texts(std::string_view key) {
  std::vector<std::string> found;
  const toml::node* node = state_->find(key, true);
  if (node == nullptr) return found;
  if (!node->is_array() || !std::ranges::all_of(*node->as_array(), &toml::node::is_string)) {
    fail(key, fmt::format(R"("{}" must be a list of texts, such as ["a", "b"])", key));
  }
  for (const toml::node& item : *node->as_array()) found.push_back(item.as_string()->get());
  return found;
}

std::size_t TomlTable::choice(std::string_view key, std::span<const std::string_view> known,
                              std::optional<std::size_t> fallback) {
  const std::string word = text(key, fallback ? std::optional(known[*fallback]) : std::nullopt);
  if (!has(key)) return fallback.value_or(0);
  const std::optional<std::size_t> found = find_word(word, known);
  if (!found) fail(key, unknown_word(key, word, known));
  return *found;
}

TomlTable TomlTable::table(std::string_view key) {
  static const toml::table empty;
  const toml::node* node = state_->find(key, true);
  if (node != nullptr && !node->is_table())
    fail(key, fmt::format(R"("{0}" must be a table, begun by [{0}])", key));
  return TomlTable(state_->child(node != nullptr ? node->as_table() : &empty));
}

std::vector<TomlTable> TomlTable::tables(std::string_view key, std::size_t most) {
  std::vector<TomlTable> found;
  const toml::node* node = state_->find(key, true);
  if (node == nullptr) return found;
  if (!node->is_array() || !std::ranges::all_of(*node->as_array(), &toml::node::is_table)) {
    fail(key, fmt::format(R"("{0}" must be a list of tables, written [[{0}]] or [{{...}}])", key));
  }
  if (node->as_array()->size() > most) fail(key, fmt::format(R"("{}" has more than {} entries)", key, most));
  for (const toml::node& item : *node->as_array()) found.push_back(TomlTable(state_->child(item.as_table())));
  return found;
}

bool TomlTable::has(std::string_view key) const { return state_->table->contains(key); }

void TomlTable::finish() const {
  const std::vector<std::string_view> known(state_->asked.begin(), state_->asked.end());
  for (const auto& [key, value] : *state_->table) {
    if (std::ranges::find(known, key.str()) == known.end()) fail(key, unknown_word("key", key, known));
  }
  if (!state_->missing.empty()) fail("", fmt::format(R"(the key "{}" is missing)", state_->missing));
}

void TomlTable::fail(std::string_view key, std::string_view what) const {
  const toml::node* node = state_->table->get(key);
  const toml::source_region& where = (node != nullptr ? node : state_->table)->source();
  throw InputError(state_->file, std::max<std::size_t>(1, where.begin.line), what);
}

}  // namespace ironwake
