// One figure of a benchmark, beside its target.
#pragma once

#include <cstdio>

#include <fmt/format.h>

namespace ironwake::server {

inline void print_row(std::string_view what, double figure, double target, bool at_most,
                      std::string_view note = "") {
  fmt::print("  {:58} {:8.0f}   target {} {:<6.0f} {:6} {}\n", what, figure, at_most ? "<=" : ">=", target,
             (at_most ? figure <= target : figure >= target) ? "met" : "MISSED", note);
  std::fflush(stdout);
}

}  // namespace ironwake::server
