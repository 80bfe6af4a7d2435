// Depth-first search that guesses where guesses have failed lately.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <vector>

#include "board.hpp"
#include "matching.hpp"

namespace knobel {

struct Request {
    Candidates candidates{};
    std::uint64_t limit = 1;
    // Asked every few hundred nodes, with the number of solutions so far.
    std::function<bool(std::uint64_t)> may_continue;
};

struct Outcome {
    std::uint64_t count = 0;
    bool gave_up = false;
    Candidates first_solution{};
};

template <int BoxRows, int BoxColumns>
class Search {
    using State = Board<BoxRows, BoxColumns>;
    static constexpr int kSize = State::kSize;
    static constexpr int kNodesBetweenChecks = 256;
    static constexpr int kSolved = -1;
    // Each failure counts this much more than the one before, so old ones fade.
    static constexpr float kGrowth = 1.01f;
    static constexpr float kRescaleAbove = 1e20f;

  public:
    KNOBEL_INLINE Outcome run(const Request& request) {
        Outcome outcome;
        State board;
        std::memcpy(board.rows, request.candidates.data(), sizeof board.rows);
        for (float& weight : weights_) weight = 1;
        std::vector<State> untried;
        int guessed = 0;
        bool room_check_due = false;

        for (std::uint64_t nodes = 1;; ++nodes) {
            if (nodes % kNodesBetweenChecks == 0) {
                outcome.gave_up = !request.may_continue(outcome.count);
                if (outcome.gave_up) return outcome;
                room_check_due = true;
            }
            bool viable = board.propagate();
            // Too slow for every node. It stays due while it fails, which unwinds the whole
            // hopeless subtree.
            if (viable && room_check_due) {
                viable = has_room(candidates_of(board), BoxRows, BoxColumns);
                room_check_due = !viable;
            }
            if (!viable) {
                blame(board, guessed);
            } else if (const int cell = choose_cell(board); cell != kSolved) {
                guessed = cell;
                const int row = cell / kLanes, column = cell % kLanes;
                const std::uint16_t options = board.rows[row][column];
                const std::uint16_t guess = options & -options;
                board.rows[row][column] = options ^ guess;
                untried.push_back(board);
                board.rows[row][column] = guess;
                continue;
            } else {
                if (outcome.count == 0) outcome.first_solution = candidates_of(board);
                if (++outcome.count == request.limit) return outcome;
            }
            if (untried.empty()) return outcome;
            board = untried.back();
            untried.pop_back();
        }
    }

  private:
    static KNOBEL_INLINE Candidates candidates_of(const State& board) {
        Candidates candidates{};
        std::memcpy(candidates.data(), board.rows, sizeof board.rows);
        return candidates;
    }

    // The open cell with the highest weight over its candidate count squared.
    KNOBEL_INLINE int choose_cell(const State& board) const {
        alignas(64) std::uint16_t counts[kSize * kLanes];
        for (int row = 0; row < kSize; ++row) {
            const Row row_counts = count_bits(board.rows[row]);
            std::memcpy(counts + row * kLanes, &row_counts, sizeof row_counts);
        }
        // Positive floats sort like their bits. With the cell's number in the lowest byte, one
        // integer maximum finds the cell, and the compiler can vectorise that.
        std::int32_t best = 0;
        for (int cell = 0; cell < kSize * kLanes; ++cell) {
            const int count = counts[cell];
            const float score = weights_[cell] / static_cast<float>(count * count + 1);
            std::int32_t key;
            std::memcpy(&key, &score, sizeof key);
            key = ((key | 0x1FF) - cell) & -static_cast<std::int32_t>(count > 1);
            best = key > best ? key : best;
        }
        return best == 0 ? kSolved : 0xFF - (best & 0xFF);
    }

    KNOBEL_INLINE void blame(const State& board, int guessed) {
        alignas(64) std::uint16_t cells[kSize * kLanes];
        std::memcpy(cells, board.rows, sizeof cells);
        const float penalty = penalty_;
        for (int cell = 0; cell < kSize * kLanes; ++cell) {
            weights_[cell] += cells[cell] == 0 ? penalty : 0.0f;
        }
        weights_[guessed] += penalty;
        penalty_ *= kGrowth;
        if (penalty_ > kRescaleAbove) {
            // The 1 keeps weights out of the denormal range, where arithmetic is slow.
            for (float& weight : weights_) weight = weight * (1e6f / kRescaleAbove) + 1;
            penalty_ *= 1e6f / kRescaleAbove;
        }
    }

    alignas(64) float weights_[kSize * kLanes];
    float penalty_ = 1;
};

}  // namespace knobel
