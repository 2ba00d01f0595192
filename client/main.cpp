// The game's entry point.
#include <cstdio>

#include "client/app/app.hpp"
#include "shared/files/files.hpp"
#include "shared/files/output.hpp"

int main(int argc, char** argv) {
  using namespace ironwake;
  using namespace ironwake::client;
  try {
    const std::variant<LaunchOptions, int> parsed = parse_options(argc, argv);
    const int* code = std::get_if<int>(&parsed);
    if (code == nullptr) {
      return run_game([&](Platform& platform) {
        return std::make_unique<App>(platform, std::get<LaunchOptions>(parsed));
      });
    }
    flush_output();
    return *code;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "ironwake: %s\n", error.what());
    return dynamic_cast<const InputError*>(&error) != nullptr ? exit_bad_usage : exit_failure;
  }
}
