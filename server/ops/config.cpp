#include "server/ops/config.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <unistd.h>

#include "server/ops/config_keys.hpp"
#include "shared/core/number.hpp"
#include "shared/core/plain_text.hpp"
#include "shared/files/files.hpp"
#include "shared/rules/data_folder.hpp"

namespace ironwake::server {
namespace {

using Kind = ConfigKey::Kind;

enum class Source { file, variable, flag };

/// Empty when there is none. A relative path is ignored, as the XDG specification asks.
std::filesystem::path default_state_dir() {
  for (const auto& [variable, below] :
       {std::pair{"XDG_STATE_HOME", "ironwake-server"}, {"HOME", ".local/state/ironwake-server"}}) {
    if (const char* folder = std::getenv(variable); folder != nullptr && *folder == '/')
      return std::filesystem::path(folder) / below;
  }
  return {};
}

std::string value_text(const ConfigValue& value) {
  if (const auto* number = std::get_if<std::uint64_t>(&value)) return std::to_string(*number);
  if (const auto* list = std::get_if<ConfigList>(&value))
    return fmt::format("[{:?}]", fmt::join(*list, ", "));
  return fmt::format("{:?}", std::get<std::string>(value));
}

std::string describe_change(const ConfigKey& key, const ConfigValue& from, const ConfigValue& to) {
  if (key.kind != Kind::secret)
    return fmt::format("{} changed from {} to {}", key.name, value_text(from), value_text(to));
  if (std::get<std::string>(to).empty())
    return fmt::format("the {} was removed, so anyone may join", key.name);
  return fmt::format("the {} was {}", key.name, std::get<std::string>(from).empty() ? "set" : "changed");
}

ConfigValue read_text(const ConfigKey& key, const std::string& text) {
  if (key.kind == Kind::whole) {
    const auto number = number_in<std::uint64_t>(text);
    if (!number || *number < key.low || *number > key.high)
      throw InputError(fmt::format("{:?} is not a whole number from {} to {}", text, key.low, key.high));
    return *number;
  }
  if (key.kind != Kind::list && key.kind != Kind::paths) return text;
  ConfigList entries;
  for (std::size_t at = 0; (at = text.find_first_not_of(", ", at)) != std::string::npos;) {
    const std::size_t end = text.find_last_not_of(", ", text.find(',', at)) + 1;
    entries.push_back(text.substr(at, end - at));
    at = end;
  }
  return entries;
}

class ConfigReader {
 public:
  explicit ConfigReader(const ConfigSources& sources) : sources_(&sources) {
    config_.state_dir = default_state_dir();
    if (!sources.file.empty()) file_ = parse_config_file(sources.file);
  }

  /// Takes each source in turn, the weakest first.
  void read(const std::function<bool(std::string_view)>& wanted) {
    for (const Source source : {Source::file, Source::variable, Source::flag}) {
      for (const ConfigKey& key : config_keys()) {
        if (wanted(key.name)) take(key, source);
      }
    }
    if (config_.state_dir.empty()) return;
    if (config_.key_file.empty()) config_.key_file = config_.state_dir / key_file_name;
    if (config_.ban_file.empty()) config_.ban_file = config_.state_dir / "bans.txt";
    if (config_.replay_dir.empty()) config_.replay_dir = config_.state_dir / "replays";
  }

  void verify() const {
    if (file_) file_->finish();
    for (const ConfigKey& key : config_keys()) {
      const auto origin = origins_.find(key.name);
      if (key.verify != nullptr && origin != origins_.end())
        blame(origin->second, [&] { key.verify(config_); });
    }
  }

  [[nodiscard]] const ServerConfig& config() const { return config_; }

 private:
  struct Origin {
    std::string_view key;
    Source source = Source::file;
  };

  /// Runs `act`, and adds to its InputError where the setting came from.
  void blame(const Origin& origin, const std::function<void()>& act) const {
    try {
      act();
    } catch (const InputError& error) {
      if (origin.source == Source::file)
        file_->fail(origin.key, fmt::format(R"("{}": {})", origin.key, error.what()));
      const std::string flag = flag_for(origin.key);
      if (origin.source == Source::flag) throw InputError(fmt::format("{}: {}", flag, error.what()));
      throw InputError(fmt::format("{} ({}): {}", variable_for(origin.key), flag, error.what()));
    }
  }

  [[nodiscard]] std::string beside_file(const std::string& path) const {
    if (path.empty() || find_word(path, {&generated_map, 1})) return path;
    return sources_->file.parent_path() / path;
  }

  /// Every key is asked for, whether it is there or not, so that a misspelt one can be matched to it.
  ConfigValue read_key(const ConfigKey& key) {
    if (key.kind == Kind::whole) {
      const auto high = static_cast<std::int64_t>(std::min<std::uint64_t>(key.high, INT64_MAX));
      return static_cast<std::uint64_t>(file_->large(key.name, static_cast<std::int64_t>(key.low), high, 0));
    }
    if (key.kind == Kind::path) return beside_file(file_->text(key.name, ""));
    if (key.kind != Kind::list && key.kind != Kind::paths) return file_->text(key.name, "");
    ConfigList entries = file_->texts(key.name);
    for (std::string& entry : entries) entry = key.kind == Kind::paths ? beside_file(entry) : entry;
    return entries;
  }

