// The candidates of one position, numbered, and the groups in which they exclude each other.
#pragma once

#include "../tables/geometry.hpp"

namespace knobel::chains {

using tables::bit;
using tables::is_single;
using tables::lowest;
using tables::Mask;

// Some tables grow with the square of this.
constexpr int kMaxCandidates = 8192;

// A literal says that a candidate is true, or that it is false.
inline int on(int candidate) { return 2 * candidate + 1; }
inline int off(int candidate) { return 2 * candidate; }
inline int candidate_of(int literal) { return literal >> 1; }
inline bool is_on(int literal) { return literal & 1; }

inline bool is_pair(Mask mask) { return !is_single(mask) && is_single(mask & (mask - 1)); }

template <class Item>
int length(const std::vector<Item>& items) {
    return static_cast<int>(items.size());
}

template <class Item>
struct Span {
    const Item *first, *last;
    const Item* begin() const { return first; }
    const Item* end() const { return last; }
};

// For each group, the members that are still possible. Bit k stands for its k-th member.
using Board = std::vector<Mask>;

// Outside the kernel, a candidate's id is `cell * size + value`, with values from 0. A cell's group
// has the cell's number as its id, and a unit's has `cell_count + unit * size + value`.
class Network {
  public:
    // The candidates of a cell, or the places of a value in a unit. At most one of them is true.
    struct Group {
        int id, first_member;
        // One of them must be true. A unit shorter than the alphabet does not demand that.
        bool is_exact, is_cell;
    };

    struct Seat {
        int group, slot;
    };

    // Two or more members that a group shares with `other`, as its own slots and as the other's.
    struct Overlap {
        int other;
        Mask here, there;
    };

    // `masks` holds each cell's candidates. A filled cell has none.
    Network(const tables::Geometry& geometry, const std::vector<Mask>& masks) {
        if (length(masks) != geometry.cell_count) throw std::invalid_argument("one mask a cell");
        const int size = geometry.size;
        std::vector<int> numbers(geometry.cell_count * size, -1), members;
        for (int cell = 0; cell < geometry.cell_count; ++cell) {
            members.clear();
            for (Mask rest = masks[cell] & geometry.all_values(); rest; rest &= rest - 1) {
                members.push_back(numbers[cell * size + lowest(rest)] = count());
                ids.push_back(cell * size + lowest(rest));
            }
            add_group({cell, length(members_), true, true}, members);
        }
        if (count() > kMaxCandidates) throw std::invalid_argument("too many candidates");
        for (int unit = 0; unit < length(geometry.units); ++unit) {
            for (int value = 0; value < size; ++value) {
                members.clear();
                for (const int cell : geometry.units[unit]) {
                    const int number = numbers[cell * size + value];
                    if (number >= 0) members.push_back(number);
                }
                const int id = geometry.cell_count + unit * size + value;
                add_group({id, length(members_), geometry.is_full(unit), false}, members);
            }
        }
        add_seats();
        add_overlaps();
    }

    int count() const { return length(ids); }
    int member(int group, int slot) const { return members_[groups[group].first_member + slot]; }

    // The seat in its cell comes first.
    Span<Seat> seats(int candidate) const {
        return {seats_.data() + first_seat_[candidate], seats_.data() + first_seat_[candidate + 1]};
    }

    Span<Overlap> overlaps(int group) const {
        const Overlap* all = overlaps_.data();
        return {all + first_overlap_[group], all + first_overlap_[group + 1]};
    }

    template <class Visit>
    void each_member(int group, Mask slots, Visit visit) const {
        const int* members = members_.data() + groups[group].first_member;
        for (; slots; slots &= slots - 1) visit(members[lowest(slots)]);
    }

    // Possible, and not yet the last of its cell.
    bool is_open(const Board& board, int candidate) const {
        const Seat seat = *seats(candidate).begin();
        return board[seat.group] >> seat.slot & 1 && !is_single(board[seat.group]);
    }

    void remove(Board& board, int candidate) const {
        for (const Seat seat : seats(candidate)) board[seat.group] &= ~bit(seat.slot);
    }

    std::vector<int> ids;
    std::vector<Group> groups;
    // The position itself, before any assumption.
    Board start;

  private:
    void add_group(const Group& group, const std::vector<int>& members) {
        if (length(members) < (group.is_exact ? 1 : 2)) return;
        groups.push_back(group);
        start.push_back(bit(length(members)) - 1);
        members_.insert(members_.end(), members.begin(), members.end());
    }

    void add_seats() {
        first_seat_.assign(count() + 1, 0);
        for (const int candidate : members_) ++first_seat_[candidate + 1];
        for (int at = 0; at < count(); ++at) first_seat_[at + 1] += first_seat_[at];
        seats_.resize(members_.size());
        std::vector<int> next = first_seat_;
        for (int group = 0; group < length(groups); ++group) {
            int slot = 0;
            each_member(group, start[group], [&](int it) { seats_[next[it]++] = {group, slot++}; });
        }
    }

    void add_overlaps() {
        std::vector<Overlap> shared(groups.size());
        std::vector<int> others;
        for (int group = 0; group < length(groups); ++group) {
            first_overlap_.push_back(length(overlaps_));
            for (Mask rest = start[group]; rest; rest &= rest - 1) {
                for (const Seat seat : seats(member(group, lowest(rest)))) {
                    Overlap& overlap = shared[seat.group];
                    if (!overlap.here) others.push_back(overlap.other = seat.group);
                    overlap.here |= bit(lowest(rest));
                    overlap.there |= bit(seat.slot);
                }
            }
            for (const int other : others) {
                if (other != group && !is_single(shared[other].here)) {
                    overlaps_.push_back(shared[other]);
                }
                shared[other] = {};
            }
            others.clear();
        }
        first_overlap_.push_back(length(overlaps_));
    }

    std::vector<int> members_, first_seat_, first_overlap_;
    std::vector<Seat> seats_;
    std::vector<Overlap> overlaps_;
};

// Rows of bits, all of one width.
class BitRows {
  public:
    void reset(int rows, int bits) {
        words = (bits + 63) / 64;
        data_.assign(static_cast<std::size_t>(rows) * words, 0);
    }

    Mask* operator[](int row) { return data_.data() + static_cast<std::size_t>(row) * words; }

    int words = 0;

  private:
    std::vector<Mask> data_;
};

inline void set_bit(Mask* row, int index) { row[index >> 6] |= bit(index & 63); }
inline bool has_bit(const Mask* row, int index) { return row[index >> 6] >> (index & 63) & 1; }

template <class Visit>
void each_bit(int word, Mask bits, Visit visit) {
    for (; bits; bits &= bits - 1) visit(word * 64 + lowest(bits));
}

// If one of the group's members must be true: visits the words of the bits that all their rows have.
template <class Visit>
void each_common_word(const Network& network, const Board& board, int group, BitRows& by_candidate,
                      Visit visit) {
    if (is_single(board[group]) || !network.groups[group].is_exact) return;
    const Mask* rows[tables::kMaxSize];
    int count = 0;
    network.each_member(group, board[group], [&](int it) { rows[count++] = by_candidate[it]; });
    for (int word = 0, words = by_candidate.words; word < words; ++word) {
        Mask common = rows[0][word] & rows[count - 1][word];
        for (int row = 1; row < count - 1; ++row) common &= rows[row][word];
        if (common) visit(word, common);
    }
}

}  // namespace knobel::chains
