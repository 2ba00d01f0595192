#include "server/cli/serve.hpp"

#include "server/ops/config_keys.hpp"
#include "server/ops/service.hpp"
#include "shared/files/files.hpp"

namespace ironwake::server {
namespace {

std::string default_text(const ConfigKey& key) {
  const ConfigValue value = key.get ? key.get(ServerConfig()) : ConfigValue();
  if (const auto* number = std::get_if<std::uint64_t>(&value)) return std::to_string(*number);
  if (const auto* list = std::get_if<ConfigList>(&value)) return list->front();
  return std::holds_alternative<std::string>(value) ? std::get<std::string>(value) : "";
}

}  // namespace

std::function<ConfigSources()> add_config_flags(CLI::App& command, std::span<const std::string_view> keys) {
  const auto flags = std::make_shared<decltype(ConfigSources::flags)>();
  const auto add = [&](std::string_view key, std::string_view placeholder, std::string_view help) {
    const auto keep = [flags, key](const std::string& text) { (*flags)[std::string(key)] = text; };
    return command.add_option_function<std::string>(flag_for(key), keep, std::string(help))
        ->type_name(std::string(placeholder));
  };
  add("config", "FILE", "A TOML file of settings, which variables and flags override");
  for (const ConfigKey& key : config_keys()) {
    if (keys.empty() || find_word(key.name, keys))
      add(key.name, key.placeholder, key.help)->default_str(default_text(key));
  }
  return [flags] {
    ConfigSources sources{*flags, config_variables()};
    for (const auto* texts : {&sources.variables, &sources.flags}) {
      if (const auto file = texts->find("config"); file != texts->end()) sources.file = file->second;
    }
    return sources;
  };
}

void add_serve(CLI::App& program) {
  CLI::App& command = add_command(program, "serve", "Host matches, with bots in every empty seat",
                                  "--port 7777 --team-size 8");
  command.footer(
      "Each option is also a variable, such as IRONWAKE_TEAM_SIZE, and a key, such as team_size.\n\n" +
      command.get_footer());
  command.callback([sources = add_config_flags(command)] { run_service(sources()); });
}

}  // namespace ironwake::server
