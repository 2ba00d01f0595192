#include "server/record/casebook.hpp"

#include <fmt/format.h>

#include "server/match/herald.hpp"
#include "server/record/replay_file.hpp"

namespace ironwake {
namespace {

constexpr int most_cases_kept = 10;

std::string replay_name(std::uint64_t seed, bool swapped) {
  return fmt::format("seed-{}{}{}", seed, swapped ? "-swapped" : "", replay_extension);
}

class BotRecording {
 public:
  BotRecording(const std::filesystem::path& path, const Match& match)
      : coverage_(match), recorder_(match, coverage_), file_(path, match.setup(), match.briefing({})) {
    recorder_.note(roster_of_bots(match.world()));
  }

  void record(const Match& match) {
    coverage_.record(match);
    for (const Announcement& announcement : herald_.announce(match)) recorder_.note(announcement);
    recorder_.record();
    const bool over = is_wound_up(match.world());
    if (over || recorder_.is_full()) file_.append(recorder_.cut(), over);
  }

 private:
  Coverage coverage_;
  Recorder recorder_;
  Herald herald_;
  ReplayFile file_;
};

}  // namespace

Onlooker record_bout(const std::filesystem::path& folder, std::uint64_t seed, bool swapped) {
  return [path = folder / replay_name(seed, swapped),
          recording = std::shared_ptr<BotRecording>()](const Match& match) mutable {
    if (recording) return recording->record(match);
    recording = std::make_shared<BotRecording>(path, match);
  };
}

std::vector<std::string> Casebook::follow_up(const Contest& contest, const Bout& bout) {
  std::vector<std::string> lines = bout.result.inspector.findings;
  if (lines.empty()) return lines;
  lines.push_back(fmt::format("repeat it with: {} --seed {}{}", command, bout.seed,
                              bout.swapped ? " --swap --matches 2" : ""));
  const bool kept = cases++ < most_cases_kept;
  try {
    if (kept && !all_recorded)
      play(contest, bout.seed, bout.swapped, record_bout(folder, bout.seed, bout.swapped));
    if (kept || all_recorded)
      lines.push_back("its replay is " + (folder / replay_name(bout.seed, bout.swapped)).string());
  } catch (const std::system_error& error) {
    lines.push_back(fmt::format("its replay was not saved: {}", error.what()));
  }
  for (std::string& line : lines) line = fmt::format("seed {}: {}", bout.seed, line);
  if (kept) first_findings.insert(first_findings.end(), lines.begin(), lines.end());
  return lines;
}

}  // namespace ironwake
