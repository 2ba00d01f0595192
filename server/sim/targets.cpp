#include "server/sim/targets.hpp"

#include "server/sim/tasks.hpp"

namespace ironwake::server {
namespace {

/// Only what the team knows: a ship that sank in the fog is merely out of sight.
bool is_destroyed(const World& world, Team team, const Task& task) {
  if (task.site) return world.settlements[index(*task.site)].stores <= 0;
  return task.target && world[*task.target].contact.presence == Presence::sinking &&
         knows(team, world[*task.target]);
}

/// Returns false when the task's target is out of sight.
bool follow_target(const World& world, Team team, Task& task) {
  if (!task.target) return true;
  const Unit& target = world[*task.target];
  if (!target.afloat() || !knows(team, target)) return false;
  task.point = target.position();
  return true;
}

/// The same task, for the place where its target was last seen.
Task search_for(Task task) {
  if (task.verb == Verb::attack) task.verb = Verb::attack_move;
  if (task.verb == Verb::follow) task.verb = Verb::move;
  task.target.reset();
  return task;
}

/// What is left of the last order of a ship at `from`, when its target has been destroyed.
Task rest_of_voyage(const World& world, const Unit& ship, Vec2 from, Task task) {
  const float orbit_m = world.rules->settlement.orbit_m;
  const float near_m = task.site ? 1.5F * orbit_m : ship.design->reach_m;
  if (task.verb == Verb::evade || within(from, task.point, near_m)) return {.point = from};
  // A settlement stands on land.
  if (task.site) task.point += track(task.point, from) * orbit_m;
  task.verb = task.verb == Verb::attack ? Verb::attack_move : Verb::move;
  task.target.reset();
  task.site.reset();
  return task;
}

void track_queued_targets(const World& world, Unit& ship) {
  const auto is_void = [&](const Task& task) { return is_destroyed(world, ship.team, task); };
  std::vector<Task>& queue = ship.queue;
  queue.erase(std::remove_if(queue.begin(), queue.end() - 1, is_void), queue.end() - 1);
  if (is_void(queue.back())) {
    const Vec2 from = queue.size() > 1 ? queue[queue.size() - 2].point : ship.task.point;
    queue.back() = rest_of_voyage(world, ship, from, queue.back());
    if (queue.back().verb == Verb::stop) queue.pop_back();
  }
  ship.status.queued.clear();
  for (Task& task : queue) {
    follow_target(world, ship.team, task);
    ship.status.queued.push_back(task.point);
  }
}

}  // namespace

void track_targets(const World& world, Unit& ship) {
  // A wreck is in sight for longer than this, and each change is sent to the commander.
  constexpr Tick queue_ticks = ticks(1);
  if (!ship.queue.empty() && takes_turn(world, ship, queue_ticks)) track_queued_targets(world, ship);
  if (is_destroyed(world, ship.team, ship.task)) {
    begin_task(world, ship,
               ship.queue.empty() ? rest_of_voyage(world, ship, ship.position(), ship.task) : Task{});
  } else if (!follow_target(world, ship.team, ship.task)) {
    begin_task(world, ship, search_for(ship.task));
  }
}

}  // namespace ironwake::server
