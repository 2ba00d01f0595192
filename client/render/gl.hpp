// OpenGL's objects as values that free themselves: programs, textures, offscreen targets and geometry.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>

#include <glm/mat4x4.hpp>

#include "client/platform/opengl.hpp"
#include "shared/core/grid.hpp"

namespace ironwake::client::render {

/// Red, green, blue and alpha, as textures and vertices store them.
using Bytes = glm::vec<4, std::uint8_t>;
using Image = Grid<Bytes>;

/// Owns one OpenGL name.
class Name {
 public:
  using Free = void (*)(GLuint);

  Name() = default;
  Name(GLuint id, Free free) : id_(id), free_(free) {}
  Name(Name&& other) noexcept : id_(std::exchange(other.id_, 0)), free_(other.free_) {}
  Name& operator=(Name&& other) noexcept {
    std::swap(id_, other.id_);
    std::swap(free_, other.free_);
    return *this;
  }
  ~Name() {
    if (id_ != 0) free_(id_);
  }

  operator GLuint() const { return id_; }

 private:
  GLuint id_ = 0;
  Free free_ = nullptr;
};

/// Each texture keeps its unit for a whole frame, and shaders name their samplers after these.
enum class Unit : std::uint8_t { picture, waves, swell, chart, sight, atlas, depths };

using Variants = std::initializer_list<std::string_view>;

/// shaders/NAME.glsl, compiled once with VERTEX and once with FRAGMENT defined, after shaders/common.glsl.
class Program {
 public:
  /// `variants` are more names to define. Throws std::runtime_error with the driver's log.
  explicit Program(std::string_view name, Variants variants = {});

  void use() const { glUseProgram(name_); }

  /// These need the program to be in use.
  void set(const char* uniform, const glm::vec4& value) const;
  void set(const char* uniform, const glm::mat4& value) const;

 private:
  Name name_;
};

/// Half as wide and high.
Image halved(const Image& image);

enum class Sampling : std::uint8_t {
  clamped,
  tiled,
  tiled_nearest,  ///< Half the cost in a software rasteriser, and as good while texels are as small as
                  ///< pixels.
};

/// It has no mipmaps, which nearly double the cost of a look-up in a software rasteriser. Layers that need
/// smaller copies keep their own, and choose among them on the processor.
class Texture {
 public:
  Texture() = default;
  Texture(const Image& image, Sampling sampling);

  /// An empty one, in GL_RGBA, GL_R8 or GL_DEPTH_COMPONENT24.
  Texture(glm::ivec2 size, GLenum format);

  void bind(Unit unit) const;
  [[nodiscard]] GLuint name() const { return name_; }

 private:
  Name name_;
};

/// A picture to draw into.
class Target {
 public:
  Target() = default;
  Target(glm::ivec2 size_px, bool with_depth);

  /// Sends drawing to the whole of it.
  void bind() const;

  /// Copies its colour or its depth to the target that is bound, which has the same size.
  void copy(GLbitfield buffers) const;

  /// Copies it, upside down, to the framebuffer that is bound for drawing.
  void copy_flipped() const;

  /// The bottom row comes first.
  [[nodiscard]] Image read() const;

  [[nodiscard]] glm::ivec2 size_px() const { return size_px_; }
  [[nodiscard]] const Texture& colour() const { return colour_; }
  [[nodiscard]] const Texture& depth() const { return depth_; }

 private:
  glm::ivec2 size_px_{0};
  Texture colour_;
  Texture depth_;
  Name framebuffer_;
};

/// One member of a vertex: so many floats, or four bytes that a shader sees as 0 to 1.
enum class Field : std::uint8_t { bytes, float1, float2, float3, float4 };

/// A run of indices.
struct Range {
  std::size_t first = 0;
  std::size_t count = 0;
};

/// Vertices and indices on the graphics card.
class Geometry {
 public:
  /// The members of a vertex, in order and without padding.
  Geometry(std::initializer_list<Field> fields);

  template <class Vertices>
  void set(const Vertices& vertices, std::span<const std::uint32_t> indices) {
    upload(std::as_bytes(std::span(vertices)), GL_STATIC_DRAW);
    set_indices(indices);
  }
  void draw(Range triangles) const;

  /// Draws this frame's vertices as GL_TRIANGLES or GL_POINTS.
  template <class Vertices>
  void stream(GLenum mode, const Vertices& vertices) {
    if (vertices.empty()) return;
    upload(std::as_bytes(std::span(vertices)), GL_STREAM_DRAW);
    glDrawArrays(mode, 0, static_cast<GLsizei>(vertices.size()));
  }

  /// Draws this frame's vertices in fours, each going round a quadrilateral.
  template <class Vertices>
  void stream_quads(const Vertices& vertices) {
    if (vertices.empty()) return;
    upload(std::as_bytes(std::span(vertices)), GL_STREAM_DRAW);
    draw_quads(vertices.size() / 4);
  }

 private:
  void upload(std::span<const std::byte> vertices, GLenum usage);
  void set_indices(std::span<const std::uint32_t> indices);
  void draw_quads(std::size_t count);

  Name array_;
  Name vertices_;
  Name indices_;
  std::size_t indexed_quads_ = 0;
};

/// A uniform block that every program reads as `Frame`.
class FrameBlock {
 public:
  FrameBlock();
  void set(std::span<const std::byte> bytes) const;

 private:
  Name buffer_;
};

/// How a pass treats what is already drawn. Blending takes colours that are multiplied by their alpha.
enum class Pass : std::uint8_t {
  backdrop,  ///< Covers it.
  wipe,      ///< Covers it and its depth, however near. Back faces are left out.
  overlay,   ///< Blends over it.
  solid,     ///< Covers what is further off, and hides what comes later. Back faces are left out.
  veneer,    ///< Like solid, but blends.
  airborne,  ///< Blends over what is further off, and hides nothing.
  inlay,     ///< Blends only over what is nearer, and hides nothing.
};

void begin(Pass pass);

/// Empties the bound target: transparent, and infinitely far.
void clear_target();

}  // namespace ironwake::client::render
