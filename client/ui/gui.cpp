#include "client/ui/gui.hpp"

#include <utility>

#include <backends/imgui_impl_opengl3.h>

#include "client/platform/opengl.hpp"
#include "client/ui/widgets/canvas.hpp"
#include "client/ui/widgets/theme.hpp"

namespace ironwake::client::ui {
namespace {

/// The keys that text fields use. Tab and Escape are left to the panels.
constexpr std::array<std::pair<ImGuiKey, Key>, 13> editing_keys{{
    {ImGuiKey_LeftArrow, Key::Left},
    {ImGuiKey_RightArrow, Key::Right},
    {ImGuiKey_Home, Key::Home},
    {ImGuiKey_End, Key::End},
    {ImGuiKey_Insert, Key::Insert},
    {ImGuiKey_Delete, Key::Delete},
    {ImGuiKey_Backspace, Key::Backspace},
    {ImGuiKey_Enter, Key::Enter},
    {ImGuiKey_A, Key::A},
    {ImGuiKey_C, Key::C},
    {ImGuiKey_V, Key::V},
    {ImGuiKey_X, Key::X},
    {ImGuiKey_Z, Key::Z},
}};

/// The program that holds the clipboard may never answer, so nothing waits for it.
const char* paste(void* requests) {
  static_cast<ClipboardRequests*>(requests)->paste = true;
  return "";
}

void copy(void* requests, const char* text) { static_cast<ClipboardRequests*>(requests)->copy = text; }

/// ImGui moves a focus among the controls, but only while the pad is in hand, so that the mouse never meets
/// it.
void feed(const Gamepad& pad, ImGuiIO& io) {
  constexpr float firm_push = 0.5F;
  io.ConfigFlags = pad.in_hand ? ImGuiConfigFlags_NavEnableGamepad : ImGuiConfigFlags_None;
  if (!pad.in_hand) return;
  // Otherwise nothing could be chosen until the focus had been moved.
  GImGui->NavDisableHighlight = false;
  GImGui->NavDisableMouseHover = true;
  const Vec2 push = pad.dpad + pad.left_stick;
  const auto hold = [&](ImGuiNavInput role, bool held) { io.NavInputs[role] = held ? 1 : 0; };
  hold(ImGuiNavInput_DpadLeft, push.x < -firm_push);
  hold(ImGuiNavInput_DpadRight, push.x > firm_push);
  hold(ImGuiNavInput_DpadUp, push.y < -firm_push);
  hold(ImGuiNavInput_DpadDown, push.y > firm_push);
  hold(ImGuiNavInput_Activate, pad.pressed == PadButton::a);
}

/// The game's controls draw themselves, and so show no focus of ImGui's.
void ring_the_focus() {
  constexpr float gap = 3;
  constexpr float thickness = 2;
  ImGuiWindow* window = GImGui->NavWindow;
  if (!ImGui::GetIO().NavVisible || !GImGui->NavIdIsAlive || window == nullptr) return;
  ImRect ring = ImGui::WindowRectRelToAbs(window, window->NavRectRel[ImGuiNavLayer_Main]);
  ring.Expand(gap);
  ImGui::GetForegroundDrawList()->AddRect(ring.Min, ring.Max, ink::text, corner + gap, 0, thickness);
}

void feed(const Input& input, ImGuiIO& io) {
  feed(input.pad, io);
  io.MousePos = input.mouse_inside ? ImVec2(input.mouse.x, input.mouse.y) : ImVec2(-FLT_MAX, -FLT_MAX);
  io.MouseWheel = input.wheel;
  for (std::size_t button = 0; button < input.buttons.size(); ++button)
    io.MouseDown[button] = input.buttons[button];
  for (std::size_t key = 0; key < input.keys.size(); ++key) io.KeysDown[key] = input.keys[key];
  for (const auto& [role, key] : editing_keys)
    io.KeyMap[role] = static_cast<int>(input.layout.key_that_types(key));
  // A field takes no text while Ctrl is down, as it still may be when the clipboard answers.
  io.KeyCtrl = input.control() && !input.pasted;
  io.KeyShift = input.shift();
  io.AddInputCharactersUTF8(input.typed.c_str());
}

}  // namespace

float interface_scale(glm::ivec2 window_px, float wanted) {
  constexpr float comfortable_height = 800;
  constexpr float step = 0.25F;
  const Point room = Point(window_px) / Point(smallest_screen);
  const float suited = std::floor(static_cast<float>(window_px.y) / comfortable_height / step) * step;
  // Whole steps, so that dragging the window's edge does not build the fonts again in every frame.
  const float fine_step = step / 4;
  const float most = std::max(step, std::floor(std::min(room.x, room.y) / fine_step) * fine_step);
  return std::min(wanted > 0 ? wanted : std::max(1.0F, suited), most);
}

Gui::Gui() {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_HasGamepad;
  io.GetClipboardTextFn = paste;
  io.SetClipboardTextFn = copy;
  io.ClipboardUserData = &clipboard_;
  ImGui_ImplOpenGL3_Init(glsl_version);
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void Gui::begin_frame(const Input& input, glm::ivec2 window_px, float scale, float elapsed_s) {
  if (scale != scale_) {
    scale_ = scale;
    // Destroying only its objects is not enough: the backend would go on trusting the old buffers' sizes.
    ImGui_ImplOpenGL3_Shutdown();
    load_theme(scale);
    ImGui_ImplOpenGL3_Init(glsl_version);
  }
  constexpr float shortest_frame_s = 1e-4F;
  ImGuiIO& io = ImGui::GetIO();
  // The backend rounds the size in pixels down, so it must not fall just short.
  const Point screen = (Point(window_px) + 0.01F) / scale;
  io.DisplaySize = {screen.x, screen.y};
  io.DisplayFramebufferScale = {scale, scale};
  io.DeltaTime = std::max(elapsed_s, shortest_frame_s);
  feed(input, io);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
}

void Gui::end_frame() {
  ring_the_focus();
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Gui::discard_frame() { ImGui::EndFrame(); }

ClipboardRequests Gui::take_clipboard_requests() { return std::exchange(clipboard_, {}); }

bool mouse_on_panel() { return ImGui::GetIO().WantCaptureMouse; }
bool typing() { return ImGui::GetIO().WantTextInput; }
bool editing() { return ImGui::IsAnyItemActive(); }

}  // namespace ironwake::client::ui
