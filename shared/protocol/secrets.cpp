#include "shared/protocol/secrets.hpp"

#include <cstring>
#include <stdexcept>

#include <openssl/hmac.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

namespace ironwake {

std::string secret_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  if (RAND_bytes(reinterpret_cast<unsigned char*>(bytes.data()), static_cast<int>(count)) != 1) {
    throw std::runtime_error("the system has no source of random numbers");
  }
  return bytes;
}

std::uint64_t secret_number() {
  std::uint64_t number = 0;
  std::memcpy(&number, secret_bytes(sizeof number).data(), sizeof number);
  return number;
}

std::string derive_secret(std::string_view secret, std::string_view purpose) {
  std::string derived(SHA256_DIGEST_LENGTH, '\0');
  if (HMAC(EVP_sha256(), secret.data(), static_cast<int>(secret.size()),
           reinterpret_cast<const unsigned char*>(purpose.data()), purpose.size(),
           reinterpret_cast<unsigned char*>(derived.data()), nullptr) == nullptr) {
    throw std::runtime_error("OpenSSL could not compute an HMAC");
  }
  return derived;
}

bool same_secret(std::string_view one, std::string_view other) {
  constexpr std::string_view key = "comparison";
  return CRYPTO_memcmp(derive_secret(key, one).data(), derive_secret(key, other).data(),
                       SHA256_DIGEST_LENGTH) == 0;
}

}  // namespace ironwake
