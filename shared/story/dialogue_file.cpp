#include "shared/story/dialogue_file.hpp"

#include <fmt/format.h>

#include "shared/core/plain_text.hpp"
#include "shared/files/files.hpp"
#include "shared/files/toml_table.hpp"

namespace ironwake {
namespace {

constexpr std::size_t most_entries = 1000;

void add_file(const DataFile& file, Script& script) {
  TomlTable root = TomlTable::parse(file.text, file.path);
  std::vector<TomlTable> speakers = root.tables("speaker", most_entries);
  std::vector<TomlTable> groups = root.tables("group", most_entries);
  root.finish();
  if (speakers.empty()) root.fail("", "there must be at least one [[speaker]]");

  std::vector<std::string> ids;
  std::vector<Speech> voices;
  for (TomlTable& speaker : speakers) {
    ids.push_back(speaker.text("id"));
    voices.push_back({plain_text(speaker.text("name"), 2 * max_name_letters),
                      static_cast<Portrait>(speaker.choice("portrait", portrait_names))});
    speaker.finish();
  }
  const std::vector<std::string_view> known(ids.begin(), ids.end());
  for (TomlTable& group : groups) {
    const std::string id = group.text("id");
    std::vector<TomlTable> lines = group.tables("lines", max_dialogue_lines);
    group.finish();
    if (lines.empty()) group.fail("id", fmt::format(R"(the group "{}" has no lines)", id));
    if (script.contains(id))
      group.fail(
          "id", fmt::format(
                    R"(the id "{}" is used twice; all dialogue files share ids, the built-in ones too)", id));
    for (TomlTable& line : lines) {
      Speech& speech = script[id].lines.emplace_back(voices[line.choice("speaker", known)]);
      const std::string text = line.text("text");
      line.finish();
      speech.text = plain_text(text, max_speech_letters);
      if (speech.text.empty() || speech.text != plain_text(text, 2 * max_speech_letters)) {
        line.fail("text", fmt::format("a line must have from 1 to {} letters", max_speech_letters));
      }
    }
  }
}

void note_unknown_actions(TomlTable& table, std::string_view key, std::vector<std::string>& warnings) {
  const std::string text = table.text(key, "");
  for (std::size_t close = text.find('}'); close != std::string::npos; close = text.find('}', close + 1)) {
    const std::size_t open = text.find_last_of("{}", std::max<std::size_t>(close, 1) - 1);
    if (open == std::string::npos || text[open] != '{') continue;
    const std::string word = text.substr(open + 1, close - open - 1);
    try {
      if (!find_word(word, action_ids)) table.fail(key, unknown_word("action", word, action_ids));
    } catch (const InputError& located) {
      warnings.emplace_back(located.what());
    }
  }
}

}  // namespace

Script parse_script(const DataFile& file) {
  Script script;
  add_file(file, script);
  return script;
}

Script load_script(const std::filesystem::path& folder) {
  Script script;
  for (const std::string& name : list_data(folder, "dialogue", ".toml")) {
    add_file(find_data(folder, "dialogue", name + ".toml").value(), script);
  }
  return script;
}

std::vector<std::string> unknown_actions(const DataFile& file) {
  std::vector<std::string> warnings;
  TomlTable root = TomlTable::parse(file.text, file.path);
  for (TomlTable& trigger : root.tables("trigger", most_entries))
    note_unknown_actions(trigger, "objective", warnings);
  for (TomlTable& group : root.tables("group", most_entries)) {
    for (TomlTable& line : group.tables("lines", max_dialogue_lines))
      note_unknown_actions(line, "text", warnings);
  }
  return warnings;
}

}  // namespace ironwake
