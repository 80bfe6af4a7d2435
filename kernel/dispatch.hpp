// Picks the search that was compiled for a shape and an instruction set.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "processor.hpp"
#include "search.hpp"

namespace knobel {

using Solver = Outcome (*)(const Request&);

// Best first. The baseline is SSE2 on x86-64 and Neon on Arm.
enum class InstructionSet { kAvx512, kAvx2, kBaseline };
inline constexpr const char* kInstructionSetNames[] = {"avx512", "avx2", "baseline"};

inline bool is_supported(InstructionSet set) {
    if (set == InstructionSet::kAvx512) return extensions().avx512;
    if (set == InstructionSet::kAvx2) return extensions().avx2;
    return true;
}

inline std::vector<std::string> instruction_sets() {
    std::vector<std::string> names;
    for (int set = 0; set < 3; ++set) {
        if (is_supported(InstructionSet(set))) names.push_back(kInstructionSetNames[set]);
    }
    return names;
}

inline InstructionSet instruction_set_named(std::string_view name) {
    for (int set = 0; set < 3; ++set) {
        if (name == kInstructionSetNames[set] && is_supported(InstructionSet(set))) {
            return InstructionSet(set);
        }
    }
    throw std::invalid_argument("this processor lacks the instruction set");
}

template <int BoxRows, int BoxColumns>
struct Solvers {
    static Outcome baseline(const Request& request) {
        return Search<Layout<BoxRows, BoxColumns, 2>>::run(request);
    }

#if defined(__x86_64__)
    __attribute__((target("avx2"))) static Outcome avx2(const Request& request) {
        return Search<Layout<BoxRows, BoxColumns, 1>>::run(request);
    }

    // Still 256 bits wide: the gain is in 32 registers and in logic on three operands at once.
    __attribute__((target("avx512bw,avx512vl"))) static Outcome avx512(const Request& request) {
        return Search<Layout<BoxRows, BoxColumns, 1>>::run(request);
    }
#endif

    static Solver pick([[maybe_unused]] InstructionSet set) {
#if defined(__x86_64__)
        // The rarer shapes keep to the baseline, which halves the time to compile.
        if constexpr (BoxRows > 2 && BoxColumns < 5) {
            if (set == InstructionSet::kAvx512) return avx512;
            if (set == InstructionSet::kAvx2) return avx2;
        }
#endif
        return baseline;
    }
};

inline Solver solver_for(Shape shape, InstructionSet set) {
    const auto [box_rows, box_columns] = shape;
    if (box_rows == 2 && box_columns == 2) return Solvers<2, 2>::pick(set);
    if (box_rows == 2 && box_columns == 3) return Solvers<2, 3>::pick(set);
    if (box_rows == 2 && box_columns == 4) return Solvers<2, 4>::pick(set);
    if (box_rows == 2 && box_columns == 5) return Solvers<2, 5>::pick(set);
    if (box_rows == 2 && box_columns == 6) return Solvers<2, 6>::pick(set);
    if (box_rows == 2 && box_columns == 7) return Solvers<2, 7>::pick(set);
    if (box_rows == 2 && box_columns == 8) return Solvers<2, 8>::pick(set);
    if (box_rows == 3 && box_columns == 3) return Solvers<3, 3>::pick(set);
    if (box_rows == 3 && box_columns == 4) return Solvers<3, 4>::pick(set);
    if (box_rows == 3 && box_columns == 5) return Solvers<3, 5>::pick(set);
    if (box_rows == 4 && box_columns == 4) return Solvers<4, 4>::pick(set);
    throw std::invalid_argument("a box has at least 2 rows, 2 columns and at most 16 cells");
}

}  // namespace knobel
