#include <fmt/format.h>
#include <unistd.h>

#include "server/cli/serve.hpp"
#include "server/ops/admin_socket.hpp"
#include "server/ops/json.hpp"
#include "shared/files/files.hpp"

namespace ironwake::server {
namespace {

constexpr std::array<std::string_view, 3> locating_keys{"state_dir", "port", "admin_socket"};

/// The state folder of the systemd unit.
constexpr const char* service_state_dir = "/var/lib/ironwake-server";

struct AdminOptions {
  std::optional<std::string> subject;
  std::string kind;  ///< The flag that gave the subject, if one did.
  std::optional<std::string> reason;
  std::optional<std::string> span;
  bool json = false;
};

std::vector<std::string> sockets_in(const std::filesystem::path& folder) {
  std::vector<std::string> found;
  std::error_code unreadable;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(folder, unreadable)) {
    if (path.extension() == ".sock" && admin_is_listening(path)) found.push_back(path);
  }
  std::ranges::sort(found);
  return found;
}

/// Whether the service is running, or may be, in a folder that is closed to this user.
bool service_may_run() {
  return access(service_state_dir, R_OK) == 0 ? !sockets_in(service_state_dir).empty() : errno == EACCES;
}

/// With no port given, it is the server on the default port, or else the only one that is running.
std::filesystem::path find_socket(const ConfigSources& sources) {
  ServerConfig config = peek_config(sources, locating_keys);
  if (!config.admin_socket.empty()) return config.admin_socket;
  if (!config.given.contains("state_dir") && sockets_in(config.state_dir).empty() && service_may_run())
    config.state_dir = service_state_dir;
  require_state_dir(config);
  std::filesystem::path named = admin_socket_path(config, config.port);
  if (config.given.contains("port") || admin_is_listening(named)) return named;
  const std::vector<std::string> running = sockets_in(config.state_dir);
  if (running.size() > 1)
    throw InputError(
        fmt::format("several servers are running; choose one with --port: {}", fmt::join(running, ", ")));
  return running.empty() ? named : std::filesystem::path(running[0]);
}

std::string cell(const Json& value) {
  if (value.is_boolean()) return value ? "yes" : "no";
  return value.is_string() ? value.get<std::string>() : value.dump();
}

void print_columns(const std::vector<std::vector<std::string>>& lines) {
  std::vector<std::size_t> widths(lines.at(0).size());
  for (const std::vector<std::string>& line : lines) {
    for (std::size_t at = 0; at + 1 < line.size(); ++at)
      widths[at] = std::max(widths[at], line[at].size() + 2);
  }
  for (const std::vector<std::string>& line : lines) {
    for (std::size_t at = 0; at < line.size(); ++at) fmt::print("{:{}}", line[at], widths[at]);
    fmt::print("\n");
  }
}

void print_fields(const Json& fields) {
  if (fields.contains("done")) return fmt::print("{}\n", cell(fields["done"]));
  std::vector<std::vector<std::string>> lines;
  for (const auto& field : fields.items()) lines.push_back({field.key(), cell(field.value())});
  print_columns(lines);
}

void print_rows(const Json& rows) {
  if (rows.empty()) return fmt::print("None\n");
  std::vector<std::vector<std::string>> lines(1);
  for (const auto& field : rows[0].items()) lines[0].push_back(field.key());
  for (const Json& row : rows) std::ranges::transform(row, std::back_inserter(lines.emplace_back()), cell);
  print_columns(lines);
}

std::string chosen_action(const CLI::App& command) {
  const std::vector<std::string> strays = command.remaining();
  if (!command.get_subcommands().empty()) return command.get_subcommands()[0]->get_name();
  std::vector<std::string_view> names;
  for (const CLI::App* action : command.get_subcommands({})) names.emplace_back(action->get_name());
  if (strays.empty()) throw InputError(fmt::format("admin needs a command: {}", fmt::join(names, ", ")));
  throw InputError(unknown_word("command", strays[0], names));
}

/// The words after the subject's first are left over. As a list, CLI11 would take the brackets off "[Navy]".
std::string whole_subject(const CLI::App& command, const AdminOptions& options) {
  std::string subject = options.subject.value_or("");
  for (const std::string& word : command.remaining()) {
    if (word == "--") continue;
    if (!options.subject || word.starts_with("--")) throw CLI::ExtrasError(command.remaining());
    subject += ' ' + word;
  }
  return subject;
}

/// Lets the subject be given bare, or after a flag that says what kind it is.
void add_subject(CLI::App& action, AdminOptions& options, const char* help,
                 const std::vector<std::string>& kinds) {
  const auto keep_as = [&options](const std::string& kind) {
    return [&options, kind](const std::string& text) {
      if (options.subject)
        throw InputError("give one player or address, and put a name of several words in quotes");
      options.subject = text;
      options.kind = kind;
    };
  };
  action.add_option_function<std::string>("who", keep_as(""), help);
  for (const std::string& kind : kinds)
    action.add_option_function<std::string>("--" + kind, keep_as(kind), "Take this only as the " + kind);
  action.callback([&options] {
    if (!options.subject) throw CLI::RequiredError("A player");
  });
}

void admin(const CLI::App& command, const AdminOptions& options, const ConfigSources& sources) {
  const std::string action = chosen_action(command);
  const std::string subject = whole_subject(command, options);
  Json request{{"command", action}, {"subject", subject}, {"kind", options.kind}};
  if (options.reason) request["reason"] = *options.reason;
  if (options.span) request["for"] = *options.span;
  const Json answer = Json::parse(ask_admin(find_socket(sources), json_line(request)));
  if (answer.value("bad_input", false)) throw InputError(cell(answer["error"]));
  if (answer.contains("error")) throw std::runtime_error(cell(answer["error"]));
  const bool listing = answer.contains("rows");
  if (!options.json) return listing ? print_rows(answer["rows"]) : print_fields(answer.at("fields"));
  for (const Json& row : listing ? answer["rows"] : Json::array({answer.at("fields")}))
    fmt::print("{}", json_line(row));
}

}  // namespace

