// Copies structs to and from the rows of a DeltaTable, by a list of columns. snapshot_schema.hpp has the
// lists.
#pragma once

#include "shared/protocol/delta_table.hpp"
#include "shared/view/messages.hpp"

namespace ironwake {

struct Cursor {
  std::size_t at = 0;      ///< Among the columns of one wide Column.
  std::uint64_t cell = 0;  ///< What the table holds now. To give it back is to send nothing.
};

template <class Thing>
struct Column {
  std::size_t number = 0;
  std::uint64_t (*limit)(const MatchInfo&) = nullptr;  ///< One more than the largest cell.
  std::uint64_t (*pack)(const Thing&, Cursor) = nullptr;
  void (*unpack)(std::uint64_t cell, Cursor, Thing&) = nullptr;  ///< Into a Thing that began empty.
  std::size_t width = 1;
};

/// An optional is 0 for none, and otherwise one more than its value.
template <class Value>
constexpr std::uint64_t to_cell(Value value) {
  return static_cast<std::uint64_t>(value);
}
template <class Value>
constexpr std::uint64_t to_cell(std::optional<Value> value) {
  return value ? to_cell(*value) + 1 : 0;
}
template <class Value>
constexpr void from_cell(std::uint64_t cell, Value& value) {
  value = static_cast<Value>(cell);
}
template <class Value>
constexpr void from_cell(std::uint64_t cell, std::optional<Value>& value) {
  if (cell != 0) value = static_cast<Value>(cell - 1);
}

template <class Thing, class Value>
Thing thing_with(Value Thing::*);

/// `first` and `rest` lead from the struct to a member, or to a member's member.
template <auto first, auto... rest>
void unpack_member(std::uint64_t cell, Cursor /*cursor*/, decltype(thing_with(first))& thing) {
  from_cell(cell, ((thing.*first).*....*rest));
}

/// The column for a whole number, an id or an optional id.
template <auto first, auto... rest, class Thing = decltype(thing_with(first))>
constexpr Column<Thing> member(std::size_t number, std::uint64_t (*limit)(const MatchInfo&)) {
  return {number, limit, [](const Thing& thing, Cursor) { return to_cell(((thing.*first).*....*rest)); },
          unpack_member<first, rest...>};
}

/// Adds the columns' limits to those of the table's other columns.
template <class Columns>
std::vector<std::uint64_t> limits_of(const Columns& columns, const MatchInfo& match,
                                     std::vector<std::uint64_t> limits = {}) {
  for (const auto& column : columns) {
    limits.resize(std::max(limits.size(), column.number + column.width));
    std::fill_n(limits.begin() + static_cast<std::ptrdiff_t>(column.number), column.width,
                column.limit(match));
  }
  return limits;
}

/// Calls `visit` with each index of the list as a constant, so that the compiler inlines each column's
/// functions.
template <const auto& columns, class Visit>
void each_column(Visit visit) {
  [&]<std::size_t... at>(std::index_sequence<at...>) {
    (visit(std::integral_constant<std::size_t, at>()), ...);
  }(std::make_index_sequence<columns.size()>());
}

template <const auto& columns, class Thing>
void pack_row(const Thing& thing, Tick now, DeltaTable& table, std::size_t row) {
  each_column<columns>([&](auto which) {
    constexpr Column<Thing> column = columns[which()];
    for (std::size_t at = 0; at < column.width; ++at)
      table.set(row, column.number + at, column.pack(thing, {at, table.get(row, column.number + at)}), now);
  });
}

template <const auto& columns, class Thing>
void unpack_row(const DeltaTable& table, std::size_t row, Thing& thing) {
  each_column<columns>([&](auto which) {
    constexpr Column<Thing> column = columns[which()];
    for (std::size_t at = 0; at < column.width; ++at)
      column.unpack(table.get(row, column.number + at), {at}, thing);
  });
}

}  // namespace ironwake
