// The panels and labels of a battle, drawn by the real interface with no window.
#include <gtest/gtest.h>

#include "client/ui/chart/map_painter.hpp"
#include "client/ui/hud/panels.hpp"
#include "client/ui/marks/water_overlay.hpp"
#include "client/ui/widgets/canvas.hpp"
#include "tests/client/client_fixture.hpp"

namespace ironwake::client::ui {
namespace {

constexpr Vec2 empty_water = ClientFixture::middle + Vec2{-200, 0};

class HudFixture : public ClientFixture {
 public:
  explicit HudFixture(std::vector<Vec2> towns = {town}) : ClientFixture(std::move(towns)) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().DisplaySize = im(test_screen);
    load_theme(1);
    ImGui::GetIO().Fonts->Build();
  }
  ~HudFixture() { ImGui::DestroyContext(); }
  HudFixture(const HudFixture&) = delete;
  HudFixture& operator=(const HudFixture&) = delete;

  /// One frame, in the order in which the game does it.
  void frame(Input input = {}, const std::function<void(Hud&)>& draw = draw_hud) {
    input.mouse = mouse_at;
    input.mouse_inside = true;
    context.input = input;
    ImGui::GetIO().MousePos = im(mouse_at);
    ImGui::NewFrame();
    battle_input.handle(input, context.preferences.keys, unclaimed(context, memory), frame_s);
    battle_input.frame_scene(test_screen, 0);
    lay_water_overlay(match, battle_input);
    Hud hud{context, memory, match, battle_input, chart_};
    draw(hud);
    ImGui::Render();
  }

  void settle() {
    for (int count = 0; count < 120; ++count) frame();
  }

  void right_click(Point at) {
    mouse_at = at;
    frame();
    frame({.clicked = MouseButton::Right});
  }

  /// Puts a place on the sea at a point of the screen.
  void show_at(Vec2 place, Point at) {
    battle_input.look_at(battle_input.camera().focus() + place - battle_input.lens().water_at(at));
    battle_input.camera().settle();
    settle();
  }

  UiContext context;
  HudMemory memory;
  Point mouse_at{0};

 private:
  ChartPicture chart_;
};

/// The letters that the last frame drew outside any panel, without their shadows.
std::vector<Box> letters_drawn() {
  const ImVector<ImDrawVert>& vertices = ImGui::GetBackgroundDrawList()->VtxBuffer;
  std::vector<Box> letters;
  for (int at = 0; at + 3 < vertices.size(); ++at) {
    const ImDrawVert& first = vertices[at];
    const ImDrawVert& third = vertices[at + 2];
    const bool is_letter = first.uv.x < third.uv.x && first.uv.y < third.uv.y && first.col == third.col &&
                           vertices[at + 1].pos.y == first.pos.y && vertices[at + 1].pos.x == third.pos.x &&
                           vertices[at + 3].pos.x == first.pos.x && vertices[at + 3].pos.y == third.pos.y;
    if (is_letter && first.col != ink::dark) letters.push_back({point_of(first.pos), point_of(third.pos)});
  }
  return letters;
}

/// How many pairs of letters overlap by more than neighbours in a word do.
int collisions(const std::vector<Box>& letters) {
  int count = 0;
  for (std::size_t one = 0; one < letters.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other)
      count += letters[one].inset(1.5F).overlaps(letters[other].inset(1.5F)) ? 1 : 0;
  }
  return count;
}

std::vector<Vec2> close_towns() {
  return {ClientFixture::middle + Vec2{-60, -330}, ClientFixture::middle + Vec2{90, -325},
          ClientFixture::middle + Vec2{0, -70}};
}

/// Ships side by side, and objectives and pings on top of each other.
void crowd(HudFixture& test) {
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot)
    test.own(slot).motion.position = ClientFixture::middle + Vec2{8, 4} * static_cast<float>(slot);
  for (const Vec2 place : {close_towns()[0], close_towns()[0] + Vec2{10, 0}}) {
    test.match.objectives.push_back({.text = "Go", .mark = place});
    test.match.receive(Ping{PingKind::attack, place, ClientFixture::seat});
  }
  test.play(ticks(2));
}

TEST(Labels, DoNotCollideOnTheChartOrTheMinimap) {
  for (const bool named : {true, false}) {
    HudFixture test(close_towns());
    crowd(test);
    const MapPainter sheet(test.match.map(), Box::at({100, 100}, Point(named ? 440 : 164)), named ? 4 : 2.5F);
    test.frame({}, [&](Hud& hud) { draw_marks(hud, sheet, named); });
    std::size_t wanted = 2 + 2 + (named ? ships_per_seat : 0);
    for (std::size_t id = 0; named && id < close_towns().size(); ++id) {
      wanted += static_cast<std::size_t>(std::ranges::count_if(
          settlement_name(test.match.map(), static_cast<SiteId>(id)), [](char one) { return one != ' '; }));
    }
    EXPECT_EQ(letters_drawn().size(), wanted) << "none is left out";
    EXPECT_EQ(collisions(letters_drawn()), 0);
  }
}

