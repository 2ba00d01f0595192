#include "server/swarm/crew.hpp"

#include "shared/core/input.hpp"

namespace ironwake {
namespace {

/// A server's own trees are not sent, so a class whose tree is not built in gets the usual one.
std::shared_ptr<const Doctrine> doctrine_for(Rules rules) {
  try {
    return std::make_shared<const Doctrine>(load_doctrine(rules));
  } catch (const InputError&) {
    for (ShipClass& ship : rules.classes) ship.tree = default_tree;
    return std::make_shared<const Doctrine>(load_doctrine(rules));
  }
}

}  // namespace

void Crew::see(const Snapshot& snapshot) {
  if (briefing_ != session_->briefing()) {
    briefing_ = session_->briefing();
    stirred_ = snapshot.view.tick;
    bot_.reset();
    if (briefing_->seat)
      bot_.emplace(*briefing_, doctrine_for(*briefing_->rules), Level::normal, random_.next());
  }
  const bool over = session_->outcome().has_value();
  if (snapshot.view.tick >= stirred_ + ticks(over ? 5 : 30)) {
    stirred_ = snapshot.view.tick;
    session_->send(over ? Request(Rematch{}) : Awake{});
  }
  if (!bot_ || over) return;
  for (const Order& order : bot_->think(snapshot.view, snapshot.fleet)) session_->send(order);
}

void Crew::hear(const Notice& notice) {
  if (bot_ && briefing_ == session_->briefing()) bot_->hear(notice);
}

}  // namespace ironwake
