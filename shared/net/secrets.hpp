// Random numbers that nobody can guess.
#pragma once

#include <cstdint>
#include <string>

namespace ironwake {

std::string secret_bytes(std::size_t count);
std::uint64_t secret_number();

}  // namespace ironwake
