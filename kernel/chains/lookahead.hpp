// Follows every candidate by singles at once, to learn which are worth following one by one.
// Under an outer assumption most lead nowhere, and this finds that out ten times as fast.
#pragma once

#include "network.hpp"

namespace knobel::chains {

class Lookahead {
  public:
    explicit Lookahead(const Network& network)
        : network_(network), blocks_((network.count() + kLanes - 1) / kLanes) {}

    // The assumptions that lead to a contradiction, or that rule out something in all cases of a
    // group. Of very many it gives those that show it soonest. Returns the work done.
    int select(const Board& board, std::vector<int>& assumptions) {
        begin(board);
        int passes = 0;
        for (bool goes_on = true; goes_on && failure_count() < kEnoughFailures;) {
            goes_on = false;
            for (Block& block : blocks_) {
                if (block.is_settled) continue;
                pass(block);
                goes_on = true;
                ++passes;
            }
        }
        add_cases(board);
        assumptions.clear();
        for (int word = 0; word < chosen_.words; ++word) {
            each_bit(word, chosen_[0][word], [&](int it) { assumptions.push_back(on(it)); });
        }
        return passes * length(members_) / 16;
    }

  private:
    // Bit k stands for the assumption that the block's k-th candidate is true.
    using Lanes = Mask __attribute__((vector_size(16)));
    static constexpr int kWords = 2, kLanes = 64 * kWords;
    static constexpr int kEnoughFailures = 24;

    struct State {
        Lanes is_true, is_possible;
    };

    struct Block {
        std::vector<State> states;
        Lanes assumed, alive;
        bool is_settled;
    };

    struct Group {
        int size;
        bool is_exact;
    };

    void begin(const Board& board) {
        const int count = network_.count();
        groups_.clear();
        members_.clear();
        for (int group = 0; group < length(board); ++group) {
            if (is_single(board[group])) continue;
            groups_.push_back({tables::count_of(board[group]), network_.groups[group].is_exact});
            network_.each_member(group, board[group], [&](int it) { members_.push_back(it); });
        }
        for (Block& block : blocks_) {
            block.states.assign(count, {Lanes{}, ~Lanes{}});
            block.assumed = Lanes{};
        }
        for (int candidate = 0; candidate < count; ++candidate) {
            if (!network_.is_open(board, candidate)) continue;
            Block& block = blocks_[candidate / kLanes];
            Lanes own{};
            own[candidate % kLanes / 64] = bit(candidate % 64);
            block.assumed |= block.states[candidate].is_true = own;
        }
        for (Block& block : blocks_) {
            block.alive = block.assumed;
            block.is_settled = false;
        }
    }

    void pass(Block& block) {
        State* states = block.states.data();
        const int* members = members_.data();
        Lanes alive = block.alive, changed{};
        for (const Group group : groups_) {
            Lanes any_true{}, two_true{}, any_possible{}, two_possible{};
            for (int at = 0; at < group.size; ++at) {
                const State state = states[members[at]];
                two_true |= any_true & state.is_true;
                any_true |= state.is_true;
                two_possible |= any_possible & state.is_possible;
                any_possible |= state.is_possible;
            }
            alive &= group.is_exact ? any_possible & ~two_true : ~two_true;
            const Lanes taken = any_true & alive;
            const Lanes last = group.is_exact ? alive & ~two_possible : Lanes{};
            changed |= (taken & two_possible) | (last & ~taken);
            for (int at = 0; at < group.size; ++at) {
                State& state = states[members[at]];
                state.is_possible &= ~taken | state.is_true;
                state.is_true |= last & state.is_possible;
            }
            members += group.size;
        }
        block.alive = alive;
        changed &= alive;
        block.is_settled = !(changed[0] | changed[1]);
    }

    int failure_count() const {
        int count = 0;
        for (const Block& block : blocks_) {
            const Lanes failed = block.assumed & ~block.alive;
            count += tables::count_of(failed[0]) + tables::count_of(failed[1]);
        }
        return count;
    }

    static void transpose(Mask (&rows)[64]) {
        Mask low = 0xffffffff;
        for (int width = 32; width; width >>= 1, low ^= low << width) {
            for (int row = 0; row < 64; row = (row + width + 1) & ~width) {
                const Mask differ = (rows[row] >> width ^ rows[row + width]) & low;
                rows[row] ^= differ << width;
                rows[row + width] ^= differ;
            }
        }
    }

    void add_cases(const Board& board) {
        const int count = network_.count();
        chosen_.reset(1, count);
        ruled_out_.reset(64 * chosen_.words, count);
        for (int word = 0; word < chosen_.words; ++word) {
            const Block& block = blocks_[word / kWords];
            chosen_[0][word] = (block.assumed & ~block.alive)[word % kWords];
            for (int column = 0; column < chosen_.words; ++column) {
                Mask square[64] = {};
                for (int row = 0; row < std::min(64, count - 64 * column); ++row) {
                    square[row] = ~block.states[64 * column + row].is_possible[word % kWords];
                }
                transpose(square);
                for (int row = 0; row < 64; ++row) ruled_out_[64 * word + row][column] = square[row];
            }
        }
        for (int group = 0; group < length(board); ++group) {
            each_common_word(network_, board, group, ruled_out_, [&](int, Mask) {
                network_.each_member(group, board[group], [&](int it) { set_bit(chosen_[0], it); });
            });
        }
    }

    const Network& network_;
    std::vector<Block> blocks_;
    std::vector<Group> groups_;
    std::vector<int> members_;
    BitRows chosen_, ruled_out_;
};

}  // namespace knobel::chains
