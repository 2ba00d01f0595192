#include "client/app/key_migration.hpp"

#include <algorithm>

namespace ironwake::client {
namespace {

/// What QWERTY, AZERTY, QWERTZ and Dvorak print on the letter keys of a QWERTY keyboard, row by row. Each had
/// a preset, which put the actions in their default places.
constexpr std::array<std::string_view, 4> presets{"QWERTYUIOPASDFGHJKLZXCVBNM", "AZERTYUIOPQSDFGHJKLWXCVBN,",
                                                  "QWERTZUIOPASDFGHJKLYXCVBNM", "',.PYFGCRLAOEUIDHTN;QJKXBM"};

bool is_preset(const Bindings& stored, std::string_view letters) {
  return std::ranges::all_of(all_actions(), [&](const ActionInfo& info) {
    const std::string_view name = key_names()[index(info.qwerty)];
    return key_names()[index(stored.key(info.action))] ==
           (info.qwerty <= Key::Z ? letters.substr(presets[0].find(name), 1) : name);
  });
}

}  // namespace

Bindings bindings_from_format_1(const Bindings& stored, const KeyboardLayout& layout) {
  Bindings placed;
  if (std::ranges::any_of(presets, [&](std::string_view letters) { return is_preset(stored, letters); }))
    return placed;
  for (const ActionInfo& info : all_actions())
    placed.bind(info.action, layout.key_that_types(stored.key(info.action)));
  return placed;
}

}  // namespace ironwake::client
