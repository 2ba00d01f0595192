#include "client/render/gl.hpp"

#include <array>
#include <vector>

#include "shared/core/embedded.hpp"

namespace ironwake::client {
std::span<const EmbeddedFile> shader_files();
}

namespace ironwake::client::render {
namespace {

constexpr std::array sampler_names{"picture", "waves", "swell", "chart", "sight", "atlas", "depths"};
constexpr GLuint frame_binding = 0;
constexpr GLsizei longest_log = 2048;

Name generate(void (*make)(GLsizei, GLuint*), Name::Free free) {
  GLuint id = 0;
  make(1, &id);
  return {id, free};
}

Name make_buffer() {
  return generate(glGenBuffers, [](GLuint id) { glDeleteBuffers(1, &id); });
}

Name make_texture(GLint filter, GLint wrap) {
  Name name = generate(glGenTextures, [](GLuint id) { glDeleteTextures(1, &id); });
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, name);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
  return name;
}

void attach_stage(GLuint program, GLenum stage, const std::string& file, Variants variants) {
  std::string source = std::string(glsl_version) + "\n#define ";
  source += stage == GL_VERTEX_SHADER ? "VERTEX\n" : "FRAGMENT\n";
  for (const std::string_view variant : variants) source.append("#define ").append(variant).append("\n");
  source.append(embedded(shader_files(), "common.glsl")).append("#line 1\n");
  source.append(embedded(shader_files(), file));

  const Name shader(glCreateShader(stage), [](GLuint id) { glDeleteShader(id); });
  const char* text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_FALSE) {
    std::array<char, longest_log> log{};
    glGetShaderInfoLog(shader, longest_log, nullptr, log.data());
    throw std::runtime_error("the graphics driver cannot compile " + file + ": " + log.data());
  }
  glAttachShader(program, shader);
}

void enable(GLenum feature, bool wanted) { (wanted ? glEnable : glDisable)(feature); }

}  // namespace

Program::Program(std::string_view name, Variants variants)
    : name_(glCreateProgram(), [](GLuint id) { glDeleteProgram(id); }) {
  const std::string file = std::string(name) + ".glsl";
  attach_stage(name_, GL_VERTEX_SHADER, file, variants);
  attach_stage(name_, GL_FRAGMENT_SHADER, file, variants);
  glLinkProgram(name_);
  GLint linked = GL_FALSE;
  glGetProgramiv(name_, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    std::array<char, longest_log> log{};
    glGetProgramInfoLog(name_, longest_log, nullptr, log.data());
    throw std::runtime_error("the graphics driver cannot link " + file + ": " + log.data());
  }
  use();
  for (std::size_t unit = 0; unit < sampler_names.size(); ++unit) {
    glUniform1i(glGetUniformLocation(name_, sampler_names[unit]), static_cast<GLint>(unit));
  }
  if (const GLuint block = glGetUniformBlockIndex(name_, "Frame"); block != GL_INVALID_INDEX) {
    glUniformBlockBinding(name_, block, frame_binding);
  }
}

void Program::set(const char* uniform, const glm::vec4& value) const {
  glUniform4fv(glGetUniformLocation(name_, uniform), 1, &value.x);
}

void Program::set(const char* uniform, const glm::mat4& value) const {
  glUniformMatrix4fv(glGetUniformLocation(name_, uniform), 1, GL_FALSE, &value[0].x);
}

Image halved(const Image& image) {
  Image half(image.width() / 2, image.height() / 2);
  half.each_cell([&](Cell texel) {
    const auto from = [&](int east, int south) {
      return glm::ivec4(image[{2 * texel.x + east, 2 * texel.y + south}]);
    };
    half[texel] = (from(0, 0) + from(1, 0) + from(0, 1) + from(1, 1) + 2) / 4;
  });
  return half;
}

Texture::Texture(const Image& image, Sampling sampling)
    : name_(make_texture(sampling == Sampling::tiled_nearest ? GL_NEAREST : GL_LINEAR,
                         sampling == Sampling::clamped ? GL_CLAMP_TO_EDGE : GL_REPEAT)) {
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width(), image.height(), 0, GL_RGBA, GL_UNSIGNED_BYTE,
               image.cells().data());
}

// GL_BGRA hints at the window's own byte order, so that a picture can be copied to it as it is.
Texture::Texture(glm::ivec2 size, GLenum format) {
  const bool depth = format == GL_DEPTH_COMPONENT24;
  name_ = make_texture(depth ? GL_NEAREST : GL_LINEAR, GL_CLAMP_TO_EDGE);
  glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size.x, size.y, 0,
               depth ? GL_DEPTH_COMPONENT : GL_BGRA, GL_UNSIGNED_BYTE, nullptr);
}

