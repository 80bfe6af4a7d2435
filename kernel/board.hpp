// The candidates of a whole grid, and the deductions that need no guess.
//
// They all work on segments and strips (see layout.hpp). A value is certain in one if a cell there
// has no other, if the rest of the line or of the box has no room for it, or if there are only as
// many values as cells. It then leaves the rest of the line and of the box. That covers singles,
// locked candidates and subsets that fill a segment or strip; those subsets save 96% of the guesses
// on Hexadokus with few clues.
#pragma once

#include "layout.hpp"

namespace knobel {

template <class Layout>
struct Board {
    using Vector = typename Layout::Vector;
    static constexpr int kBands = Layout::kBands;
    static constexpr int kBoxRows = Layout::kBoxRows;
    static constexpr unsigned kAllBands = (1u << kBands) - 1;

    Vector rows[Layout::kSize];
    // All that a band needs to know about the other bands.
    Vector possible_in_strips[kBands];
    Vector certain_in_strips[kBands];

    Board() = default;

    KNOBEL_INLINE explicit Board(const Masks& candidates) {
        std::memcpy(rows, candidates.data(), sizeof rows);
        for (Vector& possible : possible_in_strips) possible = Layout::cells();
        for (Vector& certain : certain_in_strips) certain = Vector{};
    }

    // `changed` has a bit for each band with a new mask. False means a contradiction.
    KNOBEL_INLINE bool propagate(unsigned changed) {
        int band = __builtin_ctz(changed);
        for (int idle = 0; idle < kBands; band = next(band)) {
            Vector elsewhere{}, taken{};
            KNOBEL_UNROLL for (int step = 1, other = next(band); step < kBands; ++step) {
                elsewhere |= possible_in_strips[other];
                taken |= certain_in_strips[other];
                other = next(other);
            }
            const Vector news = taken | ~(elsewhere | certain_in_strips[band]);
            if (!(changed >> band & 1) && !(news & possible_in_strips[band]).any()) {
                ++idle;
                continue;
            }
            Vector removed{}, broken{};
            sweep(band, elsewhere, taken, removed, broken);
            if (broken.any()) return false;
            const unsigned again = removed.any();
            changed = (changed & ~(1u << band)) | again << band;
            idle = 1 - again;
        }
        return true;
    }

  private:
    static KNOBEL_INLINE int next(unsigned band) { return (band + 1) % kBands; }

    struct Verdict {
        Vector certain, excluded;
    };

    // For segments or strips of Cells cells each.
    template <int Cells>
    static KNOBEL_INLINE Verdict judge(const Vector& possible, const Vector& singles,
                                       const Vector& rest_of_line, const Vector& used,
                                       Vector& broken) {
        const Vector rest_of_box = Layout::beside(possible);
        const Vector last_needed = possible.template without_lowest<Cells - 1>();
        const Vector has_no_spare = where_empty(last_needed.without_lowest());
        const Vector certain =
            singles | (possible & (has_no_spare | ~(rest_of_line & rest_of_box)));
        const Vector last_certain = certain.template without_lowest<Cells - 1>();
        Vector faults = ~(possible | (rest_of_line & rest_of_box));
        faults |= where_empty(last_needed);
        faults |= last_certain.without_lowest();
        broken |= faults & used;
        return {certain, Layout::beside(certain) | ~(where_empty(last_certain) | certain)};
    }

    KNOBEL_INLINE void sweep(int band, const Vector& rest_of_column, const Vector& taken_in_column,
                             Vector& removed, Vector& broken) {
        Vector* const band_rows = rows + band * kBoxRows;
        Vector cells[4]{}, singles[4]{}, strips{}, strip_singles{};
        KNOBEL_UNROLL for (int row = 0; row < kBoxRows; ++row) {
            cells[row] = band_rows[row] & ~taken_in_column;
            singles[row] = cells[row].singles();
            strips |= cells[row];
            strip_singles |= singles[row];
        }
        const Vector segments = Layout::segments_of(cells);
        const Verdict in_strips =
            judge<kBoxRows>(strips, strip_singles, rest_of_column, Layout::cells(), broken);
        const Verdict in_segments =
            judge<Layout::kBoxColumns>(segments, Layout::segments_of(singles),
                                       Layout::across(segments), Layout::segments(), broken);

        Vector certain[4], excluded[4], possible{}, emptied{};
        Layout::spread(in_segments.certain, certain);
        Layout::spread(in_segments.excluded | Layout::across(in_segments.certain), excluded);
        KNOBEL_UNROLL for (int row = 0; row < kBoxRows; ++row) {
            // A value that is certain in a segment and in a strip of one box is where they cross.
            const Vector forced = certain[row] & in_strips.certain;
            const Vector left = cells[row] & (forced.singles() | where_empty(forced)) &
                                ~(excluded[row] | in_strips.excluded);
            removed |= left ^ cells[row];
            emptied |= where_empty(left);
            possible |= left;
            band_rows[row] = left;
        }
        broken |= emptied & Layout::cells();
        possible_in_strips[band] = possible;
        certain_in_strips[band] = in_strips.certain;
    }
};

}  // namespace knobel
