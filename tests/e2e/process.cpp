#include "tests/e2e/process.hpp"

#include <algorithm>
#include <csignal>
#include <thread>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "shared/core/clock.hpp"
#include "shared/files/files.hpp"

namespace ironwake {
namespace {

constexpr Duration patience = std::chrono::seconds(90);
constexpr Duration poll_period = std::chrono::milliseconds(40);
constexpr std::size_t most_output_bytes = std::size_t{1} << 20U;

}  // namespace

bool eventually(const std::function<bool()>& done) {
  for (const Time end = Clock::now() + patience; Clock::now() < end;
       std::this_thread::sleep_for(poll_period)) {
    if (done()) return true;
  }
  return false;
}

void adopt_environment(const std::vector<std::string>& environment) {
  for (const std::string& pair : environment)
    setenv(pair.substr(0, pair.find('=')).c_str(), pair.substr(pair.find('=') + 1).c_str(), 1);
}

Process::Process(std::vector<std::string> command) {
  command.insert(command.begin(), "env");
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
  const int log = open((scratch_ / "output").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  pid_ = fork();
  if (pid_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    execvp(words[0], words.data());
    _exit(EXIT_FAILURE);
  }
  close(log);
  if (pid_ < 0) throw std::system_error(errno, std::generic_category(), "fork");
}

Process::~Process() {
  signal(SIGTERM);
  finish();
  signal(SIGKILL);
}

void Process::signal(int number) const {
  if (!code_) kill(pid_, number);
}

int Process::finish() {
  int status = 0;
  if (!code_ && eventually([&] { return waitpid(pid_, &status, WNOHANG) == pid_; })) {
    code_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }
  return code_.value_or(-1);
}

std::string Process::output() const { return read_file(scratch_ / "output", most_output_bytes); }

std::string Process::line_after(std::string_view words) const {
  std::string text;
  const auto has_line = [&] {
    text = output();
    return text.find('\n', text.find(words)) != std::string::npos;
  };
  if (!eventually(has_line))
    throw std::runtime_error("never printed \"" + std::string(words) + "\":\n" + text);
  text.erase(0, text.find(words) + words.size());
  return text.substr(0, text.find('\n'));
}

}  // namespace ironwake
