#include "client/app/preferences_file.hpp"

#include <climits>
#include <sstream>

#include <fmt/core.h>
#include <toml++/toml.h>

#include "client/app/key_migration.hpp"
#include "client/platform/storage.hpp"
#include "shared/files/files.hpp"
#include "shared/files/toml_table.hpp"

namespace ironwake::client {
namespace {

constexpr std::size_t max_file_bytes = std::size_t{64} * 1024;

/// Format 1, which has no "format" key, named keys by what they type. Format 2 names them by their place.
constexpr int current_format = 2;

constexpr Limits<float> share_limits{0, 1};

using Words = std::span<const std::string_view>;

class Reader {
 public:
  explicit Reader(TomlTable table) : table_(std::move(table)) {}

  void field(std::string_view key, bool& value) { value = table_.flag(key, value); }
  void field(std::string_view key, std::string& value) { value = table_.text(key, value); }
  void field(std::string_view key, std::vector<std::string>& value) { value = table_.texts(key); }
  void field(std::string_view key, int& value, Limits<int> limits) {
    value = table_.whole(key, limits.low, limits.high, value);
  }
  void field(std::string_view key, float& value, Limits<float> limits) {
    value = table_.number(key, limits.low, limits.high, value);
  }
  template <class Enum>
  void field(std::string_view key, Enum& value, Words names) {
    value = static_cast<Enum>(table_.choice(key, names, index(value)));
  }

  template <class Number>
  void automatic(std::string_view key, Number& value, Limits<Number> limits) {
    field(key, value, Limits<Number>{0, limits.high});
    if (value != 0 && value < limits.low) {
      table_.fail(key, fmt::format(R"("{}" must be from {} to {}, or 0 for automatic)", key, limits.low,
                                   limits.high));
    }
  }

  void binding(const ActionInfo& info, Bindings& keys) {
    Key key = keys.key(info.action);
    field(info.id, key, key_names());
    if (!is_bindable(key)) table_.fail(info.id, "Esc, Shift and the arrows cannot be given other jobs");
    keys.bind(info.action, key);
  }

  template <class Fill>
  void section(std::string_view key, Fill fill) {
    Reader inner(table_.table(key));
    fill(inner);
    inner.finish();
  }

  int format() {
    const int format = table_.whole("format", 1, INT_MAX, 1);
    if (format > current_format) table_.fail("format", "the file is from a newer version of Ironwake");
    return format;
  }

  void finish() const { table_.finish(); }

 private:
  TomlTable table_;
};

struct Writer {
  template <class Value>
  void field(std::string_view key, const Value& value) {
    table.insert(key, value);
  }
  void field(std::string_view key, const std::vector<std::string>& values) {
    toml::array list;
    for (const std::string& value : values) list.push_back(value);
    table.insert(key, std::move(list));
  }
  template <class Number>
  void field(std::string_view key, Number value, Limits<Number> /*limits*/) {
    field(key, value);
  }
  template <class Enum>
  void field(std::string_view key, Enum value, Words names) {
    field(key, names[index(value)]);
  }

  template <class Number>
  void automatic(std::string_view key, Number value, Limits<Number> /*limits*/) {
    field(key, value);
  }

  void binding(const ActionInfo& info, const Bindings& keys) {
    field(info.id, keys.key(info.action), key_names());
  }

  template <class Fill>
  void section(std::string_view key, Fill fill) {
    Writer inner;
    fill(inner);
    table.insert(key, std::move(inner.table));
  }

