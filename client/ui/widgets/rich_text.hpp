// Wrapped text in which {ACTION} is drawn as the cap of the key that does it.
#pragma once

#include "client/input/actions.hpp"
#include "client/ui/widgets/draw.hpp"

namespace ironwake::client::ui {

struct Word {
  std::string_view letters;
  bool is_key = false;
  bool joined = false;  ///< No space comes before it.

  friend bool operator==(const Word&, const Word&) = default;
};

/// Braces round anything but an action's id stay as they are.
std::vector<Word> words_of(std::string_view source, const Bindings& keys);

/// `source` must outlive it.
class RichText {
 public:
  RichText(std::string_view source, const Bindings& keys, Font font, float width);

  [[nodiscard]] Point size() const { return size_; }
  void draw(Point top_left, Colour colour) const;

 private:
  std::vector<std::pair<Word, Box>> placed_;
  Font font_;
  Point size_{0};
};

}  // namespace ironwake::client::ui
