// Finds places for labels where they cover neither each other nor the marks that they stand beside.
#pragma once

#include <optional>
#include <vector>

#include "client/ui/widgets/draw.hpp"

namespace ironwake::client::ui {

class LabelPlacer {
 public:
  void keep_off(Box box) { taken_.push_back(box); }
  [[nodiscard]] bool is_free(Box box) const;

  /// Takes the free place nearest to `wanted`, and inside `bounds` if there are any. There is none if that is
  /// farther off than `reach`.
  std::optional<Box> place(Box wanted, float reach, std::optional<Box> bounds = {});

 private:
  std::vector<Box> taken_;
};

}  // namespace ironwake::client::ui
