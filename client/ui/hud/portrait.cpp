// The faces of those who speak, built from ovals and flat shapes on a square of 100 by 100.
#include "client/ui/hud/panels.hpp"

namespace ironwake::client::ui {
namespace {

constexpr Colour navy = rgb(0x1c2f55);
constexpr Colour linen = rgb(0xf1f0e8);
constexpr Colour soot = rgb(0x14161d);
constexpr Colour shadow = rgb(0x000000, 0.16F);

class Easel {
 public:
  explicit Easel(Box box) : box_(box) {}

  /// Convex, and clockwise.
  void patch(std::initializer_list<Point> corners, Colour colour) const { shape(placed(corners), colour); }

  void stripe(std::initializer_list<Point> points, Colour colour, float width) const {
    path(placed(points), colour, width * box_.width() / side);
  }

  /// With `turns` at a half, only its top.
  void oval(Point centre, Point radii, Colour colour, float turns = 1) const {
    constexpr int steps = 28;
    std::vector<Point> corners;
    for (int step = 0; step < (turns < 1 ? steps + 1 : steps); ++step) {
      const float angle_rad = pi + 2 * pi * turns * static_cast<float>(step) / steps;
      corners.push_back(centre + radii * Point(std::cos(angle_rad), std::sin(angle_rad)));
    }
    shape(placed(corners), colour);
  }

  void backdrop(Colour colour) const {
    fill(box_, colour, 0);
    oval({50, 48}, {43, 43}, rgb(0xffffff, 0.09F));
  }

  void bust(Colour coat, Colour skin) const {
    patch({{16, 84}, {38, 75}, {62, 75}, {84, 84}, {92, 101}, {8, 101}}, coat);
    patch({{42, 62}, {58, 62}, {59, 77}, {50, 85}, {41, 77}}, skin);
    patch({{42, 62}, {58, 62}, {58, 73}, {42, 77}}, shadow);
    for (const float x : {31.0F, 69.0F}) oval({x, 50}, {3.5F, 5}, skin);
    oval({50, 48}, {19, 23}, skin);
  }

  /// A positive `frown` lowers the inner ends of the brows, and a positive `smile` the middle of the mouth.
  void face(Colour brows, float frown, float smile) const {
    for (const float way : {-1.0F, 1.0F}) {
      oval({50 + 8 * way, 48}, {3.6F, 2.4F}, linen);
      oval({51 + 8 * way, 48}, {1.9F, 2.3F}, soot);
      stripe({{50 + 4 * way, 43 + frown}, {50 + 13 * way, 43}}, brows, 2);
    }
    patch({{50, 49}, {53.5F, 57}, {48, 57.5F}}, shadow);
    stripe({{44, 62}, {48, 62 + smile}, {52, 62 + smile}, {56, 62}}, rgb(0x6b2c28), 1.7F);
  }

  void peaked_cap(Colour crown) const {
    patch({{22, 22}, {36, 13}, {64, 13}, {78, 22}, {69, 32}, {31, 32}}, crown);
    patch({{31, 29}, {69, 29}, {69, 36}, {31, 36}}, soot);
    patch({{28, 36}, {72, 36}, {62, 41}, {38, 41}}, soot);
    stripe({{31, 35}, {69, 35}}, ink::brass, 1.6F);
    oval({50, 24}, {4, 4.5F}, ink::brass);
  }

 private:
  static constexpr float side = 100;

  [[nodiscard]] std::vector<Point> placed(std::vector<Point> points) const {
    for (Point& point : points) point = box_.point(point / side);
    return points;
  }