  void take(const ConfigKey& key, Source source) {
    const Origin origin{key.name, source};
    ConfigValue value;
    if (source == Source::file) {
      if (!file_) return;
      value = read_key(key);
      if (!file_->has(key.name)) return;
    } else {
      const auto& texts = source == Source::flag ? sources_->flags : sources_->variables;
      const auto text = texts.find(key.name);
      if (text == texts.end() || (source == Source::variable && sources_->flags.contains(key.name))) return;
      blame(origin, [&] { value = read_text(key, text->second); });
    }
    const std::string_view setting = key.stands_for.empty() ? key.name : key.stands_for;
    blame(origin, [&] {
      if (const auto last = origins_.find(setting); last != origins_.end() && last->second.source == source)
        throw InputError(fmt::format(R"(give either this or "{}")", last->second.key));
      key.set(config_, value);
    });
    origins_[setting] = origin;
    config_.given.insert(setting);
  }

  const ConfigSources* sources_;
  std::optional<TomlTable> file_;
  ServerConfig config_;
  std::map<std::string_view, Origin> origins_;
};

}  // namespace

std::map<std::string, std::string, std::less<>> config_variables() {
  const std::string prefix = variable_for("");
  std::map<std::string, std::string, std::less<>> found;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view line = *entry;
    const std::size_t equals = line.find('=');
    if (!line.starts_with(prefix) || equals >= line.size() - 1) continue;
    std::string key(line.substr(prefix.size(), equals - prefix.size()));
    for (char& letter : key) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    found[key] = line.substr(equals + 1);
  }
  return found;
}

TomlTable parse_config_file(const std::filesystem::path& file) {
  const std::string text = read_file(file, max_data_file_bytes);
  try {
    return TomlTable::parse(text, file.string());
  } catch (const InputError& error) {
    std::size_t number = 0;
    for (const std::string_view line : text_lines(text, file.string())) {
      const bool here =
          std::string_view(error.what()).starts_with(InputError(file.string(), ++number, "").what());
      if (here && line.find("password") < line.find('='))
        throw InputError(file.string(), number, "give the password once, as text in single quotes");
    }
    throw;
  }
}

ServerConfig load_config(const ConfigSources& sources) {
  ConfigReader reader(sources);
  reader.read([](std::string_view) { return true; });
  reader.verify();
  return reader.config();
}

ServerConfig peek_config(const ConfigSources& sources, std::span<const std::string_view> keys) {
  ConfigReader reader(sources);
  reader.read([&](std::string_view key) { return find_word(key, keys).has_value(); });
  return reader.config();
}

void require_state_dir(const ServerConfig& config) {
  if (!config.state_dir.empty() || config.given.contains("state_dir")) return;
  throw InputError(
      "there is no folder for the server's key, bans and admin socket: give --state-dir, or set "
      "IRONWAKE_STATE_DIR, XDG_STATE_HOME or HOME to a path that starts with /");
}

ConfigChanges adopt_config(ServerConfig& running, const ServerConfig& fresh) {
  ConfigChanges changes;
  for (const ConfigKey& key : config_keys()) {
    if (!key.get || key.get(running) == key.get(fresh)) continue;
    if (key.live) {
      changes.made.push_back(describe_change(key, key.get(running), key.get(fresh)));
      key.set(running, key.get(fresh));
    } else {
      changes.waiting.push_back(key.name);
    }
  }
  return changes;
}

std::vector<std::string> stray_variables(const ConfigSources& sources) {
  std::vector<std::string> known{variable_for("config")};
  for (const ConfigKey& key : config_keys()) known.push_back(variable_for(key.name));
  const std::vector<std::string_view> names(known.begin(), known.end());
  std::vector<std::string> complaints;
  for (const auto& [key, text] : sources.variables) {
    if (!find_word(variable_for(key), names))
      complaints.push_back(unknown_word("variable", variable_for(key), names));
  }
  return complaints;
}

std::filesystem::path admin_socket_path(const ServerConfig& config, std::uint16_t port) {
  if (!config.admin_socket.empty() || config.state_dir.empty()) return config.admin_socket;
  return config.state_dir / fmt::format("admin-{}.sock", port);
}

std::string checked_line(const std::string& text) {
  std::string line = plain_text(text, max_chat_letters);
  if (line == plain_text(text, max_chat_letters + 2)) return line;
  throw InputError(fmt::format("the text must have at most {} letters", max_chat_letters));
}

Address parse_http_address(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const std::string_view host = text.substr(0, colon);
  if (colon == std::string_view::npos || (host.find(':') != std::string_view::npos && !host.ends_with(']')))
    throw InputError(fmt::format("{:?} must be ADDR:PORT, as in 127.0.0.1:9777 or [::]:9777, or off", text));
  return text.ends_with(":0") ? Address{parse_address(host).host, 0} : parse_address(text);
}

}  // namespace ironwake::server
