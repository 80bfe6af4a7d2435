// Spots pigeonhole contradictions, such as five values with four cells to go to. Guessing alone
// would try every arrangement of the other cells first.
#pragma once

#include <array>
#include <cstdint>

#include "board.hpp"

namespace knobel {

// Candidate masks by row and column, whatever the grid's size.
using Candidates = std::array<std::array<std::uint16_t, kLanes>, kLanes>;

// Bipartite matching by augmenting paths. Each item's options are a bit mask.
class Matching {
  public:
    explicit Matching(const std::array<std::uint16_t, kLanes>& options) : options_(options) {}

    bool covers(int items) {
        for (int item = 0; item < items; ++item) {
            visited_ = 0;
            if (!assign(item)) return false;
        }
        return true;
    }

  private:
    bool assign(int item) {
        if (const unsigned free = options_[item] & ~taken_) {
            taken_ |= free & -free;
            owner_[__builtin_ctz(free)] = item;
            return true;
        }
        while (const unsigned open = options_[item] & ~visited_) {
            const int option = __builtin_ctz(open);
            visited_ |= 1u << option;
            if (assign(owner_[option])) {
                owner_[option] = item;
                return true;
            }
        }
        return false;
    }

    const std::array<std::uint16_t, kLanes>& options_;
    int owner_[kLanes] = {};
    unsigned taken_ = 0, visited_ = 0;
};

// Can each unit give its cells different values, and each value give its rows different columns?
inline bool has_room(const Candidates& cells, int box_rows, int box_columns) {
    const int size = box_rows * box_columns;
    Candidates columns{}, boxes{}, planes{};
    for (int row = 0; row < size; ++row) {
        for (int column = 0; column < size; ++column) {
            const std::uint16_t mask = cells[row][column];
            columns[column][row] = mask;
            boxes[row / box_rows * box_rows + column / box_columns]
                 [row % box_rows * box_columns + column % box_columns] = mask;
            for (unsigned rest = mask; rest != 0; rest &= rest - 1) {
                planes[__builtin_ctz(rest)][row] |= 1u << column;
            }
        }
    }
    for (int index = 0; index < size; ++index) {
        for (const auto& options : {cells[index], columns[index], boxes[index], planes[index]}) {
            if (!Matching(options).covers(size)) return false;
        }
    }
    return true;
}

}  // namespace knobel