void Texture::bind(Unit unit) const {
  glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
  glBindTexture(GL_TEXTURE_2D, name_);
}

Target::Target(glm::ivec2 size_px, bool with_depth)
    : size_px_(size_px),
      colour_(size_px, GL_RGBA),
      framebuffer_(generate(glGenFramebuffers, [](GLuint id) { glDeleteFramebuffers(1, &id); })) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colour_.name(), 0);
  if (with_depth) {
    depth_ = Texture(size_px, GL_DEPTH_COMPONENT24);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_.name(), 0);
  }
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw std::runtime_error("the graphics driver cannot draw a picture of " + std::to_string(size_px.x) +
                             " x " + std::to_string(size_px.y) + " pixels");
  }
}

void Target::bind() const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glViewport(0, 0, size_px_.x, size_px_.y);
}

void Target::copy(GLbitfield buffers) const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  glBlitFramebuffer(0, 0, size_px_.x, size_px_.y, 0, 0, size_px_.x, size_px_.y, buffers, GL_NEAREST);
}

void Target::copy_flipped() const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  glBlitFramebuffer(0, size_px_.y, size_px_.x, 0, 0, 0, size_px_.x, size_px_.y, GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
}

Image Target::read() const {
  Image image(size_px_.x, size_px_.y);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  glReadPixels(0, 0, size_px_.x, size_px_.y, GL_RGBA, GL_UNSIGNED_BYTE, image.cells().data());
  return image;
}

Geometry::Geometry(std::initializer_list<Field> fields)
    : array_(generate(glGenVertexArrays, [](GLuint id) { glDeleteVertexArrays(1, &id); })),
      vertices_(make_buffer()),
      indices_(make_buffer()) {
  const auto size_of = [](Field field) { return std::max(1, static_cast<int>(field)) * int{sizeof(float)}; };
  GLsizei stride = 0;
  for (const Field field : fields) stride += size_of(field);

  glBindVertexArray(array_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
  GLuint location = 0;
  std::ptrdiff_t offset = 0;
  for (const Field field : fields) {
    const bool bytes = field == Field::bytes;
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location++, bytes ? 4 : static_cast<GLint>(field),
                          bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, bytes ? GL_TRUE : GL_FALSE, stride,
                          reinterpret_cast<const void*>(offset));
    offset += size_of(field);
  }
}

void Geometry::upload(std::span<const std::byte> vertices, GLenum usage) {
  glBindVertexArray(array_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glBufferData(GL_ARRAY_BUFFER, std::ssize(vertices), vertices.data(), usage);
}

void Geometry::set_indices(std::span<const std::uint32_t> indices) {
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(std::as_bytes(indices)), indices.data(), GL_STATIC_DRAW);
}

void Geometry::draw(Range triangles) const {
  if (triangles.count == 0) return;
  glBindVertexArray(array_);
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(triangles.count), GL_UNSIGNED_INT,
                 reinterpret_cast<const void*>(triangles.first * sizeof(std::uint32_t)));
}

void Geometry::draw_quads(std::size_t count) {
  constexpr std::array<std::uint32_t, 6> corners{0, 1, 2, 0, 2, 3};
  if (count > indexed_quads_) {
    indexed_quads_ = 2 * count;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t quad = 0; quad < indexed_quads_; ++quad) {
      for (const std::uint32_t corner : corners) indices.push_back(4 * quad + corner);
    }
    set_indices(indices);
  }
  draw({0, count * corners.size()});
}

FrameBlock::FrameBlock() : buffer_(make_buffer()) {}

void FrameBlock::set(std::span<const std::byte> bytes) const {
  glBindBufferBase(GL_UNIFORM_BUFFER, frame_binding, buffer_);
  glBufferData(GL_UNIFORM_BUFFER, std::ssize(bytes), bytes.data(), GL_STREAM_DRAW);
}

void begin(Pass pass) {
  const bool hides = pass == Pass::wipe || pass == Pass::solid || pass == Pass::veneer;
  const bool only_tests = pass == Pass::airborne || pass == Pass::inlay;
  enable(GL_BLEND, pass == Pass::overlay || pass == Pass::veneer || only_tests);
  enable(GL_DEPTH_TEST, hides || only_tests);
  enable(GL_CULL_FACE, hides);
  glDepthFunc(pass == Pass::wipe ? GL_ALWAYS : (pass == Pass::inlay ? GL_GREATER : GL_LESS));
  glDisable(GL_SCISSOR_TEST);
  glDepthMask(only_tests ? GL_FALSE : GL_TRUE);
  glBlendEquation(GL_FUNC_ADD);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void clear_target() {
  begin(Pass::backdrop);
  glClearColor(0, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

}  // namespace ironwake::client::render
