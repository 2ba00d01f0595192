// A real ironwake-server process on loopback, with the tools of an operator and the players who call on it.
#pragma once

#include "shared/transport/connection.hpp"
#include "shared/udp/udp_network.hpp"
#include "tests/e2e/process.hpp"

namespace ironwake::server {

using Arguments = std::vector<std::string>;

struct Exit {
  int code = 0;
  std::string output;
};

/// Runs ironwake-server to its end.
Exit run_server_tool(Arguments arguments);

class ServerProcess {
 public:
  /// Takes its settings from server.toml in `folder`, which is also its state folder. The ports are free
  /// ones, unless `variables` says otherwise.
  explicit ServerProcess(const Scratch& folder, const Arguments& variables = {});

  /// Runs `admin`.
  [[nodiscard]] Exit admin(const Arguments& command) const;

  /// The status and body of an HTTP answer, as "200 ok\n".
  [[nodiscard]] std::string get(const std::string& path) const;

  /// The value on that line of /metrics.
  [[nodiscard]] double metric(const std::string& series) const;

  Process process;
  Address address;

 private:
  std::string state_dir_;
};

/// A player, with a network of their own.
class Guest {
 public:
  Guest(const ServerProcess& server, const std::string& name, Credentials credentials = {});

  /// Plays on until `done`, or until it is clear that it will not be.
  bool until(const std::function<bool()>& done);

  bool is_seated();
  bool hears(const std::string& chat);

  /// Waits for the server to end the session, and returns the reason.
  std::string parting_words();

  UdpNetwork network;
  Connection connection;

 private:
  std::vector<std::string> chat_;
};

}  // namespace ironwake::server
