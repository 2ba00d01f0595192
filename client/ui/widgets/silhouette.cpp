#include "client/ui/widgets/draw.hpp"

namespace ironwake::client::ui {
namespace {

/// A trapezium with a level foot and top, in hundredths of the ship's length from the stern and the
/// waterline.
struct Block {
  float foot;
  float foot_aft;
  float foot_fore;
  float top;
  float top_aft;
  float top_fore;
};

// clang-format off
constexpr std::array patrol{
    Block{0, 2, 86, 11, 0, 100}, Block{11, 26, 64, 22, 30, 55}, Block{22, 38, 43, 37, 35, 37},
    Block{11, 69, 79, 17, 70, 77}, Block{14, 77, 90, 16, 77, 90}, Block{11, 6, 22, 15, 6, 22}};
constexpr std::array destroyer{
    Block{0, 3, 92, 7, 0, 100}, Block{7, 27, 68, 12, 28, 66}, Block{12, 52, 65, 20, 53, 62},
    Block{20, 54, 58, 33, 55, 56}, Block{12, 38, 47, 21, 37, 43}, Block{7, 73, 82, 12, 74, 80},
    Block{9, 80, 91, 11, 80, 91}, Block{7, 14, 23, 12, 16, 22}, Block{9, 5, 16, 11, 5, 16}};
constexpr std::array cruiser{
    Block{0, 3, 94, 7, 0, 100}, Block{7, 24, 72, 11, 25, 72}, Block{11, 49, 61, 19, 50, 59},
    Block{19, 51, 58, 24, 51, 57}, Block{24, 53, 55, 32, 53, 54}, Block{11, 39, 46, 21, 39, 44},
    Block{11, 29, 36, 19, 29, 34}, Block{11, 63, 71, 15, 64, 70}, Block{13, 70, 80, 14, 70, 80},
    Block{7, 76, 85, 11, 77, 83}, Block{9, 83, 94, 10, 83, 94}, Block{7, 13, 22, 11, 15, 21},
    Block{9, 4, 15, 10, 4, 15}};
constexpr std::array submarine{
    Block{0, 20, 93, 6, 2, 100}, Block{6, 2, 100, 12, 20, 93}, Block{12, 52, 72, 24, 56, 70},
    Block{24, 62, 64, 32, 62, 64}, Block{6, 2, 14, 18, 2, 6}};
constexpr std::array fortress{
    Block{0, 0, 100, 8, 4, 96}, Block{8, 30, 70, 17, 33, 67}, Block{17, 44, 56, 30, 45, 55},
    Block{8, 10, 24, 14, 12, 22}, Block{8, 76, 90, 14, 78, 88}};
constexpr std::array harvester{
    Block{0, 2, 90, 10, 0, 94}, Block{10, 6, 24, 24, 8, 22}, Block{10, 32, 66, 19, 28, 70},
    Block{10, 74, 79, 32, 88, 91}, Block{14, 93, 100, 32, 88, 92}};
constexpr std::array raider{
    Block{0, 6, 80, 8, 0, 100}, Block{8, 24, 62, 17, 20, 44}, Block{17, 26, 36, 32, 14, 17},
    Block{8, 68, 78, 13, 68, 84}};
// clang-format on

std::span<const Block> blocks_of(std::string_view model) {
  if (model == "patrol") return patrol;
  if (model == "cruiser") return cruiser;
  if (model == "submarine") return submarine;
  if (model == "base") return fortress;
  if (model == "harvester") return harvester;
  if (model == "raider") return raider;
  return destroyer;
}

}  // namespace

void silhouette(Box box, const ShipClass& ship, Colour colour) {
  constexpr float longest_m = 90;
  constexpr float tallest = 33;
  // True scale would leave the smallest ship too small to read.
  const float share = std::min(1.0F, std::cbrt(ship.length_m / longest_m));
  const float step = std::min(box.width() / 100, box.height() / tallest) * share;
  const Point stern = box.point(anchor::bottom) - Point(50 * step, 0);
  const auto at = [&](float along, float up) { return stern + Point(along, -up) * step; };
  for (const Block& block : blocks_of(ship.model)) {
    shape(std::array{at(block.top_aft, block.top), at(block.top_fore, block.top),
                     at(block.foot_fore, block.foot), at(block.foot_aft, block.foot)},
          colour);
  }
}

}  // namespace ironwake::client::ui