void add_admin(CLI::App& program) {
  const auto options = std::make_shared<AdminOptions>();
  CLI::App& command =
      add_command(program, "admin", "Inspect and control a server that runs on this machine", "status");
  command.require_subcommand(0, 1)->allow_extras();
  const auto sources = add_config_flags(command, locating_keys);
  command.add_flag("--json", options->json, "Print JSON");
  command.callback([&command, options, sources] { admin(command, *options, sources()); });

  const auto add = [&](const std::string& name, const std::string& summary, const std::string& example = "") {
    CLI::App& action = add_command(command, name, summary, "");
    action.allow_extras(false)->footer(fmt::format("Example:\n  ironwake-server admin {} {}", name, example));
    action.fallthrough();
    return &action;
  };
  const auto phrase = [&](CLI::App* action, const char* name, const char* help) {
    action->add_option(name, options->subject, help)->required()->default_str("");
    return action;
  };
  const auto reason = [&](CLI::App* action) {
    action->add_option("--reason", options->reason, "What the player is told")->default_str("");
    return action;
  };
  const auto span = [&](CLI::App* action, const char* flag, const char* help) {
    action->add_option(flag, options->span, help)->type_name("TIME")->default_str("");
  };
  add("status", "The server's name, key and load");
  add("health", "Fail if a thread that players need has stalled");
  add("matches", "List the matches");
  add("players", "List the players, with their ids and addresses");
  add("recent", "List the players who have left lately, and can still be banned");
  CLI::App* kick = add("kick", "Remove a player, who may join again", "12 --reason \"Mind your words\"");
  add_subject(*reason(kick), *options, "An id or a name", {"id", "name"});
  CLI::App* ban =
      add("ban", "Remove the players at an address or range, and keep them out", "203.0.113.0/24 --for 7d");
  add_subject(*reason(ban), *options,
              "ADDRESS, ADDRESS/BITS, or the id or name of a present or recent player",
              {"id", "name", "address"});
  span(ban, "--for", "Such as 30m, 12h or 7d; the default is for ever");
  phrase(add("unban", "Lift a ban", "203.0.113.0/24"), "address", "ADDRESS or ADDRESS/BITS");
  add("bans", "List the bans");
  phrase(add("say", "Send a line of chat to every player", "Restarting at noon"), "text", "What to say");
  span(add("drain", "Take no new players, and stop when the matches end", "--within 20m"), "--within",
       "Stop by then at the latest; the default is drain_s, if that is set");
  add("reload", "Read the config file and the bans again");
}

}  // namespace ironwake::server
