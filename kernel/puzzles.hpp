// The kernel's front door: checks a puzzle, and carries it into the lanes and its solution back.
#pragma once

#include <algorithm>
#include <utility>

#include "dispatch.hpp"

namespace knobel {

// Pairs of a cell's number and a value.
using Exclusions = std::vector<std::pair<int, int>>;

struct Answer {
    std::uint64_t count;
    bool gave_up;
    // The first solution, if there is one.
    std::array<std::uint8_t, kLanes * kLanes> values;
};

// Puzzles of one shape, each searched for up to `limit` solutions.
class Puzzles {
  public:
    Puzzles(int box_rows, int box_columns, std::string_view instruction_set, std::uint64_t limit,
            std::function<bool(std::uint64_t)> may_continue)
        : limit_(limit), may_continue_(std::move(may_continue)) {
        if (limit == 0) throw std::invalid_argument("limit must be at least 1");
        const Shape shape{std::min(box_rows, box_columns), std::max(box_rows, box_columns)};
        solver_ = solver_for(shape, instruction_set_named(instruction_set));
        size_ = shape.size();
        cells_ = size_ * size_;
        masks_[0] = (1u << size_) - 1;
        for (int value = 1; value <= size_; ++value) masks_[value] = 1u << (value - 1);
        const bool transposed = box_rows > box_columns;
        for (int column = 0; column < size_; ++column) {
            const int lane = shape.lane_of(column);
            for (int row = 0; row < size_; ++row) {
                spots_[transposed ? column * size_ + row : row * size_ + column] = {row, lane};
            }
        }
    }

    // `values` has one byte a cell, by rows, with 0 for a blank.
    Answer solve(std::string_view values, const Exclusions& excluded) const {
        const Outcome outcome = solver_({candidates_of(values, excluded), limit_, may_continue_});
        Answer answer{outcome.count, outcome.gave_up, {}};
        for (int cell = 0; cell < cells_ && outcome.count != 0; ++cell) {
            const Mask mask = outcome.first_solution[spots_[cell].row][spots_[cell].lane];
            answer.values[cell] = __builtin_ctz(mask) + 1;
        }
        return answer;
    }

  private:
    Masks candidates_of(std::string_view values, const Exclusions& excluded) const {
        if (values.size() != static_cast<std::size_t>(cells_)) {
            throw std::invalid_argument("values must hold one byte for each cell");
        }
        Masks candidates{};
        for (int cell = 0; cell < cells_; ++cell) {
            const std::uint8_t value = values[cell];
            if (value > size_) throw std::invalid_argument("a value exceeds the grid's size");
            candidates[spots_[cell].row][spots_[cell].lane] = masks_[value];
        }
        for (const auto& [cell, value] : excluded) {
            if (cell < 0 || cell >= cells_ || value < 1 || value > size_) {
                throw std::invalid_argument("an excluded candidate lies outside the grid");
            }
            candidates[spots_[cell].row][spots_[cell].lane] &= ~masks_[value];
        }
        return candidates;
    }

    std::uint64_t limit_;
    std::function<bool(std::uint64_t)> may_continue_;
    Solver solver_;
    int size_, cells_;
    // By value, and by cell.
    Mask masks_[kLanes + 1];
    Spot spots_[kLanes * kLanes];
};

}  // namespace knobel
