#include "shared/rules/rules_file.hpp"

#include <sstream>

#include <fmt/format.h>

#include "shared/files/files.hpp"
#include "shared/rules/rules_merge.hpp"

namespace ironwake {

constinit const KeyChanges key_changes{.retired = "", .added = ""};

namespace {

struct Heading {
  std::int64_t format = 1;
  bool whole = true;
};

/// Format 1 had neither key, and was always whole.
Heading take_heading(TomlDocument& rules) {
  Heading heading;
  if (const toml::node* format = rules.root.get("format")) {
    heading.format = format->value_exact<std::int64_t>().value_or(0);
    if (heading.format < 1)
      rules.fail(*format, fmt::format(R"("format" must be a whole number, such as {})", rules_format));
    if (heading.format > rules_format) {
      rules.fail(*format,
                 fmt::format(R"(these rules have "format" {}, and need a newer release of Ironwake; )"
                             "this one reads up to format {}",
                             heading.format, rules_format));
    }
    rules.root.erase("format");
  }
  if (heading.format > 1) heading.whole = take_flag(rules, rules.root, "whole");
  return heading;
}

/// A short file was most likely meant as a list of changes. In any other, a missing section is misspelt, and
/// the reader says how.
void require_sections(const TomlDocument& rules) {
  constexpr std::array sections{"match", "settlement", "warp", "faction", "level", "base", "ship", "weapon"};
  if (rules.root.size() >= sections.size()) return;
  rules.fail(rules.root,
             fmt::format(R"(the section "{}" is missing. A file that lists only its changes must begin )"
                         R"(with "format = {}", and not say "whole")",
                         *std::ranges::find_if(sections, [&](auto key) { return !rules.root.contains(key); }),
                         rules_format));
}

void drop_retired(toml::table& own, const toml::table& retired, std::string_view file,
                  std::vector<std::string>& warnings) {
  for (const auto& [key, advice] : retired) {
    toml::node* node = own.get(key);
    if (node != nullptr && advice.is_table()) {
      for (toml::table* inner : tables_in(node)) drop_retired(*inner, *advice.as_table(), file, warnings);
    } else if (node != nullptr) {
      warnings.push_back(fmt::format(R"({}:{}: "{}" no longer has any effect. {})", file,
                                     node->source().begin.line, key.str(), advice.value_or("")));
      own.erase(key);
    }
  }
}

std::string print_whole(const TomlDocument& rules) {
  std::ostringstream text;
  text << "format = " << rules_format << "\nwhole = true\n\n"
       << toml::toml_formatter(rules.root, toml::format_flags::allow_unicode_strings) << '\n';
  if (text.view().size() > max_rules_source_bytes) {
    rules.fail(rules.root, fmt::format("with all that they inherit, the rules are larger than {} KiB",
                                       max_rules_source_bytes / 1024));
  }
  return text.str();
}

TomlDocument built_in_rules() {
  const DataFile file = find_data({}, "", "rules.toml").value();
  TomlDocument rules = TomlDocument::parse(file.text, file.path);
  take_heading(rules);
  return rules;
}

enum class RulesOrigin : bool { user, received };

RulesFile migrate(std::string_view text, std::string_view file, const KeyChanges& changes,
                  RulesOrigin origin) {
  TomlDocument rules = TomlDocument::parse(text, file);
  const Heading heading = take_heading(rules);
  const toml::table as_written = rules.root;

  std::vector<std::string> warnings;
  drop_retired(rules.root, toml::parse(changes.retired), file, warnings);
  if (origin == RulesOrigin::received) {
    if (!heading.whole) rules.fail(rules.root, "the rules are not whole");
  } else if (heading.whole) {
    require_sections(rules);
  } else {
    merge_rules(rules, built_in_rules().root);
  }
  fill_in(rules.root, toml::parse(changes.added));

  const bool is_current = heading.format == rules_format && heading.whole && rules.root == as_written;
  std::string source = is_current ? std::string(text) : print_whole(rules);
  return {{std::move(rules), origin == RulesOrigin::user ? UnknownKeys::refuse : UnknownKeys::skip},
          std::move(source),
          std::move(warnings)};
}

}  // namespace

RulesFile open_rules(std::string_view text, std::string_view file, const KeyChanges& changes) {
  return migrate(text, file, changes, RulesOrigin::user);
}

RulesFile open_received_rules(std::string_view text, std::string_view file) {
  return migrate(text, file, key_changes, RulesOrigin::received);
}

}  // namespace ironwake
