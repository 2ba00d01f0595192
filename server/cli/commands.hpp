// The subcommands of ironwake-server. Each adds itself, with its options and its work, to the command line.
#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "shared/rules/rules.hpp"

namespace ironwake::server {

// A subcommand fails by throwing: InputError exits with 2, and anything else with 1.
void add_serve(CLI::App& program);
void add_admin(CLI::App& program);
void add_query(CLI::App& program);
void add_swarm(CLI::App& program);
void add_soak(CLI::App& program);
void add_route(CLI::App& program);
void add_replay(CLI::App& program);
void add_check(CLI::App& program);

/// A subcommand whose help ends with an example.
CLI::App& add_command(CLI::App& program, const std::string& name, const std::string& summary,
                      const std::string& example);

// Options that several subcommands have.
CLI::Option* add_team_size(CLI::App& command, int& team_size);
CLI::Option* add_level(CLI::App& command, const std::string& flag, Level& level, const std::string& summary);
CLI::Option* add_seed(CLI::App& command, std::optional<std::uint64_t>& seed, const std::string& summary);
CLI::Option* add_data(CLI::App& command, std::filesystem::path& folder);
void add_map(CLI::App& command, std::filesystem::path& file, int& cells);

}  // namespace ironwake::server
