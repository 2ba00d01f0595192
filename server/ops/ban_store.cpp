#include "server/ops/ban_store.hpp"

#include <algorithm>
#include <condition_variable>
#include <set>
#include <utility>

#include <spdlog/spdlog.h>
#include <sys/stat.h>

#include "shared/files/files.hpp"

namespace ironwake::server {
namespace {

/// The file is polled, since inotify misses network file systems and the links that Kubernetes swaps.
constexpr std::chrono::seconds poll_period(1);

/// Differs whenever the file does.
std::string stamp_of(const std::filesystem::path& file) {
  struct stat facts{};
  if (stat(file.c_str(), &facts) != 0) return "missing";
  return fmt::format("{} {} {}.{}", facts.st_ino, facts.st_size, facts.st_ctim.tv_sec, facts.st_ctim.tv_nsec);
}

/// How many bans that are in force in `these` are not in `those`.
std::ptrdiff_t count_only_in(const BanList& these, const BanList& those) {
  std::set<std::string> lines;
  for (const Ban& ban : those) lines.insert(ban_line(ban));
  return std::ranges::count_if(these, [&, now = date_now()](const Ban& ban) {
    return !ban.is_over(now) && !lines.contains(ban_line(ban));
  });
}

}  // namespace

BanStore::BanStore(std::filesystem::path file, BanList bans, Enforce enforce)
    : file_(std::move(file)),
      enforce_(std::move(enforce)),
      filed_(std::move(bans)),
      enforced_(filed_),
      watcher_([this](const std::stop_token& stop) { watch(stop); }) {}

BanList BanStore::in_force() const {
  BanList bans = filed_;
  for (const BanEdit& edit : unsaved_) {
    std::erase_if(bans, [&](const Ban& ban) { return ban.range == edit.range; });
    if (edit.ban) bans.push_back(*edit.ban);
  }
  std::erase_if(bans, [now = date_now()](const Ban& ban) { return ban.is_over(now); });
  return bans;
}

BanList BanStore::list() const {
  const std::lock_guard lock(mutex_);
  return in_force();
}

/// Forgets the edits that someone has since made in the file, so that the file can undo them again.
void BanStore::read() {
  const Date now = date_now();
  filed_ = read_bans(file_, now);
  std::erase_if(unsaved_, [&](const BanEdit& edit) {
    const Ban* filed = longest_ban_on(filed_, edit.range);
    if (!edit.ban) return filed == nullptr;
    return edit.ban->is_over(now) || (filed != nullptr && filed->end() >= edit.ban->end());
  });
}

std::string BanStore::save() {
  if (unsaved_.empty()) return {};
  try {
    filed_ = edit_bans(file_, date_now(), unsaved_);
    unsaved_.clear();
    return {};
  } catch (const InputError& error) {
    return fmt::format("{}. Mend that, and run `admin reload`.", error.what());
  } catch (const std::system_error& error) {
    const BanEdit& last = unsaved_.back();
    return fmt::format(
        "{}. Let the server write in that folder (in a container, mount the folder and not the file alone), "
        "and "
        "run `admin reload`. If the file comes from elsewhere, such as a ConfigMap, {}",
        error.what(),
        last.ban ? "add this line there: " + ban_line(*last.ban)
                 : "remove the line for " + last.range.text() + " there.");
  }
}

BanStore::Result BanStore::edit(const std::function<BanEdit(const BanList&)>& decide) {
  const std::lock_guard lock(mutex_);
  try {
    read();
  } catch (const std::runtime_error& error) {
    // The edit goes ahead. save() meets the same fault, and reports it.
    spdlog::debug("Editing the bans that were last read. {}", error.what());
  }
  const BanList before = in_force();
  const BanEdit edit = decide(before);
  if (edit.ban && longest_ban_on(before, edit.range) == nullptr) check_room_for_ban(before.size());
  std::erase_if(unsaved_, [&](const BanEdit& older) { return older.range == edit.range; });
  unsaved_.push_back(edit);
  enforced_ = in_force();
  return {enforce_(enforced_), save()};
}

std::string BanStore::reload() {
  const std::lock_guard lock(mutex_);
  read();
  const bool had_unsaved = !unsaved_.empty();
  const bool saved = save().empty();
  const BanList before = std::exchange(enforced_, in_force());
  const std::ptrdiff_t added = count_only_in(enforced_, before);
  const std::ptrdiff_t lifted = count_only_in(before, enforced_);
  std::vector<std::string> news;
  if (added + lifted > 0)
    news.push_back(
        fmt::format("bans added: {}, lifted: {}, players removed: {}", added, lifted, enforce_(enforced_)));
  if (had_unsaved)
    news.push_back(saved ? "the unsaved bans are now saved"
                         : fmt::format("changes to the bans that are still not saved: {}", unsaved_.size()));
  return fmt::to_string(fmt::join(news, "; "));
}

void BanStore::watch(const std::stop_token& stop) {
  std::mutex unshared;
  std::unique_lock lock(unshared);
  std::condition_variable_any sleeper;
  std::string seen;
  std::string taken;
  while (!sleeper.wait_for(lock, stop, poll_period, [&] { return stop.stop_requested(); })) {
    // A file must rest for one period, since half of a line could ban far more than the whole.
    const std::string stamp = stamp_of(file_);
    if (std::exchange(seen, stamp) != stamp || std::exchange(taken, stamp) == stamp) continue;
    try {
      if (const std::string news = reload(); !news.empty()) spdlog::info("Read {}; {}", file_.string(), news);
    } catch (const std::exception& error) {
      spdlog::error("Kept the old bans. {}", error.what());
    }
  }
}

}  // namespace ironwake::server
