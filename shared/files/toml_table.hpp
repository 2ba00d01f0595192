// Reads a TOML table strictly: every value is checked, and a key that nobody asked for is an error.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ironwake {

struct TomlDocument;

enum class UnknownKeys : bool { refuse, skip };

/// Every error is an InputError with the file, the line and the key. Where a getter has a `fallback`, the
/// key may be left out; without one it is required.
class TomlTable {
 public:
  TomlTable(TomlDocument document, UnknownKeys unknown_keys);
  static TomlTable parse(std::string_view text, std::string_view file);

  float number(std::string_view key, float low, float high, std::optional<float> fallback = {});
  int whole(std::string_view key, int low, int high, std::optional<int> fallback = {});
  std::int64_t large(std::string_view key, std::int64_t low, std::int64_t high,
                     std::optional<std::int64_t> fallback = {});
  bool flag(std::string_view key, std::optional<bool> fallback = {});
  std::string text(std::string_view key, std::optional<std::string_view> fallback = {});
  std::vector<std::string> texts(std::string_view key);  ///< Empty when left out.

  /// The position in `known` of the key's text, in any letter case.
  std::size_t choice(std::string_view key, std::span<const std::string_view> known,
                     std::optional<std::size_t> fallback = {});

  TomlTable table(std::string_view key);                                  ///< Empty when left out.
  std::vector<TomlTable> tables(std::string_view key, std::size_t most);  ///< Empty when left out.

  [[nodiscard]] bool has(std::string_view key) const;

  /// Refuses any key that no getter asked for, and only then any that is missing, since a misspelt key
  /// causes both. Call it after the last getter.
  void finish() const;

  [[noreturn]] void fail(std::string_view key, std::string_view what) const;

 private:
  struct State;
  explicit TomlTable(std::shared_ptr<State> state) : state_(std::move(state)) {}
  std::shared_ptr<State> state_;
};

}  // namespace ironwake
