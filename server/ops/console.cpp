#include "server/ops/console.hpp"

#include <spdlog/spdlog.h>

#include "server/ops/json.hpp"
#include "shared/core/input.hpp"
#include "shared/core/names.hpp"
#include "shared/core/version.hpp"

namespace ironwake {
namespace {

struct Command {
  std::string subject;
  std::string reason;
  std::optional<std::chrono::seconds> span;
};

Json done(const std::string& what) { return {{"fields", {{"done", what}}}}; }

Json logged(const std::string& what) {
  spdlog::info("Admin: {}", what);
  return done(what);
}

Json status(const Console& console, const Command&) {
  const Vitals& vitals = *console.server->vitals();
  const Occupancy occupancy = vitals.occupancy();
  const char* state = occupancy.draining ? "draining" : "serving";
  return {{"fields",
           {{"name", console.config->name},
            {"version", version()},
            {"state", vitals.is_stalled(Clock::now()) ? "stalled" : state},
            {"port", console.server->port()},
            {"key", console.server->key()},
            {"password", !console.config->password.empty()},
            {"uptime_s", (Clock::now() - console.started) / std::chrono::seconds(1)},
            {"matches", occupancy.matches},
            {"players", vitals.connected.load()},
            {"watchers", occupancy.watchers},
            {"free_places", occupancy.free_places()}}}};
}

Json health(const Console& console, const Command&) {
  if (console.server->vitals()->is_stalled(Clock::now())) throw std::runtime_error("ticks have stalled");
  return done("healthy");
}

Json matches(const Console& console, const Command&) {
  Json rows = Json::array();
  for (const MatchEntry& match : console.server->census().matches) {
    rows.push_back({{"match", match.id},
                    {"mode", match.mode},
                    {"map", match.map},
                    {"played_s", match.tick / ticks_per_second},
                    {"over", match.over},
                    {"players", match.commanders},
                    {"watchers", match.watchers}});
  }
  return {{"rows", rows}};
}

Json players(const Console& console, const Command&) {
  Json rows = Json::array();
  for (const PlayerEntry& player : console.server->census().players) {
    rows.push_back({{"id", player.id},
                    {"match", player.match},
                    {"side", player.side},
                    {"connected", player.connected},
                    {"address", player.address},
                    {"name", player.name}});
  }
  return {{"rows", rows}};
}

/// An id wins over a name, so that nobody can shield another player by taking their number as a name.
PlayerEntry find_player(const std::vector<PlayerEntry>& all, std::string_view wanted) {
  const bool is_id = wanted.find_first_not_of("0123456789") == std::string_view::npos;
  const std::string name = fold_case(plain_text(wanted, max_chat_letters));
  std::vector<PlayerEntry> found;
  std::ranges::copy_if(all, std::back_inserter(found), [&](const PlayerEntry& player) {
    return is_id ? std::to_string(player.id) == wanted : fold_case(player.name) == name;
  });
  if (found.size() == 1) return found[0];
  throw InputError(found.empty()
                       ? fmt::format("no player has the {} {:?}", is_id ? "id" : "name", wanted)
                       : fmt::format("{} players are called {:?}; give an id", found.size(), wanted));
}

Json kick(const Console& console, const Command& command) {
  const PlayerEntry player = find_player(console.server->census().players, command.subject);
  console.server->kick(player.id, "You were removed from this server" +
                                      (command.reason.empty() ? "." : ": " + command.reason));
  return logged(fmt::format("Kicked {:?}, from {}", player.name, player.address));
}

Json bans(const Console& console, const Command&) {
  Json rows = Json::array();
  for (const Ban& ban : read_bans(console.config->ban_file, date_now()))
    rows.push_back({{"range", ban.range.text()}, {"until", until_text(ban.until)}, {"reason", ban.reason}});
  return {{"rows", rows}};
}

/// Returns how many players that removed.
std::size_t alter_bans(const Console& console, const std::function<void(BanList&)>& change) {
  return console.server->bar(bar_for(change_bans(console.config->ban_file, date_now(), change)));
}

/// An address or a range, or else a player's: for IPv6 their /64, within which they can move at will.
AddressRange range_to_ban(const Console& console, const std::string& subject) {
  if (subject.find_first_of(".:/") != std::string::npos) return AddressRange(subject);
  const std::string address = find_player(console.server->census().players, subject).address;
  return AddressRange(address.find(':') == std::string::npos ? address
                                                             : address.substr(0, address.find('%')) + "/64");
}

Json ban(const Console& console, const Command& command) {
  const Date now = date_now();
  const Ban added{range_to_ban(console, command.subject),
                  command.span ? std::optional(now + *command.span) : std::nullopt, command.reason};
  const std::size_t removed = alter_bans(console, [&](BanList& list) {
    std::erase_if(list, [&](const Ban& old) { return old.range == added.range; });
    list.push_back(added);
  });
  return logged(fmt::format("Banned {} {}{}; players removed: {}", added.range.text(),
                            added.until ? "until " : "", until_text(added.until), removed));
}

Json unban(const Console& console, const Command& command) {
  const AddressRange range(command.subject);
  std::string wider;
  alter_bans(console, [&](BanList& list) {
    for (const Ban& other : list) {
      if (other.range != range && other.range.holds(range))
        wider = "; it lies within the ban on " + other.range.text();
    }
    if (std::erase_if(list, [&](const Ban& old) { return old.range == range; }) == 0)
      throw InputError(fmt::format("there is no ban on {}{}", range.text(), wider));
  });
  return logged(fmt::format("Lifted the ban on {}{}", range.text(), wider));
}

Json say(const Console& console, const Command& command) {
  const std::string text = checked_line(command.subject);
  if (text.empty()) throw InputError("there is nothing to say");
  console.server->say(text);
  return logged(fmt::format("Said {:?}", text));
}

Json drain(const Console& console, const Command& command) { return done(console.drain(command.span)); }
Json reload(const Console& console, const Command&) { return done(console.reload()); }

Json obey(const Console& console, const Json& request) {
  static const std::map<std::string, Json (*)(const Console&, const Command&)> commands{
      {"status", status}, {"health", health}, {"matches", matches}, {"players", players},
      {"kick", kick},     {"bans", bans},     {"ban", ban},         {"unban", unban},
      {"say", say},       {"drain", drain},   {"reload", reload}};
  const auto found = commands.find(request.at("command"));
  if (found == commands.end()) throw InputError("the running server does not know that command");
  Command command{request.value("subject", ""), checked_line(request.value("reason", ""))};
  if (request.contains("for")) command.span = parse_span(request["for"].get<std::string>());
  return found->second(console, command);
}

}  // namespace

std::string answer_admin(const Console& console, std::string_view request) {
  try {
    return json_line(obey(console, Json::parse(request)));
  } catch (const std::exception& error) {
    return json_line(
        {{"error", error.what()}, {"bad_input", dynamic_cast<const InputError*>(&error) != nullptr}});
  }
}

AddressBar bar_for(BanList bans) {
  return
      [list = std::move(bans)](const std::string& address) { return ban_notice(list, address, date_now()); };
}

}  // namespace ironwake
