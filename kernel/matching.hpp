// Spots pigeonhole contradictions, such as five values with four cells to go to. Guessing alone
// would try every arrangement of the other cells first.
#pragma once

#include "layout.hpp"

namespace knobel {

// Bipartite matching by augmenting paths. Each item's options are a bit mask.
class Matching {
  public:
    explicit Matching(const std::array<Mask, kLanes>& options) : options_(options) {}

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

    const std::array<Mask, kLanes>& options_;
    int owner_[kLanes] = {};
    unsigned taken_ = 0, visited_ = 0;
};

// Can each unit give its cells different values, and each value give its rows different columns?
inline bool has_room(const Masks& board, Shape shape) {
    const int size = shape.size();
    Masks rows{}, columns{}, boxes{}, planes{};
    for (int column = 0; column < size; ++column) {
        const int lane = shape.lane_of(column);
        const int stack = column / shape.box_columns, place = column % shape.box_columns;
        for (int row = 0; row < size; ++row) {
            const Mask mask = board[row][lane];
            const int band = row / shape.box_rows, level = row % shape.box_rows;
            rows[row][column] = columns[column][row] = mask;
            boxes[band * shape.box_rows + stack][level * shape.box_columns + place] = mask;
            for (unsigned rest = mask; rest != 0; rest &= rest - 1) {
                planes[__builtin_ctz(rest)][row] |= 1u << column;
            }
        }
    }
    for (int index = 0; index < size; ++index) {
        for (const auto& options : {rows[index], columns[index], boxes[index], planes[index]}) {
            if (!Matching(options).covers(size)) return false;
        }
    }
    return true;
}

}  // namespace knobel
