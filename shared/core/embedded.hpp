// Files compiled into a program by ironwake_embed() in CMake.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace ironwake {

struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;  ///< A zero byte follows them.
};

/// The bytes of a file that the build is known to have embedded.
inline std::string_view embedded(std::span<const EmbeddedFile> files, std::string_view name) {
  for (const EmbeddedFile& file : files) {
    if (file.name == name) return file.bytes;
  }
  throw std::logic_error("no embedded file is named " + std::string(name));
}

}  // namespace ironwake