  toml::table table;
};

/// The one list of the file's keys, for a Reader or a Writer.
template <class File, class Chosen>
void each_field(File& root, Chosen& chosen) {
  root.section("player", [&](File& file) {
    file.field("name", chosen.name);
    file.field("side", chosen.side, side_names);
    file.field("fleet", chosen.fleet);
    file.field("last_server", chosen.last_server);
  });
  root.section("battle", [&](File& file) {
    file.field("map", chosen.setup.map_size, map_size_names);
    file.field("map_file", chosen.setup.map_file);
    file.field("seed", chosen.setup.seed);
    file.field("team_size", chosen.setup.team_size, Limits<int>{1, max_team_size});
    file.field("bots", chosen.setup.bot_level, level_names);
    file.field("port", chosen.setup.port, Limits<int>{0, UINT16_MAX});
  });
  root.section("patrol", [&](File& file) {
    file.field("won", chosen.patrol.won);
    file.field("mission", chosen.patrol.mission);
    file.field("seats", chosen.patrol.seats, patrol_seat_limits);
    file.field("offer_tutorial", chosen.patrol.offer_tutorial);
  });
  root.section("display", [&](File& file) {
    file.field("fullscreen", chosen.fullscreen);
    file.field("vsync", chosen.vsync);
    file.automatic("ui_scale", chosen.ui_scale, ui_scale_limits);
    file.automatic("ui_hz", chosen.ui_hz, ui_hz_limits);
    file.automatic("world_hz", chosen.world_hz, world_hz_limits);
    for (std::size_t layer = 0; layer < layer_count; ++layer)
      file.automatic(fmt::format("{}_hz", layer_names[layer].id), chosen.layer_hz[layer], layer_hz_limits);
    file.automatic("render_scale", chosen.render_scale, render_scale_limits);
    file.field("detail", chosen.detail, detail_names);
    file.field("show_rates", chosen.show_rates);
  });
  root.section("comfort", [&](File& file) {
    file.field("colours", chosen.vision, vision_names);
    file.field("shake", chosen.shake, share_limits);
    file.field("flashing", chosen.flashing);
    file.field("edge_scroll", chosen.edge_scroll);
  });
  root.section("volume", [&](File& file) {
    file.field("master", chosen.volumes.master, share_limits);
    file.field("battle", chosen.volumes.battle, share_limits);
    file.field("sea", chosen.volumes.sea, share_limits);
    file.field("alerts", chosen.volumes.alerts, share_limits);
  });
  root.section("keys", [&](File& file) {
    for (const ActionInfo& info : all_actions()) file.binding(info, chosen.keys);
  });
}

}  // namespace

PreferencesFile::PreferencesFile(std::filesystem::path path, const KeyboardLayout& layout)
    : path_(std::move(path)) {
  std::error_code ignored;
  if (!exists(symlink_status(path_, ignored))) return;
  try {
    Reader reader(TomlTable::parse(read_file(path_, max_file_bytes), path_.string()));
    const int format = reader.format();
    Preferences loaded;
    each_field(reader, loaded);
    reader.finish();
    if (format == 1) loaded.keys = bindings_from_format_1(loaded.keys, layout);
    saved_ = loaded;
  } catch (const InputError& error) {
    broken_ = true;
    fault_ =
        fmt::format("{}\nUntil the file is mended or removed, the defaults apply and changes are not saved.",
                    error.what());
  }
}

bool PreferencesFile::save(const Preferences& preferences) {
  if (preferences == saved_) return true;
  saved_ = preferences;
  unsaved_ = !write();
  return !unsaved_;
}

void PreferencesFile::retry() { unsaved_ = unsaved_ && !write(); }

bool PreferencesFile::write() {
  if (path_.empty()) fault_ = "There is no folder for them. " + no_folder_advice();
  if (broken_ || path_.empty()) return false;
  Writer writer;
  writer.field("format", current_format);
  each_field(writer, saved_);
  std::ostringstream text;
  text << "# Ironwake rewrites this file when a setting changes. A scale or a rate of 0 is "
          "automatic.\n# A key is named for what a US keyboard has in its place.\n\n"
       << toml::toml_formatter(writer.table, toml::format_flags::allow_unicode_strings |
                                                 toml::format_flags::relaxed_float_precision)
       << '\n';
  try {
    save_file(path_, text.str());
    fault_.clear();
  } catch (const std::system_error& error) {
    fault_ = error.what();
  }
  return fault_.empty();
}

}  // namespace ironwake::client
