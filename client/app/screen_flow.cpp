#include "client/app/screen_flow.hpp"

#include <utility>

#include <fmt/core.h>

#include "client/app/launcher.hpp"
#include "client/app/warning.hpp"
#include "client/platform/storage.hpp"
#include "client/ui/menu/menu.hpp"
#include "shared/files/files.hpp"
#include "shared/rules/data_folder.hpp"

namespace ironwake::client {
namespace {

using ui::AppCommand;
using ui::Page;

constexpr float backdrop_loudness = 0.4F;

}  // namespace

ScreenFlow::ScreenFlow(const LaunchOptions& options, ui::UiContext& context)
    : options_(options),
      context_(context),
      rules_(load_rules(options.data_dir)),
      replay_(options.replay.empty() ? nullptr : std::make_unique<ReplayMatch>(options.replay)),
      book_(inside(config_folder(), "servers.toml")),
      identity_(inside(state_folder(), "players")) {
  context_.given_name = options.name;
  context_.room_code = options.room_code;
  read_missions();
}

void ScreenFlow::read_missions() {
  try {
    missions_ = list_missions(data_in_use(options_));
  } catch (const InputError& error) {
    complain("A mission could not be read", error.what());
    missions_ = list_missions({});
  }
}

bool ScreenFlow::begin() {
  const std::optional<AppCommand> command = first_command(options_);
  if (command && !replay_) execute(*command);
  options_.server.reset();
  options_.side.reset();
  options_.mission.reset();
  options_.head_start_s = 0;
  return command.has_value();
}

void ScreenFlow::complain(std::string title, std::string detail) {
  fmt::print(stderr, "ironwake: {}\n", detail);
  context_.problem = {std::move(title), std::move(detail)};
}

MatchSource* ScreenFlow::source() { return replay_ ? static_cast<MatchSource*>(replay_.get()) : live_.get(); }

void ScreenFlow::wait_until(Time deadline) {
  // Questions go out just before the wait, so that the drawing of a frame is no part of a ping.
  if (browser_) browser_->refresh(Clock::now());
  network_->run_until(deadline);
  waited_ = true;
}

void ScreenFlow::execute(AppCommand command) {
  switch (command) {
    case AppCommand::quit: quitting_ = true; break;
    case AppCommand::leave:
      if (join_flow_) join_flow_->leave();
      leave();
      break;
    case AppCommand::edit_trees: open_editor(); break;
    case AppCommand::forget_match: identity_.leave(); break;
    default:
      asked = Clock::now();
      try {
        start(command);
      } catch (const std::runtime_error& error) {
        const bool remote = command == AppCommand::join || command == AppCommand::watch_server;
        const char* local =
            command == AppCommand::replay ? "The replay cannot be played" : "The match could not start";
        complain(remote ? "That is not an address" : local, error.what());
      }
  }
}

void ScreenFlow::start(AppCommand command) {
  if (command == AppCommand::replay) {
    replay_ = std::make_unique<ReplayMatch>(context_.replay_file);
  } else if (command == AppCommand::join || command == AppCommand::watch_server) {
    begin_joining(options_.server ? *options_.server : parse_address(context_.preferences.last_server),
                  joining_for(command, context_, options_));
  } else if (command == AppCommand::rejoin) {
    context_.room_code = identity_.unfinished()->room_code;
    begin_joining(identity_.unfinished()->address, joining_for(AppCommand::join, context_, options_));
  } else if (command == AppCommand::change_view) {
    join_flow_->joining.side = context_.watched_side;
    call();
  } else if (command == AppCommand::accept) {
    join_flow_->accept();
    call();
  } else {
    if (command == AppCommand::mission) context_.preferences.patrol.offer_tutorial = false;
    // A host who goes on to the next mission needs the same port, even if that was any free one.
    const auto port =
        live_ && live_->memory.invitation ? std::optional(live_->memory.invitation->port) : std::nullopt;
    live_.reset();
    live_ = launch(*network_, command, context_, options_, port);
  }
}

void ScreenFlow::begin_joining(const Address& server, const JoinOptions& joining) {
  if (join_flow_.emplace(book_, identity_, server, joining).prompt) {
    fmt::print(stderr, "ironwake: {}\n", join_flow_->prompt->reason);
  } else {
    call();
  }
}

void ScreenFlow::call() {
  live_.reset();
  live_ = std::make_unique<LiveMatch>(*network_, join_flow_->address, join_flow_->joining,
                                      join_flow_->credentials());
}

void ScreenFlow::leave() {
  if (live_ && live_->joined())
    context_.page =
        live_->session().match_info()->mission.empty() || join_flow_ ? Page::none : Page::missions;
  if (replay_) context_.page = Page::replays;
  live_.reset();
  replay_.reset();
  join_flow_.reset();
  editor_.reset();
}

/// Also gives an editor that is already open a new match.
void ScreenFlow::open_editor() {
  if (!editor_) editor_.emplace(tree_folder(options_), bots_vocabulary());
  editor_->forget_match();
  // The battle behind the menu is already under way.
  live_ = backdrop_ ? std::move(backdrop_) : launch_backdrop(options_);
  live_->loudness = 1;
}

void ScreenFlow::close_window() {
  if (editor_) {
    editor_->quit(context_);
  } else {
    quitting_ = true;
  }
}

void ScreenFlow::finish() {
  // A signal leaves no time to ask about unsaved trees.
  if (editor_ && !quitting_) editor_->documents().rescue();
}

void ScreenFlow::update(Time now, float elapsed_s) {
  if (!waited_) wait_until(Time{});
  waited_ = false;
  if (live_) live_->poll(now);
  if (backdrop_) backdrop_->poll(now);
  if (MatchSource* played = source()) played->listen(elapsed_s);
  if (join_flow_ && live_) update_join_flow(now);
  if (join_flow_ && join_flow_->reconnect_wait) update_reconnect_wait(now);
  if (live_) update_live_match();
  if (replay_ && !replay_->failure().empty()) {
    complain("The replay cannot go on", replay_->failure());
    leave();
  }
  if (MatchSource* played = source();
      played != nullptr && played->match_context() != nullptr && asked && !editor_) {
    backdrop_.reset();
    context_.page = played->memory.invitation ? Page::host : Page::none;
  }
  update_backdrop(elapsed_s);
}

void ScreenFlow::update_join_flow(Time now) {
  join_flow_->follow(live_->connection(), now);
  if (!join_flow_->fault.empty())
    warn(context_, "This visit could not be remembered", std::exchange(join_flow_->fault, {}));
  if (!join_flow_->prompt) return;
  fmt::print(stderr, "ironwake: {}\n", join_flow_->prompt->reason);
  if (live_->joined()) context_.page = Page::none;
  live_.reset();
}

void ScreenFlow::update_reconnect_wait(Time now) {
  if (live_ && !live_->failure().empty()) live_.reset();
  if (now >= join_flow_->reconnect_wait->ends) {
    complain("The match has ended", fmt::format("The server at {} has shut down, and has not come back.",
                                                to_string(join_flow_->address)));
    leave();
    context_.page = Page::none;
  } else if (!live_ && now >= join_flow_->reconnect_wait->next_call) {
    asked = now;
    call();
    live_->memory.talk.hear(Chat{"You were cut off, and have joined the server again."});
  }
}

void ScreenFlow::note_won(const std::string& mission) {
  context_.preferences.patrol.win(mission);
  const auto won = std::ranges::find(missions_, mission, &MissionHeading::id);
  if (!join_flow_ && missions_.end() - won > 1) live_->memory.next_mission = std::next(won)->id;
}

void ScreenFlow::update_live_match() {
  const ClientSession& session = live_->session();
  const std::optional<Outcome>& outcome = session.outcome();
  if (outcome && outcome->winner == Team::blue && session.match_info()->seat &&
      !session.match_info()->mission.empty())
    note_won(session.match_info()->mission);
  if (const std::string failure = live_->failure(); editor_) {
    if (outcome || !failure.empty()) open_editor();
  } else if (!failure.empty()) {
    const bool cut_off = session.refusal().empty();
    const char* ending = cut_off ? "You have been cut off" : "The match has ended";
    complain(live_->joined() ? ending : "The server could not be joined", failure);
    leave();
  }
}

void ScreenFlow::update_backdrop(float elapsed_s) {
  if (backdrop_) {
    backdrop_->listen(elapsed_s);
    backdrop_->chimes.clear();
    const MatchContext* behind = backdrop_->match_context();
    if (!backdrop_->failure().empty() || (behind != nullptr && behind->match.outcome)) backdrop_.reset();
  }
  if (source() != nullptr || backdrop_) return;
  backdrop_ = launch_backdrop(options_);
  backdrop_->loudness = backdrop_loudness;
}

void ScreenFlow::draw(ui::Hud* hud, float elapsed_s) {
  // The network is searched only while the player is looking at the result.
  const bool at_menu = source() == nullptr && !join_flow_ && !context_.problem;
  if (!at_menu || context_.page != Page::join) browser_.reset();
  if (!at_menu || context_.page != Page::replays) replays_.reset();

  if (context_.problem) {
    problem_dialog(context_);
  } else if (editor_) {
    editor_->draw(context_, hud, hud != nullptr ? live_->session().insight() : std::nullopt, elapsed_s);
  } else if (hud != nullptr) {
    draw_hud(*hud);
  } else if (join_flow_ && join_flow_->reconnect_wait) {
    reconnect_dialog(context_, join_flow_->address,
                     to_seconds(join_flow_->reconnect_wait->ends - Clock::now()));
  } else if (live_) {
    connecting_dialog(context_, live_->waiting_for());
  } else if (join_flow_) {
    join_prompt_dialog(context_, join_flow_->address, *join_flow_->prompt);
  } else {
    draw_menu();
  }
}

void ScreenFlow::draw_menu() {
  if (context_.page == Page::join && !browser_)
    browser_.emplace(*network_, book_, network_->lan_broadcasts());
  if (context_.page == Page::replays && !replays_) replays_.emplace(replay_folder());
  const auto if_any = [](auto& maybe) { return maybe ? &*maybe : nullptr; };
  main_menu(context_,
            {rules_, missions_, if_any(browser_), if_any(replays_), if_any(identity_.unfinished())});
}

}  // namespace ironwake::client
