#include "server/ops/admin_commands.hpp"

#include <spdlog/spdlog.h>

#include "server/ops/json.hpp"
#include "server/ops/subject.hpp"
#include "shared/core/plain_text.hpp"
#include "shared/core/version.hpp"
#include "shared/files/files.hpp"

namespace ironwake::server {
namespace {

struct Command {
  Subject subject;
  std::string reason;
  std::optional<std::chrono::seconds> span;
};

Json done(const std::string& what) { return {{"fields", {{"done", what}}}}; }

Json logged(const std::string& what) {
  spdlog::info("Admin: {}", what);
  return done(what);
}

Json status(const AdminContext& admin, const Command&) {
  const ServerMetrics& metrics = *admin.server->metrics();
  const Occupancy occupancy = metrics.occupancy();
  const char* state = occupancy.draining ? "draining" : "serving";
  return {{"fields",
           {{"name", admin.config->name},
            {"version", version()},
            {"state", metrics.is_stalled(Clock::now()) ? "stalled" : state},
            {"port", admin.server->port()},
            {"key", admin.server->key()},
            {"password", !admin.config->password.empty()},
            {"uptime_s", (Clock::now() - admin.started) / std::chrono::seconds(1)},
            {"matches", occupancy.matches},
            {"players", metrics.connected.load()},
            {"watchers", occupancy.watchers},
            {"free_places", occupancy.free_places()}}}};
}

Json health(const AdminContext& admin, const Command&) {
  if (admin.server->metrics()->is_stalled(Clock::now()))
    throw std::runtime_error("a thread that players need has stalled");
  return done("healthy");
}

Json matches(const AdminContext& admin, const Command&) {
  Json rows = Json::array();
  for (const MatchEntry& match : admin.server->listing().matches) {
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

Json players(const AdminContext& admin, const Command&) {
  Json rows = Json::array();
  for (const PlayerEntry& player : admin.server->listing().players) {
    rows.push_back({{"id", player.id},
                    {"match", player.match},
                    {"side", player.side},
                    {"connected", player.connected},
                    {"address", player.address},
                    {"name", player.name}});
  }
  return {{"rows", rows}};
}

Json recent(const AdminContext& admin, const Command&) {
  Json rows = Json::array();
  for (const PlayerEntry& player : admin.server->listing().recent) {
    rows.push_back({{"id", player.id},
                    {"match", player.match},
                    {"left", until_text(player.left)},
                    {"address", player.address},
                    {"name", player.name}});
  }
  return {{"rows", rows}};
}

Json kick(const AdminContext& admin, const Command& command) {
  const PlayerEntry player = player_to_kick(admin.server->listing(), command.subject);
  admin.server->kick(player.id, command.reason);
  return logged(fmt::format("Kicked {:?} (id {}) from {}", player.name, player.id, player.address));
}

Json bans(const AdminContext& admin, const Command&) {
  Json rows = Json::array();
  for (const Ban& ban : admin.bans->list())
    rows.push_back({{"range", ban.range.text()}, {"until", until_text(ban.until)}, {"reason", ban.reason}});
  return {{"rows", rows}};
}

/// A change that was not saved is in force, but the command fails, so that a script notices.
Json report_edit(const std::string& what, const BanStore::Result& result) {
  if (result.save_fault.empty()) return logged(what);
  const std::string words = fmt::format("{}. This is not saved, so it holds only until this server stops. {}",
                                        what, result.save_fault);
  spdlog::warn("Admin: {}", words);
  throw std::runtime_error(words);
}

std::string length_of(const Ban& ban) { return (ban.until ? "until " : "") + until_text(ban.until); }

Json ban(const AdminContext& admin, const Command& command) {
  Ban added{range_to_ban([&] { return admin.server->listing(); }, command.subject),
            command.span ? std::optional(date_now() + *command.span) : std::nullopt, command.reason};
  std::string replaced;
  const BanStore::Result result = admin.bans->edit([&](const BanList& list) {
    if (const Ban* old = longest_ban_on(list, added.range)) {
      if (old->end() > added.end()) {
        throw InputError(fmt::format(
            "{0} is already banned {1}, and stays so. To shorten that, first run `admin unban {0}`",
            added.range.text(), length_of(*old)));
      }
      if (added.reason.empty()) added.reason = old->reason;
      replaced = fmt::format(" (it was banned {})", length_of(*old));
    }
    return BanEdit{added.range, added};
  });
  return report_edit(fmt::format("Banned {} {}{}; players removed: {}", added.range.text(), length_of(added),
                                 replaced, result.removed_players),
                     result);
}

Json unban(const AdminContext& admin, const Command& command) {
  AddressRange range(command.subject.text);
  std::string wider;
  const BanStore::Result result = admin.bans->edit([&](const BanList& list) {
    if (longest_ban_on(list, range) == nullptr) range = AddressRange::of_household(command.subject.text);
    for (const Ban& other : list) {
      if (other.range != range && other.range.holds(range))
        wider = "; it lies within the ban on " + other.range.text();
    }
    if (longest_ban_on(list, range) == nullptr)
      throw InputError(fmt::format("there is no ban on {}{}", range.text(), wider));
    return BanEdit{range};
  });
  return report_edit(fmt::format("Lifted the ban on {}{}", range.text(), wider), result);
}

Json say(const AdminContext& admin, const Command& command) {
  const std::string text = checked_line(command.subject.text);
  if (text.empty()) throw InputError("there is nothing to say");
  admin.server->say(text);
  return logged(fmt::format("Said {:?}", text));
}

Json drain(const AdminContext& admin, const Command& command) { return done(admin.drain(command.span)); }
Json reload(const AdminContext& admin, const Command&) { return done(admin.reload()); }

Json obey(const AdminContext& admin, const Json& request) {
  static const std::map<std::string, Json (*)(const AdminContext&, const Command&)> commands{
      {"status", status}, {"health", health}, {"matches", matches}, {"players", players},
      {"kick", kick},     {"bans", bans},     {"ban", ban},         {"unban", unban},
      {"say", say},       {"recent", recent}, {"drain", drain},     {"reload", reload}};
  const auto found = commands.find(request.at("command"));
  if (found == commands.end()) throw InputError("the running server does not know that command");
  Command command{{request.value("subject", ""), request.value("kind", "")},
                  checked_line(request.value("reason", ""))};
  if (request.contains("for")) command.span = parse_span(request["for"].get<std::string>());
  return found->second(admin, command);
}

}  // namespace

std::string answer_admin(const AdminContext& admin, std::string_view request) {
  try {
    return json_line(obey(admin, Json::parse(request)));
  } catch (const std::exception& error) {
    return json_line(
        {{"error", error.what()}, {"bad_input", dynamic_cast<const InputError*>(&error) != nullptr}});
  }
}

BanCheck ban_check_for(BanList bans) {
  return
      [list = std::move(bans)](const std::string& address) { return ban_notice(list, address, date_now()); };
}

}  // namespace ironwake::server
