#include "client/ui/widgets/widgets.hpp"

#include <glm/common.hpp>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "client/ui/widgets/canvas.hpp"

namespace ironwake::client::ui {
namespace {

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings;
constexpr float label_width = 150;
constexpr float icon_width = 30;

/// Puts the items made while it lives at a point, and leaves the dialog's rows as they were.
class Placed {
 public:
  explicit Placed(Point at) { ImGui::SetCursorScreenPos(im(at)); }
  ~Placed() {
    layout_.CursorPos = cursor_;
    layout_.CursorMaxPos = extent_;
  }
  Placed(const Placed&) = delete;
  Placed& operator=(const Placed&) = delete;

 private:
  ImGuiWindowTempData& layout_ = ImGui::GetCurrentWindow()->DC;
  ImVec2 cursor_ = layout_.CursorPos;
  ImVec2 extent_ = layout_.CursorMaxPos;
};

struct FieldLimits {
  std::size_t letters_left;
  Typing typing;
};

int filter_letter(ImGuiInputTextCallbackData* data) {
  auto& limits = *static_cast<FieldLimits*>(data->UserData);
  const bool digit = data->EventChar >= '0' && data->EventChar <= '9';
  if (limits.letters_left == 0 || (limits.typing == Typing::digits && !digit)) return 1;
  --limits.letters_left;
  return 0;
}

}  // namespace

Region::Region(const char* id, Box box, Pad pad) {
  constexpr ImGuiWindowFlags mouse_only = ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNavInputs;
  ImGui::SetNextWindowPos(im(box.min));
  ImGui::SetNextWindowSize(im(box.size()));
  ImGui::Begin(id, nullptr,
               fixed_window | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar |
                   ImGuiWindowFlags_NoScrollWithMouse | (pad == Pad::taken ? 0 : mouse_only));
  ImGui::PushClipRect(im(box.min - 1.0F), im(box.max + 1.0F), false);
}

Region::~Region() {
  ImGui::PopClipRect();
  ImGui::End();
}

Box Dialog::box() { return Box::at(point_of(ImGui::GetWindowPos()), point_of(ImGui::GetWindowSize())); }

Dialog::Dialog(const char* id, float width, Point place) {
  const Box room = screen_box().inset(margin);
  ImGui::SetNextWindowPos(im(room.point(place)), ImGuiCond_Always, im(place));
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, room.height()});
  ImGui::Begin(id, nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize);
}

Dialog::~Dialog() { ImGui::End(); }

Scroller::Scroller(const char* id, float height) {
  ImGui::BeginChild(id, {0, height}, false, ImGuiWindowFlags_NavFlattened);
}
Scroller::~Scroller() { ImGui::EndChild(); }

Numbered::Numbered(std::size_t number) { ImGui::PushID(static_cast<int>(number)); }
Numbered::~Numbered() { ImGui::PopID(); }

Box row(float height) {
  const Box box = Box::at(point_of(ImGui::GetCursorScreenPos()), {ImGui::GetContentRegionAvail().x, height});
  ImGui::Dummy({1, height});
  return box;
}

bool in_sight(Box box) { return ImGui::IsRectVisible(im(box.min), im(box.max)); }

bool title_row(std::string_view glyph, std::string_view title) {
  Box box = row(control_height + margin);
  line({box.min.x, box.max.y}, box.max, ink::edge);
  box.cut_bottom(margin);
  row(0);
  text(box.cut_left(icon_width), glyph, Font::icon, ink::brass);
  text(box, title, Font::heading, ink::text);
  return icon_button("close", box.cut_right(control_height), icon::close, Look::quiet);
}

Box labelled(std::string_view label) {
  Box box = row();
  text(box.cut_left(label_width, margin), label, Font::body, ink::muted);
  return box;
}

void paragraph(std::string_view words, Colour colour, Font font) {
  wrapped_text(row(measure(words, font, ImGui::GetContentRegionAvail().x).y), words, font, colour);
}

Touch touch(const char* id, Box box) {
  const Placed placed(box.min);
  const bool clicked = ImGui::InvisibleButton(id, im(glm::max(box.size(), 1.0F)));
  return {ImGui::IsItemHovered(), clicked, ImGui::IsItemActive()};
}

Face button_face(const char* id, Box box, Look look) {
  const Touch mouse = touch(id, box);
  if (mouse.held) box = box.inset(1);
  switch (look) {
    case Look::plain:
      fill(box, mouse.hovered ? ink::hovered : ink::control);
      return {mouse.clicked, ink::text};
    case Look::lit:
      fill(box, mouse.hovered ? ink::bright_brass : ink::brass);
      return {mouse.clicked, ink::dark};
    case Look::quiet:
      if (mouse.hovered) fill(box, ink::hovered);
      return {mouse.clicked, mouse.hovered ? ink::text : ink::muted};
    case Look::disabled: fill(box, faded(ink::control, 0.5F)); break;
  }
  return {false, faded(ink::muted, 0.5F)};
}

bool button(Box box, std::string_view glyph, const char* label, Look look) {
  const Face face = button_face(label, box, look);
  if (look == Look::lit) ImGui::SetItemDefaultFocus();
  const float lead = glyph.empty() ? 0 : measure(glyph, Font::icon).x + margin;
  const Point start = box.centre() - Point((lead + measure(label, Font::bold).x) / 2, 0);
  text(start, glyph, Font::icon, face.ink, anchor::left);
  text(start + Point(lead, 0), label, Font::bold, face.ink, anchor::left);
  return face.clicked;
}

