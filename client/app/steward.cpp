#include "client/app/steward.hpp"

#include <utility>

#include <fmt/core.h>

#include "client/app/launcher.hpp"
#include "client/app/preferences_file.hpp"
#include "client/ui/menu.hpp"
#include "shared/core/input.hpp"
#include "shared/rules/data.hpp"

namespace ironwake {
namespace {

using ui::Page;
using ui::Wish;

constexpr float backdrop_loudness = 0.4F;

}  // namespace

Steward::Steward(const LaunchOptions& options, ui::Desk& desk)
    : options_(options),
      desk_(desk),
      rules_(load_rules(options.data_dir)),
      replay_(options.replay.empty() ? nullptr : std::make_unique<Screening>(options.replay)),
      book_(inside(config_folder(), "servers.toml")),
      identity_(inside(state_folder(), "players")) {
  desk_.given_name = options.name;
  desk_.room_code = options.room_code;
  read_missions();
}

void Steward::read_missions() {
  try {
    missions_ = list_missions(data_in_use(options_));
  } catch (const InputError& error) {
    complain("A mission could not be read", error.what());
    missions_ = list_missions({});
  }
}

bool Steward::begin() {
  const std::optional<Wish> wish = first_wish(options_);
  if (wish && !replay_) grant(*wish);
  options_.server.reset();
  options_.side.reset();
  options_.mission.reset();
  options_.head_start_s = 0;
  return wish.has_value();
}

void Steward::complain(std::string title, std::string detail) {
  fmt::print(stderr, "ironwake: {}\n", detail);
  desk_.problem = {std::move(title), std::move(detail)};
}

Feed* Steward::feed() { return replay_ ? static_cast<Feed*>(replay_.get()) : game_.get(); }

void Steward::wait_until(Time deadline) {
  // Questions go out just before the wait, so that the drawing of a frame is no part of a ping.
  if (browser_) browser_->refresh(Clock::now());
  network_.run_until(deadline);
}

void Steward::grant(Wish wish) {
  switch (wish) {
    case Wish::quit: quitting_ = true; break;
    case Wish::leave:
      if (visit_) visit_->leave();
      leave();
      break;
    case Wish::edit_trees: open_editor(); break;
    case Wish::forget_match: identity_.leave(); break;
    default:
      asked = Clock::now();
      try {
        start(wish);
      } catch (const std::runtime_error& error) {
        const bool remote = wish == Wish::join || wish == Wish::watch_server;
        const char* local =
            wish == Wish::replay ? "The replay cannot be played" : "The match could not start";
        complain(remote ? "That is not an address" : local, error.what());
      }
  }
}

void Steward::start(Wish wish) {
  if (wish == Wish::replay) {
    replay_ = std::make_unique<Screening>(desk_.replay_file);
  } else if (wish == Wish::join || wish == Wish::watch_server) {
    begin_visit(options_.server ? *options_.server : parse_address(desk_.preferences.last_server),
                joining_for(wish, desk_, options_));
  } else if (wish == Wish::rejoin) {
    desk_.room_code = identity_.unfinished()->room_code;
    begin_visit(identity_.unfinished()->address, joining_for(Wish::join, desk_, options_));
  } else if (wish == Wish::change_view) {
    visit_->joining.side = desk_.watched_side;
    call();
  } else if (wish == Wish::accept) {
    visit_->accept();
    call();
  } else {
    if (wish == Wish::mission) desk_.preferences.patrol.offer_tutorial = false;
    // A host who goes on to the next mission needs the same port, even if that was any free one.
    const auto port =
        game_ && game_->memory.invitation ? std::optional(game_->memory.invitation->port) : std::nullopt;
    game_.reset();
    game_ = launch(network_, wish, desk_, options_, port);
  }
}

void Steward::begin_visit(const Address& server, const Joining& joining) {
  if (visit_.emplace(book_, identity_, server, joining).challenge) {
    fmt::print(stderr, "ironwake: {}\n", visit_->challenge->reason);
  } else {
    call();
  }
}

void Steward::call() {
  game_.reset();
  game_ = std::make_unique<Game>(network_, visit_->address, visit_->joining, visit_->credentials());
}

void Steward::leave() {
  if (game_ && game_->joined())
    desk_.page = game_->session().briefing()->mission.empty() || visit_ ? Page::none : Page::missions;
  if (replay_) desk_.page = Page::replays;
  game_.reset();
  replay_.reset();
  visit_.reset();
  editor_.reset();
}

/// Also gives an editor that is already open a new match.
void Steward::open_editor() {
  if (!editor_) editor_.emplace(tree_folder(options_), bots_vocabulary());
  editor_->forget_match();
  // The battle behind the menu is already under way.
  game_ = backdrop_ ? std::move(backdrop_) : launch_backdrop(network_, options_);
  game_->loudness = 1;
}

void Steward::close_window() {
  if (editor_) {
    editor_->quit(desk_);
  } else {
    quitting_ = true;
  }
}

void Steward::finish() {
  // A signal leaves no time to ask about unsaved trees.
  if (editor_ && !quitting_) editor_->workshop().rescue();
}

void Steward::tend(Time now, float elapsed_s) {
  if (Feed* played = feed()) played->listen(elapsed_s);
  if (visit_ && game_) tend_visit(now);
  if (visit_ && visit_->vigil) tend_vigil(now);
  if (game_) tend_game();
  if (replay_ && !replay_->failure().empty()) {
    complain("The replay cannot go on", replay_->failure());
    leave();
  }
  if (Feed* played = feed(); played != nullptr && played->engagement() != nullptr && asked && !editor_) {
    backdrop_.reset();
    desk_.page = played->memory.invitation ? Page::host : Page::none;
  }
  tend_backdrop(elapsed_s);
}

void Steward::tend_visit(Time now) {
  visit_->follow(game_->connection(), now);
  if (!visit_->fault.empty())
    complain("This visit could not be remembered", std::exchange(visit_->fault, {}));
  if (!visit_->challenge) return;
  fmt::print(stderr, "ironwake: {}\n", visit_->challenge->reason);
  if (game_->joined()) desk_.page = Page::none;
  game_.reset();
}

void Steward::tend_vigil(Time now) {
  if (game_ && !game_->failure().empty()) game_.reset();
  if (now >= visit_->vigil->ends) {
    complain("The match has ended", fmt::format("The server at {} has shut down, and has not come back.",
                                                to_string(visit_->address)));
    leave();
    desk_.page = Page::none;
  } else if (!game_ && now >= visit_->vigil->next_call) {
    asked = now;
    call();
    game_->memory.talk.hear(Chat{"You were cut off, and have joined the server again."});
  }
}

void Steward::note_won(const std::string& mission) {
  desk_.preferences.patrol.win(mission);
  const auto won = std::ranges::find(missions_, mission, &MissionHeading::id);
  if (!visit_ && missions_.end() - won > 1) game_->memory.next_mission = std::next(won)->id;
}

void Steward::tend_game() {
  const Session& session = game_->session();
  const std::optional<Outcome>& outcome = session.outcome();
  if (outcome && outcome->winner == Team::blue && session.briefing()->seat &&
      !session.briefing()->mission.empty())
    note_won(session.briefing()->mission);
  if (const std::string failure = game_->failure(); editor_) {
    if (outcome || !failure.empty()) open_editor();
  } else if (!failure.empty()) {
    const bool cut_off = session.refusal().empty();
    const char* ending = cut_off ? "You have been cut off" : "The match has ended";
    complain(game_->joined() ? ending : "The server could not be joined", failure);
    leave();
  }
}

void Steward::tend_backdrop(float elapsed_s) {
  if (backdrop_) {
    backdrop_->listen(elapsed_s);
    backdrop_->chimes.clear();
    const Engagement* behind = backdrop_->engagement();
    if (!backdrop_->failure().empty() || (behind != nullptr && behind->battle.outcome)) backdrop_.reset();
  }
  if (feed() != nullptr || backdrop_) return;
  backdrop_ = launch_backdrop(network_, options_);
  backdrop_->loudness = backdrop_loudness;
}

void Steward::draw(ui::Hud* hud, float elapsed_s) {
  // The network is searched only while the player is looking at the result.
  const bool at_menu = feed() == nullptr && !visit_ && !desk_.problem;
  if (!at_menu || desk_.page != Page::join) browser_.reset();
  if (!at_menu || desk_.page != Page::replays) shelf_.reset();

  if (desk_.problem) {
    problem_dialog(desk_);
  } else if (editor_) {
    editor_->draw(desk_, hud, hud != nullptr ? game_->session().insight() : std::nullopt, elapsed_s);
  } else if (hud != nullptr) {
    draw_hud(*hud);
  } else if (visit_ && visit_->vigil) {
    vigil_dialog(desk_, visit_->address, to_seconds(visit_->vigil->ends - Clock::now()));
  } else if (game_) {
    connecting_dialog(desk_, game_->waiting_for());
  } else if (visit_) {
    challenge_dialog(desk_, visit_->address, *visit_->challenge);
  } else {
    draw_menu();
  }
}

void Steward::draw_menu() {
  if (desk_.page == Page::join && !browser_) browser_.emplace(network_, book_, lan_broadcasts());
  if (desk_.page == Page::replays && !shelf_) shelf_.emplace(replay_folder());
  const auto if_any = [](auto& maybe) { return maybe ? &*maybe : nullptr; };
  main_menu(desk_, {rules_, missions_, if_any(browser_), if_any(shelf_), if_any(identity_.unfinished())});
}

}  // namespace ironwake
