#include "client/online/address_book.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>
#include <toml++/toml.h>

#include "client/platform/storage.hpp"
#include "shared/core/plain_text.hpp"
#include "shared/files/files.hpp"
#include "shared/files/toml_table.hpp"

namespace ironwake::client {
namespace {

constexpr std::size_t max_book_bytes = std::size_t{8} << 20U;
constexpr std::size_t key_digits = 64;

std::string lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

KnownServer read_server(TomlTable& table) {
  const std::string address = table.text("address");
  KnownServer server{.name = plain_text(table.text("name", ""), max_chat_letters),
                     .key = lower_case(table.text("key", "")),
                     .favourite = table.flag("favourite", false),
                     .recent = table.flag("recent", false)};
  table.finish();
  try {
    server.address = canonical(parse_address(address));
  } catch (const InputError& error) {
    table.fail("address", error.what());
  }
  std::erase(server.key, ' ');
  if (!server.key.empty() && (server.key.size() != key_digits ||
                              server.key.find_first_not_of("0123456789abcdef") != std::string::npos))
    table.fail("key", fmt::format(R"("key" must be {} hexadecimal digits)", key_digits));
  return server;
}

std::string text_of(const std::vector<KnownServer>& servers) {
  toml::array list;
  for (const KnownServer& server : servers) {
    list.push_back(toml::table{{"address", to_string(server.address)},
                               {"name", server.name},
                               {"key", server.key},
                               {"favourite", server.favourite},
                               {"recent", server.recent}});
  }
  std::ostringstream text;
  text << "# The servers that Ironwake knows. It rewrites this file.\n\n";
  if (!list.empty()) text << toml::table{{"server", std::move(list)}} << '\n';
  return text.str();
}

}  // namespace

Address canonical(Address address) { return {lower_case(std::move(address.host)), address.port}; }

std::vector<KnownServer> AddressBook::servers() const {
  if (file_.empty()) return unfiled_;
  std::error_code ignored;
  if (symlink_status(file_, ignored).type() == std::filesystem::file_type::not_found) return {};
  TomlTable root = TomlTable::parse(read_file(file_, max_book_bytes), file_.string());
  std::vector<KnownServer> known;
  for (TomlTable& table : root.tables("server", most_servers)) {
    KnownServer server = read_server(table);
    if (std::ranges::count(known, server.address, &KnownServer::address) > 0)
      table.fail("address", fmt::format("{} is listed twice", to_string(server.address)));
    known.push_back(std::move(server));
  }
  root.finish();
  return known;
}

std::string AddressBook::key_of(const Address& address) const {
  const std::vector<KnownServer> known = servers();
  const auto found = std::ranges::find(known, canonical(address), &KnownServer::address);
  return found == known.end() ? "" : found->key;
}

void AddressBook::amend(const Address& address, Move move, const std::function<void(KnownServer&)>& change) {
  // A host with stray brackets would not read back, and the whole file would be taken for damaged.
  if (parse_address(to_string(address)) != address)
    throw InputError(fmt::format(R"("{}" is not a server address)", address.host));
  std::optional<FileLock> lock;
  if (!file_.empty()) lock.emplace(file_.string() + ".lock", FileLock::Patience::endless);
  const std::vector<KnownServer> before = servers();
  std::vector<KnownServer> known = before;
  auto found = std::ranges::find(known, canonical(address), &KnownServer::address);
  if (found == known.end()) found = known.insert(found, {canonical(address)});
  change(*found);
  if (move == Move::to_front) std::rotate(known.begin(), found, found + 1);

  std::size_t recent = 0;
  for (KnownServer& server : known) server.recent = server.recent && ++recent <= most_recent;
  std::erase_if(known,
                [](const KnownServer& one) { return one.key.empty() && !one.favourite && !one.recent; });
  if (known.size() > most_servers)
    throw InputError(
        fmt::format("{}: it holds the limit of {} servers; remove some", file_.string(), most_servers));
  if (file_.empty()) {
    unfiled_ = known;
  } else if (known != before) {
    save_file(file_, text_of(known));
  }
}

void AddressBook::note_visit(const Address& address, const std::string& name, const std::string& key) {
  amend(address, Move::to_front, [&](KnownServer& server) {
    server.name = plain_text(name, max_chat_letters);
    server.recent = true;
    if (server.key.empty()) server.key = key;
  });
}

void AddressBook::trust(const Address& address, const std::string& key) {
  amend(address, Move::nowhere, [&](KnownServer& server) { server.key = key; });
}

void AddressBook::set_favourite(const Address& address, bool favourite) {
  amend(address, Move::nowhere, [&](KnownServer& server) { server.favourite = favourite; });
}

void AddressBook::hide(const Address& address) {
  amend(address, Move::nowhere, [](KnownServer& server) { server.favourite = server.recent = false; });
}

}  // namespace ironwake::client
