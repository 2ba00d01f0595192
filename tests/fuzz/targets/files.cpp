// Files that users bring, and the map and rules that a server sends.
#include <fstream>

#include <fmt/format.h>

#include "proto/messages.pb.h"
#include "server/ai/vocabulary.hpp"
#include "server/nav/base_sites.hpp"
#include "shared/map/map_file.hpp"
#include "shared/map/moving_ai.hpp"
#include "shared/protocol/compression.hpp"
#include "shared/protocol/match_info_codec.hpp"
#include "shared/protocol/protocol.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::server {
namespace {

constexpr int side_cells = min_map_cells;

void play_briefly(MatchSetup setup) {
  Match match(std::move(setup));
  while (match.world().tick < 10) match.tick();
}

/// A Map message whose land is not packed, and is as long as need be.
void read_sent_map(std::string_view input) {
  static const std::string rules = pack(*stock_rules());
  auto map = parse<wire::Map>(input);
  map.mutable_land()->resize(
      std::min<std::size_t>(std::size_t{map.width()} * map.height(), 2 * side_cells * side_cells));
  map.set_land(compress(map.land(), Effort::quick));
  wire::MatchInfo match_info;
  match_info.set_rules(rules);
  match_info.set_team_size(1);
  match_info.set_map(map.SerializeAsString());
  static const FramedMatchInfo keeps_rules_unpacked = [&] {
    wire::MatchInfo first = match_info;
    first.set_map(pack(draw_nav_map()->map()));
    return decode_match_info(first);
  }();
  decode_match_info(match_info);
}

bool run_map(std::string_view input) {
  try {
    if (input.starts_with('\x08')) {
      read_sent_map(input);
    } else if (input.starts_with("version")) {
      parse_moving_ai_scenario(input, "input");
    } else if (input.size() < std::size_t{side_cells} * side_cells && !input.starts_with("\x89PNG")) {
      parse_moving_ai_map(input, "input");
    } else if (const Coast coast = parse_map(input, "input").coast;
               coast.width() * coast.height() <= 2 * side_cells * side_cells) {
      static const Scratch folder;
      std::ofstream(folder / "map") << input;
      const NavMap nav_map(load_map(folder / "map"));
    }
    return true;
  } catch (const InputError&) {
    return false;
  } catch (const ProtocolError&) {
    return false;
  }
}

std::vector<std::string> map_seeds() {
  std::string large = fmt::format("type octile\nheight {}\nwidth {}\nmap\n", side_cells, 2 * side_cells);
  for (int row = 0; row < side_cells; ++row)
    large +=
        std::string(std::size_t{2} * side_cells, '.').replace(side_cells, 4, row % 40 < 9 ? "@@TT" : "....") +
        "\n";
  wire::Map sent;
  sent.set_width(side_cells);
  sent.set_height(side_cells);
  sent.set_land("\1\1\1");
  sent.mutable_blue_base()->set_x(200);
  sent.mutable_red_base()->set_x(800);
  sent.add_settlements()->set_y(400);
  return {large, sent.SerializeAsString(), "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.@.\r\nGST\r\n",
          "version 1\n0\ta.map\t3\t2\t0\t0\t2\t0\t3.41\n"};
}

bool run_tree(std::string_view input) {
  const TreeVocabulary& words = captains_vocabulary();
  std::string written;
  try {
    written = write_tree(parse_tree(input, "input", words), words);
  } catch (const InputError&) {
    return false;
  }
  insist(write_tree(parse_tree(written, "written", words), words) == written,
         "a tree is read as it was written");
  return complaint([&] {
           static MatchSetup setup = bot_match(1, 1);
           setup.tree_sets.fill(std::make_shared<const TreeSet>(
               load_tree_set(*stock_rules(), {{}, {{own_tree_name(Team::blue, 0), std::string(input)}}})));
           play_briefly(setup);
         })
      .empty();
}

std::vector<std::string> built_in(std::string_view kind, const std::string& extension) {
  std::vector<std::string> texts;
  for (const std::string& name : list_data({}, kind, extension))
    texts.push_back(find_data({}, kind, name + extension)->text);
  return texts;
}

/// Rules, a mission or dialogue.
bool run_data(std::string_view input) {
  static const Script script = load_script({});
  return complaint([&] {
           if (input.find("[[speaker]]") != std::string_view::npos) {
             parse_script({"input", std::string(input)});
           } else if (input.find("[[trigger]]") != std::string_view::npos) {
             parse_mission({"input", std::string(input)}, *stock_rules(), script);
           } else {
             static MatchSetup setup = bot_match(1, 1);
             setup.rules = std::make_shared<const Rules>(parse_rules(input, "input"));
             setup.tree_sets.fill(std::make_shared<const TreeSet>(load_tree_set(*setup.rules)));
             play_briefly(setup);
           }
         })
      .empty();
}

std::vector<std::string> data_seeds() {
  std::vector<std::string> all = built_in("dialogue", ".toml");
  std::ranges::move(built_in("missions", ".toml"), std::back_inserter(all));
  all.push_back(stock_rules()->source);
  all.emplace_back(R"(format = 2
match.respawn_s = 9
ship = [{ id = "a", based_on = "patrol", hull = 9 }, { id = "submarine", remove = true }]
weapon = [{ id = "gun", damage = 1 }, { id = "smoke", remove = true }])");
  return all;
}

}  // namespace

constinit const FuzzTarget map_target{"maps", run_map, map_seeds};
constinit const FuzzTarget tree_target{"trees", run_tree, [] { return built_in("trees", ".tree"); }};
constinit const FuzzTarget data_target{"data", run_data, data_seeds};

}  // namespace ironwake::server
