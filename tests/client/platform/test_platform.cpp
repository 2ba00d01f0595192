#include "tests/client/platform/test_platform.hpp"

#include <algorithm>
#include <utility>

#include <epoxy/egl.h>

namespace ironwake::client {
namespace {

/// Mesa's context that needs no display. There is one for the whole process.
struct OffscreenContext {
  OffscreenContext() {
    constexpr EGLint channel_bits = 8;
    constexpr std::array wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                EGL_OPENGL_BIT,   EGL_RED_SIZE,    channel_bits,
                                EGL_NONE};
    constexpr std::array version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    std::array<EGLConfig, 256> configs{};
    EGLint count = 0;
    eglInitialize(display, nullptr, nullptr);
    eglChooseConfig(display, wanted.data(), configs.data(), static_cast<EGLint>(configs.size()), &count);
    // Deeper colours are listed first.
    const auto has_bytes = [&](EGLConfig candidate) {
      EGLint bits = 0;
      return eglGetConfigAttrib(display, candidate, EGL_RED_SIZE, &bits) == EGL_TRUE && bits == channel_bits;
    };
    config = *std::find_if(configs.begin(), configs.end() - 1, has_bytes);
    eglBindAPI(EGL_OPENGL_API);
    context = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
  }

  EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  EGLConfig config = nullptr;
  EGLContext context = EGL_NO_CONTEXT;
  EGLSurface surface = EGL_NO_SURFACE;
};

class TestWindow final : public GameWindow {
 public:
  explicit TestWindow(TestPlatform& platform) : platform_(platform) {}

  bool poll(InputQueue& queue) override {
    for (InputEvent& event : std::exchange(platform_.events, {})) queue.push(std::move(event));
    return !std::exchange(platform_.close_asked, false);
  }

  Duration swap(bool /*vsync*/) override {
    glFinish();
    ++platform_.frames_shown;
    return {};
  }

  void show_cursor(bool /*shown*/) override {}
  void request_fullscreen(bool on) override { platform_.window.fullscreen = on; }
  void copy(std::string text) override { platform_.clipboard = std::move(text); }
  void request_paste() override { platform_.events.emplace_back(TextEvent{platform_.clipboard, true}); }
  [[nodiscard]] WindowState state() const override { return platform_.window; }
  [[nodiscard]] KeyboardLayout keyboard_layout() const override { return {}; }

 private:
  TestPlatform& platform_;
};

class TestAudio final : public AudioOutput {
 public:
  explicit TestAudio(TestPlatform& platform) : platform_(platform) {}

  void play(std::size_t voice, std::size_t sound, bool looped, VoiceSettings settings) override {
    if (looped) {
      platform_.looping_voices.insert(voice);
    } else {
      platform_.played.push_back({voice, sound, settings});
    }
  }

  void load(std::size_t /*sound*/, std::span<const std::int16_t> /*samples*/, unsigned /*rate_hz*/) override {
  }
  void adjust(std::size_t /*voice*/, VoiceSettings /*settings*/) override {}
  void stop(std::size_t voice) override { platform_.looping_voices.erase(voice); }

 private:
  TestPlatform& platform_;
};

}  // namespace

void draw_offscreen(glm::ivec2 size_px) {
  static OffscreenContext egl;
  if (egl.surface != EGL_NO_SURFACE) eglDestroySurface(egl.display, egl.surface);
  const std::array size{EGL_WIDTH, size_px.x, EGL_HEIGHT, size_px.y, EGL_NONE};
  egl.surface = eglCreatePbufferSurface(egl.display, egl.config, size.data());
  if (egl.context == EGL_NO_CONTEXT ||
      eglMakeCurrent(egl.display, egl.surface, egl.surface, egl.context) != EGL_TRUE)
    throw std::runtime_error("cannot draw with EGL; install the package libegl-mesa0");
}

std::unique_ptr<GameWindow> TestPlatform::open_window(glm::ivec2 size_px) {
  draw_offscreen(size_px);
  window = {.size_px = size_px, .software = true};
  return std::make_unique<TestWindow>(*this);
}

std::unique_ptr<AudioOutput> TestPlatform::open_audio() { return std::make_unique<TestAudio>(*this); }

}  // namespace ironwake::client
