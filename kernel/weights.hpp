// Which cell to guess in: one with few candidates that had a part in recent contradictions.
#pragma once

#include "board.hpp"

namespace knobel {

// A row of the board, and a lane in it.
struct Spot {
    int row, lane;
};

template <class Layout>
class Weights {
    using Vector = typename Layout::Vector;
    static constexpr int kSize = Layout::kSize;
    static constexpr int kMaxHalvings = 2;
    // A fade takes an eighth, so a weight stays below 8 * 16 * (64 + 320), which fits a lane.
    static constexpr Mask kBase = 256, kBlame = 64, kBlameForGuess = 320;
    static constexpr int kFailuresBetweenFades = 16;

  public:
    // The open cell with the highest weight, halved for each candidate past two, up to four.
    KNOBEL_INLINE bool choose(const Board<Layout>& board, Spot& chosen) const {
        Vector best{};
        for (int row = 0; row < kSize; ++row) {
            const Vector others = board.rows[row].without_lowest();
            Vector score = weights_[row] + kBase, rest = others;
            KNOBEL_UNROLL for (int halving = 0; halving < kMaxHalvings; ++halving) {
                rest = rest.without_lowest();
                score = select(where_empty(rest), score, score >> 1);
            }
            // With the row's number in the lowest bits, the maximum tells where it is.
            best =
                max(best, ((score & Vector::all(0xFFF0)) + Mask(15 - row)) & ~where_empty(others));
        }
        Mask scores[kLanes];
        best.store(scores);
        int winner = 0;
        for (int lane = 0; lane < kLanes; ++lane) {
            const int key = scores[lane] * kLanes + 15 - lane;
            winner = key > winner ? key : winner;
        }
        chosen = {15 - winner / kLanes % 16, 15 - winner % kLanes};
        return winner >= kLanes;
    }

    // Blames the guess, and the cells that it decided or emptied.
    KNOBEL_INLINE void blame(const Board<Layout>& failed, const Board<Layout>& before, Spot guess) {
        for (int row = 0; row < kSize; ++row) {
            const Vector decided = where_empty(failed.rows[row].without_lowest()) &
                                   ~where_empty(failed.rows[row] ^ before.rows[row]);
            weights_[row] = weights_[row] + (decided & Vector::all(kBlame));
        }
        weights_[guess.row].set(guess.lane, weights_[guess.row][guess.lane] + kBlameForGuess);
        if (++failures_ % kFailuresBetweenFades == 0) {
            for (Vector& weights : weights_) weights = weights - (weights >> 3);
        }
    }

  private:
    Vector weights_[kSize]{};
    unsigned failures_ = 0;
};

}  // namespace knobel
