#include "server/swarm/remote_bot.hpp"

#include "shared/files/files.hpp"

namespace ironwake::server {
namespace {

/// A server's own trees are not sent, so a class whose tree is not built in gets the usual one.
std::shared_ptr<const TreeSet> tree_set_for(Rules rules) {
  try {
    return std::make_shared<const TreeSet>(load_tree_set(rules));
  } catch (const InputError&) {
    for (ShipClass& ship : rules.classes) ship.tree = default_tree;
    return std::make_shared<const TreeSet>(load_tree_set(rules));
  }
}

}  // namespace

void RemoteBot::see(const Snapshot& snapshot) {
  if (match_info_ != session_->match_info()) {
    match_info_ = session_->match_info();
    stirred_ = snapshot.view.tick;
    bot_.reset();
    if (match_info_->seat)
      bot_.emplace(*match_info_, tree_set_for(*match_info_->rules), Level::normal, random_.next());
  }
  const bool over = session_->outcome().has_value();
  if (snapshot.view.tick >= stirred_ + ticks(over ? 5 : 30)) {
    stirred_ = snapshot.view.tick;
    session_->send(over ? Request(Rematch{}) : Awake{});
  }
  if (!bot_ || over) return;
  bot_->hear(session_->objectives());
  for (const Order& order : bot_->think(snapshot.view, snapshot.fleet)) session_->send(order);
}

void RemoteBot::hear(const Notice& notice) {
  if (bot_ && match_info_ == session_->match_info()) bot_->hear(notice);
}

}  // namespace ironwake::server
