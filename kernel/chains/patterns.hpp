// The inner rules of a dynamic chain: locked candidates, hidden and naked pairs, and X-wings.
#pragma once

#include "trace.hpp"

namespace knobel::chains {

class Patterns {
  public:
    explicit Patterns(const Network& network) : network_(network), links_(network.count()) {}

    // All patterns of the simplest kind that removes something and was not there `before`.
    const std::vector<Pattern>& find(const Board& before, const Board& board) {
        found_.clear();
        changed_.clear();
        for (int group = 0; group < length(board); ++group) {
            if (board[group] == before[group] || is_single(board[group])) continue;
            if (network_.groups[group].is_exact) changed_.push_back(group);
        }
        for (const int group : changed_) add_locked(board, group);
        if (!found_.empty()) return found_;
        for (const int group : changed_) {
            if (is_pair(board[group])) add_pairs(board, group);
        }
        return found_;
    }

    // Visits the candidates that a pattern removes.
    template <class Visit>
    void each_removal(const Board& board, const Pattern& pattern, Visit visit) const {
        for (int side = 0; side < pattern.size(); ++side) {
            const int cover = pattern.covers[side];
            network_.each_member(cover, board[cover], [&](int candidate) {
                if (!is_in(candidate, pattern.bases[0]) && !is_in(candidate, pattern.bases[1])) {
                    visit(candidate);
                }
            });
        }
    }

  private:
    bool is_in(int candidate, int group) const {
        for (const Network::Seat seat : network_.seats(candidate)) {
            if (seat.group == group) return true;
        }
        return false;
    }

    void add_locked(const Board& board, int base) {
        for (const Network::Overlap& it : network_.overlaps(base)) {
            if (!(board[base] & ~it.here) && board[it.other] & ~it.there) {
                found_.push_back({kLocked, {base, base}, {it.other, it.other}});
            }
        }
    }

    // The base holds a and b, and a second base c and d. One cover holds a and c, another b and d.
    void add_pairs(const Board& board, int base) {
        const int a = network_.member(base, lowest(board[base]));
        const int b = network_.member(base, lowest(board[base] & (board[base] - 1)));
        ++search_;
        each_cover_of(b, base, [&](int cover, Mask) {
            network_.each_member(cover, board[cover], [&](int d) { links_[d] = search_; });
        });
        each_cover_of(a, base, [&](int cover, Mask own) {
            network_.each_member(cover, board[cover] & ~own, [&](int c) {
                for (const Network::Seat seat : network_.seats(c)) {
                    if (!is_pair(board[seat.group]) || seat.group == cover) continue;
                    const Mask partner = board[seat.group] ^ bit(seat.slot);
                    const int d = network_.member(seat.group, lowest(partner));
                    if (links_[d] != search_ || c == b || d == a || d == b) continue;
                    each_cover_of(b, base, [&](int second, Mask) {
                        if (is_in(d, second)) add_pair(board, base, seat.group, cover, second);
                    });
                }
            });
        });
    }

    template <class Visit>
    void each_cover_of(int candidate, int base, Visit visit) const {
        for (const Network::Seat seat : network_.seats(candidate)) {
            if (seat.group != base) visit(seat.group, bit(seat.slot));
        }
    }

    void add_pair(const Board& board, int base, int second_base, int cover, int second_cover) {
        const auto& groups = network_.groups;
        if (!groups[second_base].is_exact || cover == second_cover) return;
        if (groups[base].is_cell != groups[second_base].is_cell) return;
        if (groups[cover].is_cell != groups[second_cover].is_cell) return;
        if (is_pair(board[cover]) && is_pair(board[second_cover])) return;
        const Cause cause = groups[cover].is_cell  ? kHiddenPair
                            : groups[base].is_cell ? kNakedPair
                                                   : kXWing;
        if (!found_.empty() && cause > found_[0].cause) return;
        if (!found_.empty() && cause < found_[0].cause) found_.clear();
        found_.push_back({cause, {base, second_base}, {cover, second_cover}});
    }

    const Network& network_;
    std::vector<Pattern> found_;
    std::vector<int> changed_;
    // Marks the candidates that exclude `b` in the current search.
    std::vector<std::uint64_t> links_;
    std::uint64_t search_ = 0;
};

}  // namespace knobel::chains
