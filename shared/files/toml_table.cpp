#include "shared/files/toml_table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "shared/files/files.hpp"
#include "shared/files/toml_document.hpp"

namespace ironwake {

struct TomlTable::State {
  std::shared_ptr<const TomlDocument> document;
  UnknownKeys unknown_keys = UnknownKeys::refuse;
  const toml::table* table = nullptr;
  const toml::table* written = nullptr;  ///< This table, or else the nearest around it that the file has.
  std::string path;                      ///< Such as "ship.cruiser."
  std::vector<std::string> asked;
  std::string missing;

  const toml::node* find(std::string_view key, bool optional) {
    asked.emplace_back(key);
    const toml::node* node = table->get(key);
    if (node == nullptr && !optional && missing.empty()) missing = key;
    return node;
  }

  [[nodiscard]] std::shared_ptr<State> child(std::string_view key, const toml::table* inner) const {
    std::string inner_path = fmt::format("{}{}.", path, key);
    if (const auto* id = inner->get_as<std::string>("id")) inner_path += id->get() + '.';
    return std::make_shared<State>(
        State{document, unknown_keys, inner, inner->source().begin ? inner : written, inner_path});
  }
};

TomlTable::TomlTable(TomlDocument document, UnknownKeys unknown_keys) {
  auto kept = std::make_shared<const TomlDocument>(std::move(document));
  state_ = std::make_shared<State>(State{kept, unknown_keys, &kept->root, &kept->root});
}

TomlTable TomlTable::parse(std::string_view text, std::string_view file) {
  return {TomlDocument::parse(text, file), UnknownKeys::refuse};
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
  return TomlTable(state_->child(key, node != nullptr ? node->as_table() : &empty));
}

std::vector<TomlTable> TomlTable::tables(std::string_view key, std::size_t most) {
  std::vector<TomlTable> found;
  const toml::node* node = state_->find(key, true);
  if (node == nullptr) return found;
  if (!node->is_array() || !std::ranges::all_of(*node->as_array(), &toml::node::is_table)) {
    fail(key, fmt::format(R"("{0}" must be a list of tables, written [[{0}]] or [{{...}}])", key));
  }
  if (node->as_array()->size() > most) fail(key, fmt::format(R"("{}" has more than {} entries)", key, most));
  for (const toml::node& item : *node->as_array())
    found.push_back(TomlTable(state_->child(key, item.as_table())));
  return found;
}

bool TomlTable::has(std::string_view key) const { return state_->table->contains(key); }

void TomlTable::finish() const {
  const std::vector<std::string_view> known(state_->asked.begin(), state_->asked.end());
  for (const auto& [key, value] : *state_->table) {
    if (state_->unknown_keys == UnknownKeys::refuse && std::ranges::find(known, key.str()) == known.end())
      fail(key, unknown_word("key", key, known));
  }
  if (!state_->missing.empty()) fail("", fmt::format(R"(the key "{}" is missing)", state_->missing));
}

void TomlTable::fail(std::string_view key, std::string_view what) const {
  const toml::node* node = state_->table->get(key);
  if (node == nullptr) state_->document->fail(*state_->written, what);
  if (node->source().begin) state_->document->fail(*node, what);
  state_->document->fail(*state_->written,
                         fmt::format("{} (this file inherits {}{})", what, state_->path, key));
}

}  // namespace ironwake
