// Runs ironwake-server as a user would, through a shell.
#pragma once

#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include "tests/support/scratch.hpp"

namespace ironwake::server {

struct Result {
  int code = 0;
  std::string out;
  std::string errors;

  [[nodiscard]] std::vector<nlohmann::json> objects() const {
    std::vector<nlohmann::json> found;
    for (const std::string_view line : text_lines(out, "output"))
      found.push_back(nlohmann::json::parse(line));
    return found;
  }
};

/// `before` is variables, or the start of a command line.
inline Result run(const std::string& arguments, const std::string& before = "") {
  const Scratch folder;
  const std::string at = folder.path().string();
  const int status = std::system(("export XDG_STATE_HOME=" + at + "; " + before + " '" IRONWAKE_SERVER "' " +
                                  arguments + " >" + at + "/out 2>" + at + "/errors")
                                     .c_str());
  return {WEXITSTATUS(status), read_file(at + "/out", 1 << 24), read_file(at + "/errors", 1 << 24)};
}

}  // namespace ironwake::server
