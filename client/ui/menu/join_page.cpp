// The server browser, and the fields with which a server is joined or watched.
#include <fmt/core.h>

#include "client/online/server_browser.hpp"
#include "client/ui/menu/menu.hpp"
#include "shared/core/plain_text.hpp"
#include "shared/files/files.hpp"
#include "shared/protocol/protocol.hpp"

namespace ironwake::client::ui {
namespace {

constexpr std::string_view empty_star = "\uf006";
constexpr std::string_view dice = "\uf074";
constexpr float join_width = 820;
constexpr float server_height = 42;
constexpr float join_other_rows = 350;
constexpr float tallest_server_list = 400;
constexpr float join_label_width = 90;
constexpr float right_width = 220;
constexpr std::size_t longest_address = 260;

struct ServerColumns {
  explicit ServerColumns(Box box)
      : star(box.cut_left(server_height)),
        hide(box.cut_right(control_height + margin)),
        ping(box.cut_right(70)),
        players(box.cut_right(70)),
        mode(box.cut_right(200)),
        name(box) {}

  Box star;
  Box hide;
  Box ping;
  Box players;
  Box mode;
  Box name;
};

std::optional<Address> typed_address(const UiContext& context) {
  try {
    return canonical(parse_address(context.preferences.last_server));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool speaks_our_protocol(const ServerStatus& status) { return status.protocol == protocol_version; }

void star_button(ServerBrowser& browser, Box box, const Address& address, bool favourite) {
  const Face face = button_face("star", box, Look::quiet);
  tooltip(favourite ? "Take out of the favourites" : "Add to the favourites", {}, {});
  text(box.centre(), favourite ? icon::objective : empty_star, Font::icon, favourite ? ink::brass : face.ink,
       anchor::centre);
  if (face.clicked) browser.set_favourite(address, !favourite);
}

void describe_name(Box box, const ServerRow& entry) {
  const std::string address = to_string(entry.server.address);
  box = box.inset(3);
  Box head = box.cut_top(size_of(Font::bold) + 3);
  const Box lock = head.cut_right(control_height);
  const float width = text(head, entry.server.name.empty() ? address : entry.server.name, Font::bold,
                           entry.status && speaks_our_protocol(*entry.status) ? ink::text : ink::muted);
  if (entry.status && entry.status->has_password)
    text({head.min.x + width + 8, lock.centre().y}, icon::lock, Font::icon, ink::brass, anchor::left);
  const std::string_view whence =
      entry.on_lan ? " · on your network" : (entry.server.favourite ? "" : " · recent");
  text(box, fmt::format("{}{}", address, whence), Font::small, ink::muted);
}

void describe_status(const ServerColumns& at, const ServerRow& entry,
                     std::span<const MissionHeading> missions) {
  constexpr double slow_ms = 150;
  if (!entry.status) {
    text(at.mode, entry.failure.empty() ? "Asking…" : "No answer", Font::body, ink::muted);
    return;
  }
  const ServerStatus& status = *entry.status;
  if (speaks_our_protocol(status)) {
    text(at.mode, mode_text(status.mode, status.mission, static_cast<int>(status.team_size), missions),
         Font::body, ink::text);
  } else {
    text(at.mode, fmt::format("Other version: {}", status.version), Font::body, ink::danger);
  }
  const double ping_ms = std::ceil(to_seconds(status.round_trip) * 1000);
  text(at.players, std::to_string(status.players), Font::body, ink::text, anchor::right);
  text(at.ping, fmt::format("{:.0f} ms", ping_ms), Font::body, ping_ms < slow_ms ? ink::good : ink::brass,
       anchor::right);
}

void server_row(UiContext& context, ServerBrowser& browser, const ServerRow& entry, bool chosen,
                std::span<const MissionHeading> missions) {
  const Box box = row(server_height);
  const ServerColumns at(box);
  const Touch mouse = touch("server", {at.name.min, at.ping.max});
  if (!entry.status && !entry.failure.empty()) tooltip("No answer", {}, capitalised(entry.failure) + ".");
  if (mouse.clicked) context.preferences.last_server = to_string(entry.server.address);
  fill(box, chosen || mouse.hovered ? ink::control : ink::well);
  if (chosen) stroke(box, ink::brass);
  star_button(browser, at.star.inset(5), entry.server.address, entry.server.favourite);
  describe_name(at.name, entry);
  describe_status(at, entry, missions);
  if (entry.on_lan || entry.server.favourite) return;
  if (icon_button("hide", at.hide.inset(5), icon::close, Look::quiet)) browser.hide(entry.server.address);
  tooltip("Take off the list", {}, "Its key is still remembered.");
}

void server_list(UiContext& context, ServerBrowser& browser, std::span<const ServerRow> rows,
                 std::span<const MissionHeading> missions) {
  const ServerColumns head(row(size_of(Font::small)));
  text(head.name.inset(3), "Server", Font::small, ink::muted);
  text(head.mode, "Mode", Font::small, ink::muted);
  text(head.players, "Players", Font::small, ink::muted, anchor::right);
  text(head.ping, "Ping", Font::small, ink::muted, anchor::right);

  const float height = std::min(tallest_server_list, screen_box().height() - join_other_rows);
  const Scroller list("servers", height);
  if (!browser.fault().empty()) paragraph(browser.fault(), ink::danger, Font::small);
  const std::optional<Address> typed = typed_address(context);
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const Numbered number(at);
    server_row(context, browser, rows[at], typed == rows[at].server.address, missions);
  }
  if (!rows.empty()) return;
  const Point middle = row(height / 2).point(anchor::bottom);
  text(middle, "Looking for servers on your network…", Font::body,
       faded(ink::text, mix(0.6F, 1, context.beat())), anchor::bottom);
  text(middle + Point(0, size_of(Font::body)), "Those that you join by address are listed here too.",
       Font::small, ink::muted, anchor::centre);
}

/// Labels the next row, and returns the place for a field and the place beside it.
std::pair<Box, Box> split_row(std::string_view label) {
  Box box = row();
  text(box.cut_left(join_label_width, margin), label, Font::body, ink::muted);
  const Box right = box.cut_right(right_width, margin);
  return {box, right};
}

/// Returns whether Enter was pressed in one.
bool fields(UiContext& context, ServerBrowser& browser) {
  Preferences& chosen = context.preferences;
  auto [address_box, favourite_box] = split_row("Address");
  focus_next_field();
  bool entered = text_field("address", address_box, chosen.last_server,
                            "A name, or an IPv4 or IPv6 address, with :PORT if it is not 7777",
                            longest_address, Typing::afresh);
  const std::optional<Address> address = typed_address(context);
  const bool can_add = address && !browser.is_favourite(*address);
  if (button(favourite_box, icon::objective, "Add to favourites", can_add ? Look::plain : Look::disabled))
    browser.set_favourite(*address, true);

  const auto [code_box, dice_box] = split_row("Room code");
  entered |= text_field("code", code_box, context.room_code,
                        "Friends who type the same words share a match and a side", max_room_code_letters);
  if (button(dice_box, dice, "Make one up")) context.room_code = make_up_room_code();

  const auto [name_box, side_box] = split_row("Your name");
  entered |= name_field(context, name_box);
  constexpr std::array<std::string_view, side_names.size()> sides{"any side", side_names[1], side_names[2]};
  choose("side", side_box, sides, chosen.side);
  return entered;
}

}  // namespace

void join_page(UiContext& context, ServerBrowser& browser, std::span<const MissionHeading> missions) {
  constexpr Point view_size{140, control_height};
  const Dialog dialog("join", join_width);
  context.title(icon::globe, "Join a server");
  const std::vector<ServerRow> rows = browser.rows();
  server_list(context, browser, rows, missions);
  const bool entered = fields(context, browser);

  const std::optional<Address> typed = typed_address(context);
  const auto chosen =
      std::ranges::find_if(rows, [&](const ServerRow& one) { return typed == one.server.address; });
  const bool blank = words(context.preferences.last_server).empty();
  Box foot = row(control_height + margin);
  if (button(foot.cut_right(right_width, margin), icon::play, "Join", blank ? Look::disabled : Look::lit) ||
      (entered && !blank))
    context.command = AppCommand::join;
  if (blank) return;
  const ServerStatus* status = chosen != rows.end() && chosen->status ? &*chosen->status : nullptr;
  if (status != nullptr && !status->can_be_watched) {
    text(foot, "This server does not allow watching.", Font::body, ink::muted);
    return;
  }
  text(foot.cut_left(join_label_width, margin), "Or watch", Font::body, ink::muted);
  const auto view = [&](const char* label, std::optional<Team> side, std::string_view hint) {
    if (button(Box::around(foot.cut_left(view_size.x, margin / 2).centre(), view_size), icon::watch, label)) {
      context.watched_side = side;
      context.command = AppCommand::watch_server;
    }
    tooltip(label, {}, hint);
  };
  view("Everything", std::nullopt, "Both fleets, shown late so that watching cannot help either.");
  view("Blue's view", Team::blue, "Live, and only what blue can see.");
  if (status == nullptr || status->mission.empty())
    view("Red's view", Team::red, "Live, and only what red can see.");
}

}  // namespace ironwake::client::ui
