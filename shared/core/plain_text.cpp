#include "shared/core/plain_text.hpp"

#include <cstdlib>
#include <memory>

#include <utf8proc.h>

namespace ironwake {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// Calls `visit(code point, its bytes)` for each valid character.
template <class Visit>
void each_letter(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t letter = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(bytes_of(text), std::ssize(text), &letter);
    const std::size_t taken = size > 0 ? static_cast<std::size_t>(size) : 1;
    if (size > 0) visit(letter, text.substr(0, taken));
    text.remove_prefix(taken);
  }
}

bool is_blank(utf8proc_int32_t letter) {
  constexpr utf8proc_int32_t empty_braille = 0x2800;
  const utf8proc_category_t kind = utf8proc_category(letter);
  return kind == UTF8PROC_CATEGORY_ZS || kind == UTF8PROC_CATEGORY_ZL || kind == UTF8PROC_CATEGORY_ZP ||
         (letter >= '\t' && letter <= '\r') || letter == empty_braille;
}

bool is_printable(utf8proc_int32_t letter) {
  const utf8proc_category_t kind = utf8proc_category(letter);
  return kind != UTF8PROC_CATEGORY_CC && kind != UTF8PROC_CATEGORY_CF && kind != UTF8PROC_CATEGORY_CO &&
         kind != UTF8PROC_CATEGORY_CN;
}

std::string map_text(std::string_view valid, int options) {
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(bytes_of(valid), std::ssize(valid), &mapped,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
  return size > 0 ? std::string(reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)) : "";
}

}  // namespace

std::string capitalised(std::string_view word) {
  std::string copy(word);
  if (!copy.empty() && copy[0] >= 'a' && copy[0] <= 'z') copy[0] = static_cast<char>(copy[0] - 'a' + 'A');
  return copy;
}

std::string fold_case(std::string_view plain) { return map_text(plain, UTF8PROC_CASEFOLD); }

std::string plain_text(std::string_view text, std::size_t max_letters) {
  std::string valid;
  each_letter(text, [&](utf8proc_int32_t letter, std::string_view bytes) {
    if (is_blank(letter) || is_printable(letter)) valid += is_blank(letter) ? " " : bytes;
  });

  const std::string normal = map_text(valid, UTF8PROC_COMPAT | UTF8PROC_IGNORE);
  std::string plain;
  std::size_t letters = 0;
  each_letter(normal, [&](utf8proc_int32_t letter, std::string_view bytes) {
    const bool repeated_space = letter == ' ' && (plain.empty() || plain.back() == ' ');
    if (!repeated_space && letters++ < max_letters) plain += bytes;
  });
  if (plain.ends_with(' ')) plain.pop_back();
  return plain;
}

}  // namespace ironwake
