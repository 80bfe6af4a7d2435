// Where a grid's cells lie in vectors, and the shuffles that look along a row.
//
// A row of the grid is one vector. A lane is a cell, and its bit k says that the cell may still
// hold value k + 1. Narrow boxes are padded with empty lanes, which keeps the shuffles cheap.
//
//                stack 0   stack 1   stack 2   stack 3
//        lane    0 1 2 3   4 5 6 7   8 9 A B   C D E F
//              +---------+---------+---------+---------+
//      rows[0] | x b b b | a . . . | a . . . | a . . . |   x b b b   a segment: a row in a box
//      rows[1] | s . . . |         |         |         |   x s s s   a strip: a column in a box
//      rows[2] | s . . . |         band 0    |         |   b         beside(x)
//      rows[3] | s . . . |         |         |         |   a         across(x)
//              +---------+---------+---------+---------+
//      strips  | 0 1 2 3 | 0 1 2 3 | 0 1 2 3 | 0 1 2 3 |   the union of each column in each box
//     segments | 0 1 2 3 | 0 1 2 3 | 0 1 2 3 | 0 1 2 3 |   the union of each row in each box
//
// So a band's strips fit one vector, and so do its segments. For both, `beside` gives the rest of
// the box. The rest of a segment's row is `across`; that of a strip's column is in the other bands.
#pragma once

#include <array>

#include "row.hpp"

namespace knobel {

// Candidate masks by row and lane, whatever the grid's size.
using Masks = std::array<std::array<Mask, kLanes>, kLanes>;

// Boxes are at least as wide as tall; other grids are transposed first.
struct Shape {
    int box_rows, box_columns;

    constexpr int size() const { return box_rows * box_columns; }
    constexpr int stride() const { return box_columns <= 4 ? 4 : box_rows == 2 ? 8 : box_columns; }
    constexpr int lane_of(int column) const {
        return column / box_columns * stride() + column % box_columns;
    }
};

template <int BoxRows, int BoxColumns, int Parts>
struct Layout {
    using Vector = Row<Parts>;
    static constexpr Shape kShape{BoxRows, BoxColumns};
    static constexpr int kBoxRows = BoxRows;
    static constexpr int kBoxColumns = BoxColumns;
    static constexpr int kSize = BoxRows * BoxColumns;
    static constexpr int kBands = BoxColumns;
    static constexpr int kStride = kShape.stride();
    static constexpr Mask kAllValues = (1u << kSize) - 1;

    // All values in the lanes that are cells or strips, and in those that are segments.
    static KNOBEL_INLINE Vector cells() { return Vector::template constant<Used<0, BoxColumns>>(); }
    static KNOBEL_INLINE Vector segments() { return Vector::template constant<Used<0, BoxRows>>(); }

    static KNOBEL_INLINE Vector beside(const Vector& row) { return others<1, kStride>(row); }
    static KNOBEL_INLINE Vector across(const Vector& row) {
        return others<kStride, kLanes / kStride>(row);
    }

    static KNOBEL_INLINE Vector segments_of(const Vector (&rows)[4]) {
        if constexpr (kStride == 4) {
            return fold<2>(fold<1>(rows[0], rows[1]), fold<1>(rows[2], rows[3]));
        } else {
            return segment<0>(rows[0]) | segment<1>(rows[1]) | segment<2>(rows[2]);
        }
    }

    // The way back: for each row, its segments' lanes in all of their cells.
    static KNOBEL_INLINE void spread(const Vector& segments, Vector (&rows)[4]) {
        rows[0] = segments.template shuffled<Repeat<0>>();
        rows[1] = segments.template shuffled<Repeat<1>>();
        rows[2] = segments.template shuffled<Repeat<2>>();
        rows[3] = segments.template shuffled<Repeat<3>>();
    }

  private:
    static constexpr int kStackLanes = kLanes / kStride * kStride;

    template <int From, int To>
    struct Used {
        static constexpr int at(int lane) {
            const bool is_used = From <= lane % kStride && lane % kStride < To;
            return is_used && lane / kStride < BoxRows ? kAllValues : 0;
        }
    };

    template <int Bit>
    struct WithBit {
        static constexpr int at(int lane) { return lane & Bit ? 0xFFFF : 0; }
    };

    template <int Place>
    struct Repeat {
        static constexpr int at(int lane) {
            return lane < kStackLanes ? lane - lane % kStride + Place : lane;
        }
    };

    // Turns each ring of Count lanes, Step apart.
    template <int Step, int Count, int By>
    struct Turn {
        static constexpr int at(int lane) {
            const int place = lane / Step % Count;
            return lane < kStackLanes ? lane + ((place + By) % Count - place) * Step : lane;
        }
    };

    // For each lane, the union of the other lanes in its ring.
    template <int Step, int Count, int By = 1>
    static KNOBEL_INLINE Vector others(const Vector& row) {
        const Vector turned = row.template shuffled<Turn<Step, Count, By>>();
        if constexpr (Count == 4) {
            return turned | (row | turned).template shuffled<Turn<Step, Count, 2>>();
        } else if constexpr (By + 1 < Count) {
            return turned | others<Step, Count, By + 1>(row);
        } else {
            return turned;
        }
    }

    // Unites lanes that are Step apart; of each such pair, the first is from `a`, the second from
    // `b`.
    template <int Step>
    static KNOBEL_INLINE Vector fold(const Vector& a, const Vector& b) {
        const Vector second = Vector::template constant<WithBit<Step>>();
        return select(second, b, a) | select(second, a, b).template shuffled<Turn<Step, 2, 1>>();
    }

    template <int Place>
    static KNOBEL_INLINE Vector segment(const Vector& row) {
        return (row | beside(row)) & Vector::template constant<Used<Place, Place + 1>>();
    }
};

}  // namespace knobel
