#include "shared/protocol/compression.hpp"

#include <memory>

#include <zstd.h>

#include "shared/protocol/protocol.hpp"

namespace ironwake {

std::string compress(std::string_view bytes, Effort effort) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, static_cast<int>(effort));
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  packed.resize(ZSTD_compress2(context.get(), packed.data(), packed.size(), bytes.data(), bytes.size()));
  return packed;
}

std::string expand(std::string_view packed, std::size_t max_bytes) {
  // The values that mean "unknown" and "damaged" are the largest that there are.
  const unsigned long long size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  std::string bytes(size <= max_bytes ? size : 0, '\0');
  if (size > max_bytes || ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()) != size)
    throw ProtocolError("compressed data is damaged or too large");
  return bytes;
}

}  // namespace ironwake
