// Makes sure that what a command printed was really written.
#pragma once

namespace ironwake {

/// Flushes standard output. Throws std::runtime_error if that, or any earlier write to it, failed.
void flush_output();

}  // namespace ironwake
