// libFuzzer's way in. The first argument names the target, and the second is a corpus folder, to which the
// target's seeds are added.
#include <fmt/format.h>

#include "shared/files/files.hpp"
#include "tests/fuzz/targets/target.hpp"

namespace {

const ironwake::server::FuzzTarget* chosen = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  for (const ironwake::server::FuzzTarget& target : ironwake::server::fuzz_targets()) {
    if (*count > 2 && target.name == (*arguments)[1]) chosen = &target;
  }
  if (chosen == nullptr) {
    fmt::print(stderr,
               "Usage: ironwake-fuzz TARGET CORPUS_FOLDER|INPUT_FILE [libFuzzer's options]\nTargets:");
    for (const ironwake::server::FuzzTarget& target : ironwake::server::fuzz_targets())
      fmt::print(stderr, " {}", target.name);
    fmt::print(stderr, "\n");
    std::exit(2);
  }
  if (const std::filesystem::path corpus = (*arguments)[2]; !is_regular_file(corpus)) {
    int number = 0;
    for (const std::string& seed : chosen->seeds())
      ironwake::write_file(corpus / fmt::format("seed-{}", ++number), seed);
  }
  (*arguments)[1] = (*arguments)[0];
  --*count;
  ++*arguments;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  chosen->run({bytes, size});
  return 0;
}
