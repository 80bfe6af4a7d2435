// Picks the search compiled for a box shape and for this processor.
#pragma once

#include <stdexcept>

#include "search.hpp"

namespace knobel {

using Solver = Outcome (*)(const Request&);

template <int BoxRows, int BoxColumns>
Outcome search_baseline(const Request& request) {
    return Search<BoxRows, BoxColumns>().run(request);
}

#if defined(__x86_64__)

template <int BoxRows, int BoxColumns>
__attribute__((target("avx2"))) Outcome search_avx2(const Request& request) {
    return Search<BoxRows, BoxColumns>().run(request);
}

template <int BoxRows, int BoxColumns>
Solver best_solver() {
    return __builtin_cpu_supports("avx2") ? search_avx2<BoxRows, BoxColumns>
                                          : search_baseline<BoxRows, BoxColumns>;
}

#else

template <int BoxRows, int BoxColumns>
Solver best_solver() {
    return search_baseline<BoxRows, BoxColumns>;
}

#endif

// Boxes taller than wide are not compiled: the caller transposes those grids.
inline Solver solver_for(int box_rows, int box_columns) {
    if (box_rows == 2 && box_columns == 2) return best_solver<2, 2>();
    if (box_rows == 2 && box_columns == 3) return best_solver<2, 3>();
    if (box_rows == 2 && box_columns == 4) return best_solver<2, 4>();
    if (box_rows == 2 && box_columns == 5) return best_solver<2, 5>();
    if (box_rows == 2 && box_columns == 6) return best_solver<2, 6>();
    if (box_rows == 2 && box_columns == 7) return best_solver<2, 7>();
    if (box_rows == 2 && box_columns == 8) return best_solver<2, 8>();
    if (box_rows == 3 && box_columns == 3) return best_solver<3, 3>();
    if (box_rows == 3 && box_columns == 4) return best_solver<3, 4>();
    if (box_rows == 3 && box_columns == 5) return best_solver<3, 5>();
    if (box_rows == 4 && box_columns == 4) return best_solver<4, 4>();
    throw std::invalid_argument("a box has at least 2 rows, 2 columns and at most 16 cells");
}

}  // namespace knobel
