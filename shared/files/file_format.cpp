#include "shared/files/file_format.hpp"

#include <array>

namespace ironwake {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view format;
  std::string_view bytes;
  std::size_t offset = 0;
};

/// What paint programs, word processors and archivers save. None can begin a text file of the game's.
constexpr std::array signatures{Signature{"PNG", "\x89PNG"},
                                Signature{"JPEG", "\xFF\xD8\xFF"},
                                Signature{"GIF", "GIF87a"},
                                Signature{"GIF", "GIF89a"},
                                Signature{"TIFF", "II*\0"sv},
                                Signature{"TIFF", "MM\0*"sv},
                                Signature{"WebP", "\0WEBP"sv, 7},
                                Signature{"Photoshop", "8BPS"},
                                Signature{"GIMP XCF", "gimp xcf"},
                                Signature{"SVG", "<svg"},
                                Signature{"SVG or other XML", "<?xml"},
                                Signature{"PDF", "%PDF"},
                                Signature{"RTF", "{\\rtf"},
                                Signature{"ZIP (as in .docx, .kra and .ora)", "PK\x03\x04"},
                                Signature{"gzip", "\x1F\x8B"},
                                Signature{replay_format_name, "IWREPLAY"}};

}  // namespace

std::string_view binary_format(std::string_view bytes) {
  const auto has = [&](std::size_t offset, std::string_view mark) {
    return bytes.size() >= offset && bytes.substr(offset).starts_with(mark);
  };
  for (const Signature& signature : signatures) {
    if (has(signature.offset, signature.bytes)) return signature.format;
  }
  // These marks are ordinary letters, so each needs the zero bytes of its header too.
  if (has(0, "BM") && has(6, "\0\0\0\0"sv)) return "BMP";
  if (has(0, "\0\0\0"sv) && has(4, "ftyp")) return "HEIC or AVIF";
  return {};
}

}  // namespace ironwake
