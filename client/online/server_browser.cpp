#include "client/online/server_browser.hpp"

#include <fmt/core.h>

#include "shared/files/files.hpp"
#include "shared/protocol/secrets.hpp"

namespace ironwake::client {
namespace {

/// Longer than a question lasts.
constexpr Duration refresh_period = std::chrono::seconds(4);

}  // namespace

ServerBrowser::ServerBrowser(Network& network, AddressBook& book, std::vector<Address> broadcasts)
    : book_(&book), query_(network.make_query()), broadcasts_(std::move(broadcasts)) {
  read_book();
}

void ServerBrowser::read_book() {
  try {
    listed_ = book_->servers();
    std::erase_if(listed_, [](const KnownServer& server) { return !server.favourite && !server.recent; });
    read_fault_.clear();
  } catch (const InputError& error) {
    read_fault_ = error.what();
  }
}

void ServerBrowser::write_book(const std::function<void()>& write) {
  try {
    write();
    write_fault_.clear();
  } catch (const std::runtime_error& error) {
    write_fault_ = error.what();
  }
  read_book();
}

void ServerBrowser::refresh(Time now) {
  if (now < due_) return;
  due_ = now + refresh_period;
  read_book();
  for (const KnownServer& server : listed_) query_->ask(server.address);
  query_->search(broadcasts_);
}

std::vector<ServerRow> ServerBrowser::rows() const {
  const std::vector<Listing>& listings = query_->listings();
  std::vector<ServerRow> rows;
  for (const KnownServer& server : listed_) {
    ServerRow& row = rows.emplace_back(ServerRow{server});
    for (const Listing& listing : listings) {
      if (!listing.on_lan && listing.address == server.address)
        row = {server, false, listing.status, listing.failure};
    }
  }
  for (const Listing& listing : listings) {
    if (!listing.on_lan) continue;
    auto same = std::ranges::find_if(rows, [&](const ServerRow& row) {
      return row.server.address == listing.address ||
             (row.status && row.status->instance == listing.status->instance);
    });
    if (same == rows.end()) same = rows.insert(same, ServerRow{.server = {.address = listing.address}});
    same->on_lan = true;
    if (!same->status) same->status = listing.status;
  }
  for (ServerRow& row : rows) {
    if (row.status) row.server.name = row.status->name;
  }
  std::ranges::stable_sort(rows, {}, [](const ServerRow& row) {
    return std::pair(!row.server.favourite, !row.server.favourite && !row.on_lan);
  });
  return rows;
}

bool ServerBrowser::is_favourite(const Address& address) const {
  const auto found = std::ranges::find(listed_, canonical(address), &KnownServer::address);
  return found != listed_.end() && found->favourite;
}

void ServerBrowser::set_favourite(const Address& address, bool favourite) {
  write_book([&] { book_->set_favourite(address, favourite); });
  if (favourite) query_->ask(canonical(address));
}

void ServerBrowser::hide(const Address& address) {
  write_book([&] { book_->hide(address); });
}

std::string make_up_room_code() {
  constexpr std::array kinds{"amber", "bold",  "brass", "calm",  "coral", "dark",  "deep",   "dry",
                             "far",   "foggy", "green", "icy",   "iron",  "jolly", "long",   "lost",
                             "lucky", "north", "old",   "quick", "rusty", "salty", "silver", "wild"};
  constexpr std::array things{"anchor", "cabin", "cannon", "cargo", "cliff", "compass", "crab", "deck",
                              "flag",   "gull",  "island", "keel",  "lamp",  "mast",    "moon", "otter",
                              "reef",   "rope",  "rudder", "shark", "storm", "squid",   "wave", "wind"};
  return fmt::format("{} {} {}", kinds[secret_number() % kinds.size()],
                     things[secret_number() % things.size()], 100 + secret_number() % 900);
}

}  // namespace ironwake::client
