// Reading a number that a user has typed.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace ironwake {

/// None unless the whole text is one number that the type can hold.
template <class Number>
std::optional<Number> number_in(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

}  // namespace ironwake
