#include "tests/server/ops/server_process.hpp"

#include <algorithm>

#include <httplib.h>

namespace ironwake::server {
namespace {

Arguments serve_command(const Scratch& folder, const Arguments& variables) {
  if (!exists(folder / "server.toml")) folder.write("server.toml", "");
  Arguments command{"IRONWAKE_PORT=0", "IRONWAKE_HTTP=127.0.0.1:0", "IRONWAKE_TEAM_SIZE=1",
                    "AGONES_SDK_HTTP_PORT="};
  command.insert(command.end(), variables.begin(), variables.end());
  command.insert(command.end(), {IRONWAKE_SERVER, "--bind", "127.0.0.1", "--state-dir", folder.path(),
                                 "--config", folder / "server.toml"});
  return command;
}

}  // namespace

Exit run_server_tool(Arguments arguments) {
  arguments.insert(arguments.begin(), IRONWAKE_SERVER);
  Process process(std::move(arguments));
  const int code = process.finish();
  return {code, process.output()};
}

ServerProcess::ServerProcess(const Scratch& folder, const Arguments& variables)
    : process(serve_command(folder, variables)),
      address{"127.0.0.1", static_cast<std::uint16_t>(std::stoi(process.line_after("UDP port ")))},
      state_dir_(folder.path()) {}

Exit ServerProcess::admin(const Arguments& command) const {
  Arguments arguments{"admin", "--state-dir", state_dir_, "--port", std::to_string(address.port)};
  arguments.insert(arguments.end(), command.begin(), command.end());
  return run_server_tool(arguments);
}

std::string ServerProcess::get(const std::string& path) const {
  const httplib::Result result =
      httplib::Client("127.0.0.1", std::stoi(process.line_after("http://127.0.0.1:"))).Get(path);
  return result ? std::to_string(result->status) + ' ' + result->body : httplib::to_string(result.error());
}

double ServerProcess::metric(const std::string& series) const {
  const std::string text = get("/metrics");
  return std::stod(text.substr(text.find('\n' + series + ' ')).substr(series.size() + 2));
}

Guest::Guest(const ServerProcess& server, const std::string& name, Credentials credentials)
    : connection(network, server.address, {name}, std::move(credentials)) {
  connection.session().on_notice = [this](const Notice& notice) {
    if (const auto* chat = std::get_if<Chat>(&notice)) chat_.push_back(chat->text);
  };
}

bool Guest::until(const std::function<bool()>& done) {
  eventually([&] {
    network.run_until(Clock::now() + tick_period / 4);
    return done() || connection.state() == LinkState::failed;
  });
  return done();
}

bool Guest::is_seated() {
  return until([this] { return connection.session().match_info() != nullptr; });
}

bool Guest::hears(const std::string& chat) {
  return until([&] { return std::ranges::count(chat_, chat) > 0; });
}

std::string Guest::parting_words() {
  until([] { return false; });
  return connection.failure();
}

}  // namespace ironwake::server