bool icon_button(const char* id, Box box, std::string_view glyph, Look look) {
  const Face face = button_face(id, box, look);
  text(box.centre(), glyph, Font::icon, face.ink, anchor::centre);
  return face.clicked;
}

std::optional<std::size_t> choose(const char* id, Box box, std::span<const std::string_view> labels,
                                  std::optional<std::size_t> chosen) {
  constexpr float gap = 3;
  fill(box, ink::well);
  box = box.inset(gap);
  const float width = box.width() / static_cast<float>(labels.size());
  std::optional<std::size_t> clicked;
  for (std::size_t at = 0; at < labels.size(); ++at) {
    const Numbered number(at);
    const Box cell = box.cut_left(width);
    const Face face = button_face(id, cell, at == chosen ? Look::lit : Look::quiet);
    text(cell, capitalised(labels[at]), at == chosen ? Font::bold : Font::body, face.ink, anchor::centre);
    if (face.clicked) clicked = at;
  }
  return clicked;
}

void toggle(const char* id, Box box, bool& on, std::string_view note) {
  constexpr Point size{42, 22};
  const Touch mouse = touch(id, box);
  if (mouse.clicked) on = !on;
  const Box track = Box::around(box.cut_left(size.x, margin).centre(), size);
  const float radius = size.y / 2;
  fill(track, on ? ink::brass : (mouse.hovered ? ink::hovered : ink::control), radius);
  disc({on ? track.max.x - radius : track.min.x + radius, track.centre().y}, radius - 3,
       on ? ink::dark : ink::muted);
  text(box, note, Font::small, ink::muted);
}

void slider(const char* id, Box box, float& share, std::string_view reading) {
  constexpr float reading_width = 66;
  constexpr float knob = 8;
  text(box.cut_right(reading_width), reading, Font::bold, ink::text, anchor::right);
  const Touch mouse = touch(id, box);
  const Box track = Box::around(box.centre(), {box.width() - 2 * knob, 6});
  if (mouse.held && ImGui::IsMouseDown(ImGuiMouseButton_Left) && ImGui::IsMousePosValid()) {
    share = std::clamp((ImGui::GetMousePos().x - track.min.x) / track.width(), 0.0F, 1.0F);
  }
  bar(track, share, ink::brass);
  disc(track.point({share, 0.5F}), knob, mouse.hovered || mouse.held ? ink::bright_brass : ink::text);
}

int nudge() {
  const ImGuiDir way = GImGui->NavMoveDir;
  if (!ImGui::IsItemFocused() || (way != ImGuiDir_Left && way != ImGuiDir_Right)) return 0;
  ImGui::NavMoveRequestCancel();
  return way == ImGuiDir_Left ? -1 : 1;
}

bool text_field(const char* id, Box box, std::string& value, const char* hint, std::size_t max_letters,
                Typing typing) {
  const auto letters = static_cast<std::size_t>(ImTextCountCharsFromUtf8(value.c_str(), nullptr));
  const ImGuiInputTextState& state = GImGui->InputTextState;
  ImGui::PushID(id);
  const bool replacing = state.ID == ImGui::GetID("") && state.HasSelection();
  FieldLimits limits{replacing ? max_letters : max_letters - std::min(letters, max_letters), typing};
  const Placed placed(box.min);
  ImGui::SetNextItemWidth(box.width());
  ImGuiInputTextFlags flags = ImGuiInputTextFlags_CallbackCharFilter;
  if (typing == Typing::secret) flags |= ImGuiInputTextFlags_Password;
  if (typing == Typing::afresh) flags |= ImGuiInputTextFlags_AutoSelectAll;
  ImGui::InputTextWithHint("", hint, &value, flags, filter_letter, &limits);
  ImGui::PopID();
  stroke({box.min, point_of(ImGui::GetItemRectMax())}, ImGui::IsItemActive() ? ink::brass : ink::edge);
  return ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter));
}

void focus_next_field() {
  // The pad must be able to leave the field again.
  if (ImGui::GetIO().NavActive && !ImGui::IsWindowAppearing()) return;
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
}

void tooltip(std::string_view title, std::string_view key, std::string_view words) {
  constexpr float width = 250;
  constexpr float delay_s = 0.25F;
  if (!ImGui::IsItemHovered() || GImGui->HoveredIdTimer < delay_s) return;
  // Over a panel at the foot of the screen it stands clear of the panel, which the player is reading.
  if (const ImRect owner = ImGui::GetCurrentWindow()->Rect(); owner.Min.y > screen_box().centre().y) {
    const float left = std::clamp(ImGui::GetItemRectMin().x, margin, screen_box().max.x - margin - width);
    ImGui::SetNextWindowPos({left, owner.Min.y - margin / 2}, ImGuiCond_Always, {0, 1});
  }
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {margin + 2, margin});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, corner);
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, FLT_MAX});
  ImGui::BeginTooltip();
  Box head = row(size_of(Font::bold));
  if (!key.empty()) head.cut_right(keycap(head.point(anchor::right), key, anchor::right), margin);
  text(head, title, Font::bold, ink::brass);
  if (!words.empty()) paragraph(words, ink::text, Font::small);
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

void copy_to_clipboard(const std::string& words) { ImGui::SetClipboardText(words.c_str()); }

bool control_clicked() {
  return GImGui->ActiveIdIsJustActivated &&
         (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || GImGui->NavActivateId != 0);
}

float pulse() {
  constexpr double pulse_rps = 7;
  return static_cast<float>(1 + std::sin(ImGui::GetTime() * pulse_rps)) / 2;
}

}  // namespace ironwake::client::ui
