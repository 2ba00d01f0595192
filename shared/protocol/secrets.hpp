// Making and comparing values that nobody can guess.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ironwake {

std::string secret_bytes(std::size_t count);
std::uint64_t secret_number();

/// 32 bytes that reveal nothing of `secret`, or of what it gives for another purpose.
std::string derive_secret(std::string_view secret, std::string_view purpose);

/// The time that this takes reveals nothing of either.
bool same_secret(std::string_view one, std::string_view other);

}  // namespace ironwake
