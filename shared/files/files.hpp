// Reading what users bring, and telling them what is wrong with it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace ironwake {

/// A fault in an option or a file. Its message says where, what, and how to mend it. Programs exit with 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  InputError(std::string_view file, std::size_t line, std::string_view what);
};

/// The whole file. Throws InputError when it cannot be read or is larger than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Replaces the file in one step, so a crash leaves either the old content or the new. Makes missing
/// folders, follows links, and keeps the mode; only the owner can read a new file. Throws std::system_error.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// `text` without a byte order mark. Throws InputError, naming `file`, when it is UTF-16.
std::string_view utf8_text(std::string_view text, std::string_view file);

/// The lines of utf8_text(), without their endings, whether those are LF, CRLF or CR.
std::vector<std::string_view> text_lines(std::string_view text, std::string_view file);

/// The runs of characters between spaces and tabs.
std::vector<std::string_view> words(std::string_view line);

/// Where `word` stands in `known`, ignoring letter case.
std::optional<std::size_t> find_word(std::string_view word, std::span<const std::string_view> known);

/// `unknown key "szie"; did you mean "size"?`, or the list of what is known when nothing is close.
std::string unknown_word(std::string_view kind, std::string_view word,
                         std::span<const std::string_view> known);

}  // namespace ironwake