TEST(Labels, DoNotCollideOnTheSea) {
  HudFixture test(close_towns());
  crowd(test);
  test.battle_input.camera().set_distance(Camera::farthest_m);
  test.settle();
  EXPECT_GT(letters_drawn().size(), 30);
  EXPECT_EQ(collisions(letters_drawn()), 0);
}

Point inbox_card() { return hud_layout(test_screen, false, false).inbox.min + Point(100, 14); }

TEST(InboxPanel, PassesARightClickOnToTheSea) {
  HudFixture test;
  ASSERT_FALSE(test.match.inbox.bulletins().empty());
  test.show_at(ClientFixture::town, inbox_card());
  test.right_click(inbox_card());
  const std::vector<Order> orders = test.orders();
  ASSERT_EQ(orders.size(), 1);
  EXPECT_EQ(orders[0].site, SiteId{0});
}

TEST(InboxPanel, LeavesTheStarOfAnObjectiveUnderItInReach) {
  HudFixture test;
  test.match.objectives.push_back({.text = "Go", .mark = empty_water});
  test.show_at(empty_water, inbox_card());
  bool found = false;
  for (int step = 0; step < 40 * 40 && !found; ++step) {
    const int row = step / 40;
    test.mouse_at = inbox_card() + Point(step % 40 - 20, row - 20) * 8.0F;
    test.frame();
    found = test.battle_input.hovered() && test.battle_input.hovered()->point == empty_water;
  }
  EXPECT_TRUE(found);
}

/// Leaves a lone player at the first of two lines, with the game paused for it.
void interrupt_with_dialogue(HudFixture& test) {
  test.match.roster.can_pause = true;
  test.match.receive(
      Dialogue{{{"Mate", Portrait::officer, "Listen."}, {"Mate", Portrait::officer, "Do it."}}});
  test.frame();
  test.match.roster.paused = true;
}

TEST(DialogueBox, LeavesTheWheelToZoom) {
  HudFixture test;
  interrupt_with_dialogue(test);
  test.mouse_at = test_screen / 2.0F;
  test.frame({.wheel = 3});
  test.settle();
  EXPECT_TRUE(test.match.listening());
  EXPECT_LT(test.battle_input.camera().distance_m(), 0.8F * Camera::usual_m);
}

TEST(DialogueBox, TakesAnOrderOnAnyLineHoweverSoon) {
  HudFixture test;
  interrupt_with_dialogue(test);
  test.right_click(test.battle_input.lens().project(empty_water));
  EXPECT_EQ(test.orders().size(), 1);
  EXPECT_TRUE(test.match.conversation.has_more()) << "no line is lost";
}

TEST(PausedOrders, ShowOnTheSeaAndTheCardsUntilTheServerAnswers) {
  HudFixture test;
  test.match.roster.paused = true;
  const Vec2 later = empty_water + Vec2{0, 150};
  test.battle_input.orders().order({empty_water}, false);
  test.battle_input.orders().order({later}, true);
  test.battle_input.perform(Action::hold_fire, false);
  test.settle();
  const auto is_drawn = [&](Vec2 from, Vec2 to) {
    return std::ranges::any_of(test.match.scene.lines, [&](const WaterLine& line) {
      return within(line.points.front(), from, 1) && within(line.points.back(), to, 1);
    });
  };
  EXPECT_TRUE(is_drawn(test.own(0).position(), empty_water));
  EXPECT_TRUE(is_drawn(empty_water, later));
  EXPECT_EQ(test.match.latest.fleet[2].task, Verb::move);
  EXPECT_TRUE(test.battle_input.orders().is_active(Action::hold_fire));

  test.match.roster.paused = false;
  test.play();
  EXPECT_EQ(test.match.latest.fleet, test.snapshot.fleet);
}

TEST(EndScreen, OfAMissionLeavesTheShipsInView) {
  HudFixture test;
  MatchInfo match_info = *test.match.match_info;
  match_info.mission = "tutorial";
  match_info.mode.co_op = true;
  test.match.match_info = std::make_shared<const MatchInfo>(match_info);
  test.match.outcome = Outcome{Team::blue, Ending::objectives, 1, std::vector<Score>(seat_count(1))};
  test.settle();
  const ImRect dialog = ImGui::FindWindowByName("end")->Rect();
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    const Point at = test.battle_input.lens().project(test.own(slot).position());
    EXPECT_TRUE(test.battle_input.lens().shows(at) && !dialog.Contains(im(at))) << slot;
  }
}

}  // namespace
}  // namespace ironwake::client::ui
