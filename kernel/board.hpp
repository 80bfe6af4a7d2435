// The candidates of a whole grid, and the deductions that need no guess.
//
// A row is one vector of sixteen 16-bit lanes. A lane is a cell, and bit k says that the cell may
// still hold value k + 1. Lanes past the grid's size stay 0.
//
//                stack 0   stack 1   stack 2   stack 3
//        lane    0 1 2 3   4 5 6 7   8 9 A B   C D E F
//              +---------+---------+---------+---------+
//      rows[0] | x b b b | a . . . | a . . . | a . . . |   x b b b   a segment: a row in a box
//      rows[1] | s . . . |         |         |         |   x s s s   a strip: a column in a box
//      rows[2] | s . . . |         band 0    |         |   b         beside(x)
//      rows[3] | s . . . |         |         |         |   a         across(x)
//              +---------+---------+---------+---------+
//
// Looking along a row is a shuffle of lanes; looking down a column is an OR of vectors.
#pragma once

#include <cstdint>
#include <cstring>
#include <utility>

// Inlined code takes on its caller's instruction set, so one source serves them all.
#define KNOBEL_INLINE inline __attribute__((always_inline))

namespace knobel {

constexpr int kLanes = 16;
using Row = std::uint16_t __attribute__((vector_size(2 * kLanes)));

KNOBEL_INLINE bool any(const Row& row) {
    std::uint64_t words[4];
    std::memcpy(words, &row, sizeof words);
    return (words[0] | words[1] | words[2] | words[3]) != 0;
}

KNOBEL_INLINE Row all_bits_where_empty(const Row& row) { return (Row)(row == 0); }

KNOBEL_INLINE Row where_single(const Row& row) {
    return row & all_bits_where_empty(row & (row - 1));
}

KNOBEL_INLINE Row count_bits(const Row& row) {
    const Row pairs = row - ((row >> 1) & 0x5555);
    const Row nibbles = (pairs & 0x3333) + ((pairs >> 2) & 0x3333);
    const Row bytes = (nibbles + (nibbles >> 4)) & 0x0F0F;
    return (bytes + (bytes >> 8)) & 0x1F;
}

template <int Count>
KNOBEL_INLINE Row union_without(const Row (&rows)[Count], int skipped) {
    Row result{};
#pragma GCC unroll 8
    for (int index = 0; index < Count; ++index) {
        if (index != skipped) result |= rows[index];
    }
    return result;
}

template <int BoxRows, int BoxColumns>
struct alignas(64) Board {
    static constexpr int kSize = BoxRows * BoxColumns;
    static constexpr int kBands = BoxColumns;
    static constexpr int kStacks = BoxRows;
    static constexpr std::uint16_t kAllValues = (1u << kSize) - 1;

    Row rows[kSize];

    static KNOBEL_INLINE Row open_row() { return open_row(Lanes{}); }

    // Applies singles and locked candidates until nothing changes. False means a contradiction.
    KNOBEL_INLINE bool propagate() {
        Strips strips{};
        for (int row = 0; row < kSize; ++row) strips.possible[row / BoxRows] |= rows[row];
        for (;;) {
            Row changed{}, broken{};
#pragma GCC unroll 4
            for (int band = 0; band < kBands; ++band) sweep(band, strips, changed, broken);
            if (any(broken & open_row())) return false;
            if (!any(changed)) return true;
        }
    }

  private:
    using Lanes = std::make_integer_sequence<int, kLanes>;

    // All that a band needs to know about the other bands.
    struct Strips {
        Row possible[kBands];
        Row certain[kBands];
    };

    // A value is certain in a segment or strip if a cell there has no other, or if the rest of the
    // line or of the box has no room for it. It then leaves the rest of both.
    KNOBEL_INLINE void sweep(int band, Strips& strips, Row& changed, Row& broken) {
        Row* const band_rows = rows + band * BoxRows;
        const Row rest_of_column = union_without(strips.possible, band);
        const Row taken_in_column = union_without(strips.certain, band);

        Row cells[BoxRows], neighbours[BoxRows], segments[BoxRows], certain[BoxRows];
        Row strip{}, strip_certain{};
#pragma GCC unroll 4
        for (int row = 0; row < BoxRows; ++row) {
            cells[row] = band_rows[row] & ~taken_in_column;
            neighbours[row] = beside(cells[row]);
            segments[row] = cells[row] | neighbours[row];
            const Row singles = where_single(cells[row]);
            certain[row] = singles | beside(singles);
            strip |= cells[row];
            strip_certain |= singles;
        }
        const Row rest_of_box = beside(strip);
        strip_certain |= strip & ~(rest_of_column & rest_of_box);
        broken |= ~((strip | rest_of_column) & (strip | rest_of_box));
#pragma GCC unroll 4
        for (int row = 0; row < BoxRows; ++row) {
            const Row rest_of_row = across(segments[row]);
            certain[row] |= segments[row] & ~(rest_of_row & union_without(segments, row));
            broken |= ~(segments[row] | rest_of_row);
        }

        const Row taken_in_box = beside(strip_certain);
        strips.possible[band] = Row{};
#pragma GCC unroll 4
        for (int row = 0; row < BoxRows; ++row) {
            const Row taken = taken_in_box | across(certain[row]) | union_without(certain, row);
            const Row forced = cells[row] & ((certain[row] & ~neighbours[row]) |
                                             (strip_certain & ~union_without(cells, row)));
            // Two values forced into one cell leave it empty.
            const Row next =
                (where_single(forced) | (cells[row] & all_bits_where_empty(forced))) & ~taken;
            changed |= next ^ band_rows[row];
            broken |= all_bits_where_empty(next);
            band_rows[row] = next;
            strips.possible[band] |= next;
        }
        changed |= strip_certain ^ strips.certain[band];
        strips.certain[band] = strip_certain;
    }

    static KNOBEL_INLINE Row beside(const Row& row) { return others<1, BoxColumns>(row); }
    static KNOBEL_INLINE Row across(const Row& row) { return others<BoxColumns, kStacks>(row); }

    // For each lane, the union of the other lanes in its ring of Count lanes, Stride apart.
    template <int Stride, int Count, int Turn = 1>
    static KNOBEL_INLINE Row others(const Row& row) {
        const Row turned = rotate<Stride, Count, Turn>(row, Lanes{});
        if constexpr (Count == 4) {
            return turned | rotate<Stride, Count, 2>(row | turned, Lanes{});
        } else if constexpr (Turn + 1 < Count) {
            return turned | others<Stride, Count, Turn + 1>(row);
        } else {
            return turned;
        }
    }

    static constexpr int source_lane(int lane, int stride, int count, int turn) {
        const int place = lane / stride % count;
        return lane < kSize ? lane + ((place + turn) % count - place) * stride : lane;
    }

    template <int Stride, int Count, int Turn, int... Lane>
    static KNOBEL_INLINE Row rotate(const Row& row, std::integer_sequence<int, Lane...>) {
#if defined(__clang__)
        return __builtin_shufflevector(row, row, source_lane(Lane, Stride, Count, Turn)...);
#else
        constexpr Row sources{source_lane(Lane, Stride, Count, Turn)...};
        return __builtin_shuffle(row, sources);
#endif
    }

    template <int... Lane>
    static KNOBEL_INLINE Row open_row(std::integer_sequence<int, Lane...>) {
        return Row{(Lane < kSize ? kAllValues : std::uint16_t{0})...};
    }
};

}  // namespace knobel
