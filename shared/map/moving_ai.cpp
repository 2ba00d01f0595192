#include "shared/map/moving_ai.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include <fmt/format.h>

#include "shared/files/files.hpp"

namespace ironwake {
namespace {

/// A line that is not blank, without the spaces around it.
struct Line {
  std::string_view file;
  std::size_t number = 0;
  std::string_view text;

  [[nodiscard]] InputError error(std::string_view what) const { return {file, number, what}; }
};

std::vector<Line> filled_lines(std::string_view text, std::string_view file) {
  constexpr std::string_view blanks = " \t";
  std::vector<Line> filled;
  std::size_t number = 0;
  for (const std::string_view line : text_lines(text, file)) {
    ++number;
    const std::size_t first = line.find_first_not_of(blanks);
    if (first == std::string_view::npos) continue;
    filled.push_back({file, number, line.substr(first, line.find_last_not_of(blanks) + 1 - first)});
  }
  if (filled.empty()) throw InputError(file, 1, "the file is empty");
  return filled;
}

bool is_printable(char letter) { return letter >= ' ' && letter <= '~'; }

/// The start of `text`, fit to be shown in a message.
std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 32;
  std::string shown(text.substr(0, longest));
  std::ranges::replace_if(shown, [](char letter) { return !is_printable(letter); }, '?');
  return text.size() > longest ? shown + "..." : shown;
}

int whole_number(const Line& line, std::string_view name, std::string_view word) {
  int value = 0;
  const auto [end, fault] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (fault == std::errc::result_out_of_range) {
    throw line.error(fmt::format("the {} of {} is too large", name, excerpt(word)));
  }
  if (fault != std::errc{} || end != word.data() + word.size()) {
    throw line.error(fmt::format(R"(the {} must be a whole number, not "{}")", name, excerpt(word)));
  }
  return value;
}

int side_length(const Line& line, std::string_view name) {
  const auto fields = words(line.text);
  if (fields.size() != 2) throw line.error(fmt::format(R"(expected one number, as in "{} 512")", name));
  const int cells = whole_number(line, name, fields[1]);
  if (cells < 1 || cells > max_moving_ai_side) {
    throw line.error(fmt::format("the {} is {}; it must be from 1 to {}", name, cells, max_moving_ai_side));
  }
  return cells;
}

struct Header {
  int width = 0;
  int height = 0;
  std::size_t lines = 0;
};

Header read_header(std::span<const Line> lines) {
  constexpr std::array<std::string_view, 4> keys{"type", "height", "width", "map"};
  Header header;
  for (const Line& line : lines) {
    ++header.lines;
    const std::string_view word = words(line.text).front();
    const std::optional<std::size_t> found = find_word(word, keys);
    if (!found) throw line.error("not a Moving AI map header: " + unknown_word("key", excerpt(word), keys));
    const std::string_view key = keys[*found];
    if (key == "height") header.height = side_length(line, key);
    if (key == "width") header.width = side_length(line, key);
    if (key != "map") continue;
    if (header.height == 0) throw line.error(R"(the header has no "height" line)");
    if (header.width == 0) throw line.error(R"(the header has no "width" line)");
    return header;
  }
  throw lines.back().error(R"(the file is truncated: it ends before the "map" line)");
}

void read_row(const Line& line, int y, Coast& coast) {
  if (const auto odd = std::ranges::find_if_not(line.text, is_printable); odd != line.text.end()) {
    throw line.error(fmt::format(R"(column {} is not a map character; use "." for water and "@" for land)",
                                 odd - line.text.begin() + 1));
  }
  if (line.text.size() != static_cast<std::size_t>(coast.width())) {
    throw line.error(
        fmt::format("the row has {} cells, but the width is {}", line.text.size(), coast.width()));
  }
  int x = 0;
  for (const char letter : line.text) {
    coast[{x++, y}] = letter == '.' || letter == 'G' || letter == 'S' ? Ground::water : Ground::land;
  }
}

ScenarioRow read_query(const Line& line) {
  constexpr std::size_t field_count = 9;
  const auto fields = words(line.text);
  if (fields.size() < field_count) {
    throw line.error(fmt::format(
        "the row has {} of {} fields: bucket, map, width, height, start x, start y, goal x, goal y, length",
        fields.size(), field_count));
  }
  // Counted from the end, because the map's name may hold spaces.
  const auto numbers = std::span(fields).last(field_count - 2);
  whole_number(line, "bucket", fields[0]);
  whole_number(line, "width", numbers[0]);
  whole_number(line, "height", numbers[1]);
  return {{whole_number(line, "start x", numbers[2]), whole_number(line, "start y", numbers[3])},
          {whole_number(line, "goal x", numbers[4]), whole_number(line, "goal y", numbers[5])}};
}

}  // namespace

Coast parse_moving_ai_map(std::string_view text, std::string_view file) {
  const std::vector<Line> lines = filled_lines(text, file);
  const Header header = read_header(lines);
  const auto rows = std::span(lines).subspan(header.lines);
  const auto height = static_cast<std::size_t>(header.height);
  if (rows.size() < height) {
    throw lines.back().error(fmt::format("the file is truncated: it has {} of {} rows", rows.size(), height));
  }
  if (rows.size() > height) {
    throw rows[height].error(fmt::format("the map has {} rows, but the height is {}", rows.size(), height));
  }
  Coast coast(header.width, header.height);
  int y = 0;
  for (const Line& row : rows) read_row(row, y++, coast);
  return coast;
}

std::vector<ScenarioRow> parse_moving_ai_scenario(std::string_view text, std::string_view file) {
  constexpr std::array<std::string_view, 1> version{"version"};
  const std::vector<Line> lines = filled_lines(text, file);
  if (!find_word(words(lines.front().text).front(), version)) {
    throw lines.front().error(fmt::format(R"(not a Moving AI scenario: expected "version 1", found "{}")",
                                          excerpt(lines.front().text)));
  }
  std::vector<ScenarioRow> rows;
  for (const Line& line : std::span(lines).subspan(1)) rows.push_back(read_query(line));
  return rows;
}

}  // namespace ironwake
