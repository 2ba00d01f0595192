#include "shared/files/files.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <numeric>
#include <system_error>
#include <tuple>

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shared/files/file_format.hpp"

namespace ironwake {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

bool same_letter(char a, char b) {
  return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t replaced = diagonal + (same_letter(letter, b[at - 1]) ? 0 : 1);
      diagonal = row[at];
      row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
    }
  }
  return row.back();
}

/// Where a chain of symbolic links ends, even if no file is there yet. The chain must not be a loop.
std::filesystem::path follow_links(std::filesystem::path path) {
  while (is_symlink(path)) path = path.parent_path() / read_symlink(path);
  return path;
}

bool write_all(std::FILE* file, std::string_view bytes) {
  return file != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
         std::fflush(file) == 0;
}

/// Does what it can: only root may give a file away, and some file systems have no modes.
void copy_owner_and_mode(const struct stat& from, int descriptor) {
  if (fchown(descriptor, from.st_uid, from.st_gid) != 0)
    std::ignore = fchown(descriptor, static_cast<uid_t>(-1), from.st_gid);
  fchmod(descriptor, from.st_mode & ACCESSPERMS);
}

std::system_error unwritable(const std::filesystem::path& path, int cause) {
  const char* advice = cause == EBUSY ? " while it is mounted by itself; mount its folder instead" : "";
  return {cause, std::generic_category(), fmt::format("{}: cannot be written{}", path.string(), advice)};
}

}  // namespace

InputError::InputError(std::string_view file, std::size_t line, std::string_view what)
    : std::runtime_error(fmt::format("{}:{}: {}", file, line, what)) {}

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const auto unreadable = [&] {
    return InputError(
        fmt::format("{}: cannot be read: {}", path.string(), std::generic_category().message(errno)));
  };
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) throw unreadable();
  std::string bytes;
  std::array<char, 65536> block{};
  while (const std::size_t got = std::fread(block.data(), 1, block.size(), file.get())) {
    bytes.append(block.data(), got);
    if (bytes.size() > max_bytes) {
      throw InputError(fmt::format("{}: larger than the limit of {} KiB", path.string(), max_bytes / 1024));
    }
  }
  if (std::ferror(file.get()) != 0) throw unreadable();
  return bytes;
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  // This also fails for a loop of links, and for a link that the system forbids this user to follow.
  struct stat old{};
  const bool existed = stat(path.c_str(), &old) == 0;
  if (!existed && errno != ENOENT) throw unwritable(path, errno);
  if (existed && !S_ISREG(old.st_mode)) {
    // A device, such as /dev/null, must not be replaced.
    const File device(std::fopen(path.c_str(), "wb"));
    if (!write_all(device.get(), bytes)) throw unwritable(path, errno);
    return;
  }
  const std::filesystem::path target = follow_links(path);
  if (target.has_parent_path()) std::filesystem::create_directories(target.parent_path());
  std::string draft = target.string() + ".XXXXXX";
  const int descriptor = mkstemp(draft.data());
  const File file(descriptor < 0 ? nullptr : fdopen(descriptor, "wb"));
  if (file && existed) copy_owner_and_mode(old, descriptor);
  if (write_all(file.get(), bytes) && fsync(descriptor) == 0 &&
      std::rename(draft.c_str(), target.c_str()) == 0)
    return;
  const int cause = errno;
  if (descriptor >= 0) std::remove(draft.c_str());
  throw unwritable(path, cause);
}

std::string_view utf8_text(std::string_view text, std::string_view file) {
  if (const std::string_view format = binary_format(text); !format.empty())
    throw InputError(fmt::format("{}: the file's format is {}, but plain text is needed", file, format));
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
      text.substr(0, 2).find('\0') != std::string_view::npos) {
    throw InputError(file, 1, "the file is UTF-16 or UTF-32; save it as UTF-8");
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return text;
}

std::vector<std::string_view> text_lines(std::string_view text, std::string_view file) {
  std::vector<std::string_view> lines;
  for (text = utf8_text(text, file); !text.empty();) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
  }
  return lines;
}

std::vector<std::string_view> words(std::string_view line) {
  constexpr std::string_view blanks = " \t";
  std::vector<std::string_view> found;
  for (std::size_t at = line.find_first_not_of(blanks); at != std::string_view::npos;) {
    const std::size_t end = line.find_first_of(blanks, at);
    found.push_back(line.substr(at, end - at));
    at = line.find_first_not_of(blanks, end);
  }
  return found;
}

std::optional<std::size_t> find_word(std::string_view word, std::span<const std::string_view> known) {
  for (std::size_t at = 0; at < known.size(); ++at) {
    if (std::ranges::equal(word, known[at], same_letter)) return at;
  }
  return std::nullopt;
}

std::string unknown_word(std::string_view kind, std::string_view word,
                         std::span<const std::string_view> known) {
  constexpr std::size_t longest_shown = 64;
  word = word.substr(0, longest_shown);
  const auto edits = [&](std::string_view other) { return edit_distance(word, other); };
  const auto closest = std::ranges::min_element(known, {}, edits);
  if (closest != known.end() && edits(*closest) <= std::max<std::size_t>(2, word.size() / 3)) {
    return fmt::format(R"(unknown {} "{}"; did you mean "{}"?)", kind, word, *closest);
  }
  return fmt::format(R"(unknown {} "{}"; choose from: {})", kind, word, fmt::join(known, ", "));
}

}  // namespace ironwake
