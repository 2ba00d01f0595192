// Panels and controls in the game's own style. Each control is named by an id that is never shown.
#pragma once

#include "client/ui/widgets/draw.hpp"

namespace ironwake::client::ui {

inline constexpr float control_height = 32;

/// A part of the screen that takes the mouse, open for as long as this lives. It draws nothing itself.
class Region {
 public:
  /// In a battle the pad steers a ship, so it works only a region that asks for it.
  enum class Pad : std::uint8_t { ignored, taken };

  Region(const char* id, Box box, Pad pad = Pad::ignored);
  ~Region();
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;
};

/// A panel in the middle of the screen, as tall as its rows. It scrolls when the screen is too short.
/// The pad's focus starts on its lit button.
class Dialog {
 public:
  /// `place` is the point of it that lies on the same point of the screen.
  Dialog(const char* id, float width, Point place = anchor::centre);

  /// Where it lies on the screen.
  [[nodiscard]] static Box box();
  ~Dialog();
  Dialog(const Dialog&) = delete;
  Dialog& operator=(const Dialog&) = delete;
};

/// Rows of a dialog that scroll within a fixed height.
class Scroller {
 public:
  Scroller(const char* id, float height);
  ~Scroller();
  Scroller(const Scroller&) = delete;
  Scroller& operator=(const Scroller&) = delete;
};

/// Keeps apart the ids of controls that are made in a loop.
class Numbered {
 public:
  explicit Numbered(std::size_t number);
  ~Numbered();
  Numbered(const Numbered&) = delete;
  Numbered& operator=(const Numbered&) = delete;
};

// The rows of a dialog, from top to bottom.

/// Takes the next row, and returns where it is.
Box row(float height = control_height);

/// Whether any of a row has been scrolled into sight.
bool in_sight(Box box);

/// A title, with a button that closes the dialog. Returns whether that was clicked.
bool title_row(std::string_view glyph, std::string_view title);

/// Labels the next row, and returns the rest of it for a control.
Box labelled(std::string_view label);

void paragraph(std::string_view words, Colour colour = ink::muted, Font font = Font::body);

// Controls.

struct Touch {
  bool hovered = false;
  bool clicked = false;
  bool held = false;
};

/// Makes a box clickable, and draws nothing.
Touch touch(const char* id, Box box);

enum class Look : std::uint8_t { plain, lit, quiet, disabled };

/// The face of a button with nothing on it. `ink` is the colour that reads well on it.
struct Face {
  bool clicked = false;
  Colour ink = 0;
};
Face button_face(const char* id, Box box, Look look);

/// `label` is also its id, so it must be the game's own text.
bool button(Box box, std::string_view glyph, const char* label, Look look = Look::plain);
bool icon_button(const char* id, Box box, std::string_view glyph, Look look = Look::plain);

/// A row of buttons, of which `chosen` is lit. Returns the one clicked.
std::optional<std::size_t> choose(const char* id, Box box, std::span<const std::string_view> labels,
                                  std::optional<std::size_t> chosen);

template <class Enum>
void choose(const char* id, Box box, std::span<const std::string_view> labels, Enum& value) {
  if (const auto clicked = choose(id, box, labels, std::optional(index(value))))
    value = static_cast<Enum>(*clicked);
}

void toggle(const char* id, Box box, bool& on, std::string_view note = {});

/// A value from 0 to 1, with `reading` beside it.
void slider(const char* id, Box box, float& share, std::string_view reading);

/// -1 or 1 when the pad has just pushed the last control left or right, and otherwise 0.
int nudge();

enum class Typing : std::uint8_t {
  anything,
  digits,
  secret,
  afresh,  ///< What is there is selected on entering the field, so that typing replaces it.
};

/// Returns whether Enter was pressed in it.
bool text_field(const char* id, Box box, std::string& value, const char* hint, std::size_t max_letters,
                Typing typing = Typing::anything);

/// Gives the keyboard to the next text field, unless a control is in use or the pad has moved on from it.
void focus_next_field();

/// Explains the last control while the mouse is on it.
void tooltip(std::string_view title, std::string_view key, std::string_view words);

void copy_to_clipboard(const std::string& words);

/// Whether any control was clicked in this frame.
bool control_clicked();

/// Swings between 0 and 1, for what should catch the eye.
float pulse();

}  // namespace ironwake::client::ui
