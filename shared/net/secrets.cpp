#include "shared/net/secrets.hpp"

#include <cstring>
#include <stdexcept>

#include <openssl/rand.h>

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

}  // namespace ironwake
