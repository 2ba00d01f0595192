#include "server/record/soak_failures.hpp"

#include <fmt/format.h>

#include "server/match/match_events.hpp"
#include "server/record/replay_file.hpp"

namespace ironwake::server {
namespace {

constexpr int most_cases_kept = 10;

std::string replay_name(std::uint64_t seed, bool swapped) {
  return fmt::format("seed-{}{}{}", seed, swapped ? "-swapped" : "", replay_extension);
}

class BotRecording {
 public:
  BotRecording(const std::filesystem::path& path, const Match& match)
      : view_tables_(match),
        recorder_(match, view_tables_),
        file_(path, match.setup(), match.match_info({})) {
    recorder_.note(roster_of_bots(match.world()));
  }

  void record(const Match& match) {
    view_tables_.record(match);
    for (const Announcement& announcement : events_.announce(match)) recorder_.note(announcement);
    recorder_.record();
    const bool over = is_wound_up(match.world());
    if (over || recorder_.is_full()) file_.append(recorder_.cut(), over);
  }

 private:
  ViewTables view_tables_;
  Recorder recorder_;
  MatchEvents events_;
  ReplayFile file_;
};

}  // namespace

MatchObserver record_match(const std::filesystem::path& folder, std::uint64_t seed, bool swapped) {
  return [path = folder / replay_name(seed, swapped),
          recording = std::shared_ptr<BotRecording>()](const Match& match) mutable {
    if (recording) return recording->record(match);
    recording = std::make_shared<BotRecording>(path, match);
  };
}

std::vector<std::string> SoakFailures::follow_up(const Contest& contest, const ArenaMatch& played) {
  std::vector<std::string> lines = played.result.checker.findings;
  if (lines.empty()) return lines;
  lines.push_back(fmt::format("repeat it with: {} --seed {}{}", command, played.seed,
                              played.swapped ? " --swap --matches 2" : ""));
  const bool kept = cases++ < most_cases_kept;
  try {
    if (kept && !all_recorded)
      play(contest, played.seed, played.swapped, record_match(folder, played.seed, played.swapped));
    if (kept || all_recorded)
      lines.push_back("its replay is " + (folder / replay_name(played.seed, played.swapped)).string());
  } catch (const std::system_error& error) {
    lines.push_back(fmt::format("its replay was not saved: {}", error.what()));
  }
  for (std::string& line : lines) line = fmt::format("seed {}: {}", played.seed, line);
  if (kept) first_findings.insert(first_findings.end(), lines.begin(), lines.end());
  return lines;
}

}  // namespace ironwake::server
