// Asks the processor for its vector extensions. The compilers' __builtin_cpu_supports relies on
// their run-time library, and with ziglang's it answers no to everything.
#pragma once

#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace knobel {

struct Extensions {
    bool avx2 = false, avx512 = false;
};

inline Extensions detect_extensions() {
#if defined(__x86_64__)
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE) || !(c & bit_AVX)) return {};
    // The system must also save the wide registers when it switches threads.
    constexpr unsigned kAvxRegisters = 0x06, kAvx512Registers = 0xE6;
    unsigned saved;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d)) return {};
    const auto has_all = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
    return {has_all(saved, kAvxRegisters) && has_all(b, bit_AVX2),
            has_all(saved, kAvx512Registers) &&
                has_all(b, bit_AVX512F | bit_AVX512BW | bit_AVX512VL)};
#else
    return {};
#endif
}

inline const Extensions& extensions() {
    // Asked once, since a virtual machine takes longer to answer than a puzzle takes to solve.
    static const Extensions known = detect_extensions();
    return known;
}

}  // namespace knobel
