// Making players' text safe to show and to log.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ironwake {

inline constexpr std::size_t max_name_letters = 20;
inline constexpr std::size_t max_chat_letters = 200;

/// Who is shown to speak when the server does.
inline constexpr std::string_view server_speaker = "Server";

/// `text` in NFKC, without control, invisible or invalid characters, with single spaces between words and
/// at most `max_letters` code points.
std::string plain_text(std::string_view text, std::size_t max_letters);

/// One of the game's own words, such as a side's name, with its first letter a capital.
std::string capitalised(std::string_view word);

/// Plain text in a form that is the same for all its letter cases.
std::string fold_case(std::string_view plain);

}  // namespace ironwake