  Box box_;
};

void paint_admiral(const Easel& easel) {
  constexpr Colour beard = rgb(0xd9dde2);
  easel.backdrop(rgb(0x3d6690));
  easel.bust(navy, rgb(0xe0ac8a));
  easel.patch({{32, 55}, {68, 55}, {66, 68}, {57, 79}, {43, 79}, {34, 68}}, beard);
  easel.oval({50, 53}, {13, 5}, rgb(0xe0ac8a));
  easel.face(beard, 1, 0);
  easel.peaked_cap(linen);
  for (const float way : {-1.0F, 1.0F}) {
    easel.stripe({{50 + 18 * way, 79}, {50 + 35 * way, 86}}, ink::brass, 6);
    easel.oval({50 + 7 * way, 93}, {2, 2}, ink::brass);
  }
}

void paint_officer(const Easel& easel) {
  easel.backdrop(rgb(0x3f8494));
  easel.oval({50, 50}, {24, 22}, soot);
  easel.bust(linen, rgb(0x9a6444));
  easel.face(soot, 0, 1.5F);
  easel.peaked_cap(navy);
  easel.patch({{48, 84}, {52, 84}, {55, 101}, {45, 101}}, navy);
  for (const float way : {-1.0F, 1.0F}) easel.stripe({{50 + 16 * way, 79}, {50 + 32 * way, 85}}, navy, 5);
}

void paint_navigator(const Easel& easel) {
  constexpr Colour hair = rgb(0x9c4a22);
  easel.backdrop(rgb(0x3b4a8c));
  easel.bust(rgb(0x24566b), rgb(0xf0c4a0));
  easel.oval({50, 40}, {21, 20}, hair, 0.5F);
  easel.face(hair, -0.5F, 1);
  for (const float x : {42.0F, 58.0F}) {
    easel.stripe({{x - 6, 45}, {x + 6, 45}, {x + 5, 53}, {x - 5, 53}, {x - 6, 45}}, ink::brass, 1.4F);
  }
  easel.stripe({{29, 46}, {30, 30}, {40, 19}, {60, 19}, {70, 30}, {71, 46}}, soot, 3);
  for (const float x : {29.0F, 71.0F}) easel.oval({x, 50}, {5, 8}, soot);
  easel.stripe({{29, 56}, {33, 65}, {41, 67}}, soot, 2);
  easel.oval({42, 67}, {3, 2.4F}, soot);
}

void paint_settler(const Easel& easel) {
  constexpr Colour straw = rgb(0xe2bf6c);
  constexpr Colour scarf = rgb(0xc2493a);
  easel.backdrop(rgb(0x4f8a62));
  easel.bust(rgb(0x7a5a3c), rgb(0xc98e62));
  easel.face(rgb(0x4a3222), -2, -0.5F);
  easel.patch({{36, 74}, {64, 74}, {50, 93}}, scarf);
  easel.oval({50, 33}, {38, 7}, straw);
  easel.oval({50, 31}, {19, 19}, straw, 0.5F);
  easel.stripe({{31, 29}, {69, 29}}, scarf, 4);
}

void paint_harvester(const Easel& easel) {
  constexpr Colour steel = rgb(0x7b7f86);
  constexpr Colour amber = rgb(0xffb628);
  easel.backdrop(rgb(0x5c4218));
  easel.patch({{12, 80}, {88, 80}, {95, 101}, {5, 101}}, soot);
  for (const float x : {18.0F, 38.0F, 58.0F, 78.0F}) easel.stripe({{x + 7, 86}, {x - 3, 102}}, amber, 6);
  easel.patch({{40, 66}, {60, 66}, {60, 81}, {40, 81}}, rgb(0x3a3d44));
  easel.stripe({{66, 24}, {72, 8}}, steel, 2);
  easel.oval({72, 8}, {2.5F, 2.5F}, amber);
  easel.patch({{34, 20}, {66, 20}, {76, 32}, {72, 64}, {62, 73}, {38, 73}, {28, 64}, {24, 32}}, steel);
  easel.patch({{50, 20}, {66, 20}, {76, 32}, {72, 64}, {62, 73}, {50, 73}}, shadow);
  easel.oval({50, 41}, {15, 15}, soot);
  easel.oval({50, 41}, {10, 10}, amber);
  easel.oval({50, 41}, {4, 4}, linen);
  for (const float x : {40.0F, 46.5F, 53.5F, 60.0F}) easel.stripe({{x, 60}, {x, 69}}, soot, 3);
}

void paint_raider(const Easel& easel) {
  constexpr Colour violet = rgb(0x9a55e0);
  easel.backdrop(rgb(0x3c2a58));
  easel.bust(soot, rgb(0xcfa488));
  easel.face(soot, 3, -1);
  easel.oval({50, 39}, {21, 19}, violet, 0.5F);
  easel.patch({{68, 33}, {85, 40}, {79, 49}}, violet);
  easel.stripe({{32, 55}, {66, 38}}, soot, 2);
  easel.oval({42, 49}, {6, 5.5F}, soot);
  easel.stripe({{63, 52}, {59, 62}}, rgb(0x9c5a50), 1.5F);
  easel.oval({70, 58}, {2.5F, 3}, ink::brass);
  easel.stripe({{30, 79}, {62, 102}}, violet, 6);
}

}  // namespace

void portrait(Box box, Portrait who) {
  {
    const Clip clip(box);
    const Easel easel(box);
    switch (who) {
      case Portrait::admiral: paint_admiral(easel); break;
      case Portrait::officer: paint_officer(easel); break;
      case Portrait::navigator: paint_navigator(easel); break;
      case Portrait::settler: paint_settler(easel); break;
      case Portrait::harvester: paint_harvester(easel); break;
      case Portrait::raider: paint_raider(easel); break;
    }
  }
  stroke(box.inset(-1), faded(ink::brass, 0.7F), 2, 1.5F);
}

}  // namespace ironwake::client::ui
