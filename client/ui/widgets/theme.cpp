#include "client/ui/widgets/theme.hpp"

#include <imgui.h>

namespace ironwake::client::ui {
namespace {

/// Latin with its accents, Greek, Cyrillic, Vietnamese and punctuation.
constexpr std::array<ImWchar, 11> letter_ranges{0x20,   0x24f,  0x370,  0x3ff,  0x400, 0x52f,
                                                0x1ea0, 0x1ef9, 0x2010, 0x2027, 0};
constexpr std::array<ImWchar, 3> capitals{' ', 'Z', 0};
constexpr std::array<ImWchar, 3> ascii{' ', '~', 0};
constexpr std::array<ImWchar, 3> icons{0xf000, 0xf2e0, 0};

struct Typeface {
  std::string_view file;
  float size;
  const ImWchar* ranges;
  float tracking = 0;
};

/// By Font.
constexpr std::array faces{
    Typeface{"Inter-Medium.otf", 17, letter_ranges.data()},
    Typeface{"Inter-Bold.otf", 17, letter_ranges.data()},
    Typeface{"Inter-SemiBold.otf", 14, letter_ranges.data()},
    Typeface{"Inter-Bold.otf", 26, ascii.data()},
    Typeface{"InterDisplay-ExtraBold.otf", 58, capitals.data(), 3},
    Typeface{"fontawesome-webfont.ttf", 16, icons.data()},
};

/// By Vision, then by Team. The two sides differ in lightness as well as in hue.
constexpr std::array<PerFaction<Colour>, vision_names.size()> palettes{{
    {rgb(0x55b4ff), rgb(0xff5f45), rgb(0xf5b324), rgb(0xbb7dff)},
    {rgb(0x4f9dff), rgb(0xffc21f), rgb(0xe9e4d4), rgb(0xd46fa8)},
    {rgb(0x8ff5ee), rgb(0xf5325f), rgb(0xffd9a8), rgb(0x9a78d6)},
}};

void load_fonts(float scale) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  for (const Typeface& face : faces) {
    const std::string_view bytes = embedded(font_files(), face.file);
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = scale < 2 ? 2 : 1;
    config.GlyphExtraSpacing.x = face.tracking * scale;
    atlas.AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                               face.size * scale, &config, face.ranges);
  }
  ImGui::GetIO().FontGlobalScale = 1 / scale;
}

void set_style() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {22, 18};
  style.FramePadding = {10, 7};
  style.ItemSpacing = {8, 8};
  style.WindowRounding = 2 * corner;
  style.FrameRounding = style.PopupRounding = style.ScrollbarRounding = corner;
  style.WindowBorderSize = style.PopupBorderSize = 1;
  style.ScrollbarSize = 10;
  style.WindowMinSize = {1, 1};

  const auto set = [&](ImGuiCol role, Colour colour) {
    style.Colors[role] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  set(ImGuiCol_Text, ink::text);
  set(ImGuiCol_TextDisabled, faded(ink::muted, 0.7F));
  set(ImGuiCol_TextSelectedBg, faded(ink::brass, 0.35F));
  set(ImGuiCol_WindowBg, ink::dialog);
  set(ImGuiCol_PopupBg, ink::dialog);
  set(ImGuiCol_Border, ink::edge);
  set(ImGuiCol_Separator, ink::edge);
  set(ImGuiCol_FrameBg, ink::well);
  set(ImGuiCol_ScrollbarBg, 0);
  set(ImGuiCol_ScrollbarGrab, ink::hovered);
  set(ImGuiCol_ScrollbarGrabHovered, ink::muted);
  set(ImGuiCol_ScrollbarGrabActive, ink::brass);
  set(ImGuiCol_NavHighlight, 0);
}

}  // namespace

Colour team_colour(Vision vision, Team team) { return palettes[index(vision)][index(team)]; }

PerFaction<glm::vec3> team_colours(Vision vision) {
  PerFaction<glm::vec3> colours{};
  for (const Team team : factions) {
    const ImVec4 colour = ImGui::ColorConvertU32ToFloat4(team_colour(vision, team));
    colours[index(team)] = {colour.x, colour.y, colour.z};
  }
  return colours;
}

ImFont* font_of(Font font) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]; }
float size_of(Font font) { return faces[index(font)].size; }

void load_theme(float scale) {
  load_fonts(scale);
  set_style();
}

}  // namespace ironwake::client::ui
