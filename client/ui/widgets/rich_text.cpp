#include "client/ui/widgets/rich_text.hpp"

#include "shared/files/files.hpp"
#include "shared/story/dialogue_file.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float leading = 5;
constexpr float key_gap = 2;
constexpr std::string_view blanks = " \n\t";

/// The action named by the braces that `source` begins with, if any.
const ActionInfo* named_action(std::string_view source) {
  const std::size_t close = source.find('}');
  if (!source.starts_with('{') || close == std::string_view::npos) return nullptr;
  const std::optional<std::size_t> found = find_word(source.substr(1, close - 1), action_ids);
  return found ? &all_actions()[*found] : nullptr;
}

}  // namespace

std::vector<Word> words_of(std::string_view source, const Bindings& keys) {
  std::vector<Word> words;
  for (std::size_t start = 0; (start = source.find_first_not_of(blanks)) != std::string_view::npos;) {
    const bool joined = start == 0 && !words.empty();
    source.remove_prefix(start);
    if (const ActionInfo* info = named_action(source)) {
      words.push_back({keys.key_name(info->action), true, joined});
      source.remove_prefix(info->id.size() + 2);
    } else {
      words.push_back(
          {source.substr(0, std::min(source.find_first_of(blanks), source.find('{', 1))), false, joined});
      source.remove_prefix(words.back().letters.size());
    }
  }
  return words;
}

RichText::RichText(std::string_view source, const Bindings& keys, Font font, float width) : font_(font) {
  const std::vector<Word> words = words_of(source, keys);
  const float space = measure(" ", font).x;
  const float pitch = size_of(font) + leading;
  const auto width_of = [&](const Word& word) {
    return std::min(width,
                    word.is_key ? keycap_width(word.letters) + key_gap : measure(word.letters, font).x);
  };
  Point pen{0};
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (at > 0 && !words[at].joined) {
      // A key and the comma after it go to the next line together.
      float run = width_of(words[at]);
      for (std::size_t next = at + 1; next < words.size() && words[next].joined; ++next)
        run += width_of(words[next]);
      pen = pen.x + space + run > width ? Point(0, pen.y + pitch) : pen + Point(space, 0);
    }
    placed_.emplace_back(words[at], Box::at(pen, {width_of(words[at]), pitch}));
    pen.x += width_of(words[at]);
    size_ = {std::max(size_.x, std::min(width, pen.x)), pen.y + pitch};
  }
}

void RichText::draw(Point top_left, Colour colour) const {
  for (const auto& [word, place] : placed_) {
    const Box box = Box::at(top_left + place.min, place.size());
    if (word.is_key) {
      keycap(box.centre(), word.letters, anchor::centre, colour == ink::text);
    } else {
      text(box, word.letters, font_, colour);
    }
  }
}

}  // namespace ironwake::client::ui
