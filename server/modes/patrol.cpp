// Patrol: all commanders play one mission together. Only the mission's triggers can win it. It is lost when
// the base sinks or time runs out.
#include "server/modes/mission_runner.hpp"
#include "server/modes/mode.hpp"

namespace ironwake::server {
namespace {

class Patrol : public Mode {
 public:
  explicit Patrol(std::shared_ptr<const Mission> mission)
      : mission_(std::move(mission)), runner_(*mission_) {}

  [[nodiscard]] ModeInfo info() const override {
    return {.id = std::string(patrol_mode), .co_op = true, .attrition = false};
  }

  void set_up(World& world) override {
    world.time_limit_ticks = mission_->time_limit_ticks;
    home_ = add_base(world, Team::blue);
    if (mission_->enemy_base) enemy_base_ = add_base(world, Team::red);
  }

  void tick(World& world) override {
    if (!world[home_].afloat()) return conclude(world, Team::red, Ending::base);
    if (world.tick >= world.time_limit_ticks) return conclude(world, Team::red, Ending::time);
    runner_.advance(world);
  }

  [[nodiscard]] std::vector<Objective> objectives(const World& world) const override {
    std::vector<Objective> all = runner_.objectives(world);
    all.push_back({.side = Team::blue, .unit = home_});
    if (enemy_base_ && world[*enemy_base_].afloat()) all.push_back({.side = Team::red, .unit = enemy_base_});
    return all;
  }

 private:
  std::shared_ptr<const Mission> mission_;
  MissionRunner runner_;
  UnitId home_{};
  std::optional<UnitId> enemy_base_;
};

}  // namespace

std::unique_ptr<Mode> make_patrol(std::shared_ptr<const Mission> mission) {
  return std::make_unique<Patrol>(std::move(mission));
}

}  // namespace ironwake::server
