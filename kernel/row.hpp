// Sixteen 16-bit lanes, in one 256-bit register or in two 128-bit ones.
#pragma once

#include <cstdint>
#include <cstring>
#include <utility>

// Inlined code takes on its caller's instruction set, so one source serves them all.
#define KNOBEL_INLINE inline __attribute__((always_inline))
#define KNOBEL_UNROLL _Pragma("GCC unroll 16")

namespace knobel {

constexpr int kLanes = 16;
using Mask = std::uint16_t;

// Compilers can split a wide vector themselves, but GCC then compares and shuffles lane by lane.
template <int Parts>
struct alignas(2 * kLanes) Row {
    static constexpr int kWidth = kLanes / Parts;
    typedef Mask Part __attribute__((vector_size(2 * kWidth)));
    using Indices = std::make_integer_sequence<int, kWidth>;

    Part parts[Parts];

    static KNOBEL_INLINE Row all(Mask value) { return Row{} + value; }

    KNOBEL_INLINE void store(Mask* lanes) const { std::memcpy(lanes, parts, sizeof parts); }

    KNOBEL_INLINE Mask operator[](unsigned lane) const {
        return parts[lane / kWidth][lane % kWidth];
    }

    // Not a store to one lane: loading the whole vector right after that would stall.
    KNOBEL_INLINE void set(int lane, Mask value) {
        *this = select(where_empty(constant<Numbers>() ^ all(lane)), all(value), *this);
    }

    // Lane i holds Lanes::at(i).
    template <class Lanes>
    static KNOBEL_INLINE Row constant() {
        if constexpr (Parts == 1)
            return {{part_of<Lanes, 0>(Indices{})}};
        else
            return {{part_of<Lanes, 0>(Indices{}), part_of<Lanes, kWidth>(Indices{})}};
    }

    // Lane i comes from lane Sources::at(i).
    template <class Sources>
    KNOBEL_INLINE Row shuffled() const {
        if constexpr (Parts == 1)
            return {{gather<Sources, 0>(Indices{})}};
        else
            return {{gather<Sources, 0>(Indices{}), gather<Sources, kWidth>(Indices{})}};
    }

    KNOBEL_INLINE bool any() const {
        Part merged = parts[0] | parts[Parts - 1];
        if constexpr (Parts == 1) merged |= shuffled<OtherHalf>().parts[0];
        std::uint64_t words[2];
        std::memcpy(words, &merged, sizeof words);
        return (words[0] | words[1]) != 0;
    }

// No loop over the parts, which would be slow to compile.
#define KNOBEL_LANEWISE(signature, expression)                                      \
    friend KNOBEL_INLINE Row signature {                                            \
        Row result;                                                                 \
        if constexpr (constexpr int i = 0; i < Parts) result.parts[i] = expression; \
        if constexpr (constexpr int i = 1; i < Parts) result.parts[i] = expression; \
        return result;                                                              \
    }
    KNOBEL_LANEWISE(operator~(const Row& a), ~a.parts[i])
    KNOBEL_LANEWISE(operator&(const Row& a, const Row& b), a.parts[i] & b.parts[i])
    KNOBEL_LANEWISE(operator|(const Row& a, const Row& b), a.parts[i] | b.parts[i])
    KNOBEL_LANEWISE(operator^(const Row& a, const Row& b), a.parts[i] ^ b.parts[i])
    KNOBEL_LANEWISE(operator+(const Row& a, const Row& b), a.parts[i] + b.parts[i])
    KNOBEL_LANEWISE(operator-(const Row& a, const Row& b), a.parts[i] - b.parts[i])
    KNOBEL_LANEWISE(operator+(const Row& a, Mask b), a.parts[i] + b)
    KNOBEL_LANEWISE(operator>>(const Row& a, int b), a.parts[i] >> b)
    KNOBEL_LANEWISE(max(const Row& a, const Row& b),
                    a.parts[i] > b.parts[i] ? a.parts[i] : b.parts[i])
    // All bits in the lanes that are 0, and none in the others.
    KNOBEL_LANEWISE(where_empty(const Row& a), (Part)(a.parts[i] == 0))
#undef KNOBEL_LANEWISE

    KNOBEL_INLINE void operator|=(const Row& other) { *this = *this | other; }

    friend KNOBEL_INLINE Row select(const Row& where, const Row& then, const Row& otherwise) {
        return (where & then) | (~where & otherwise);
    }

    // Each lane without its lowest bits. What is left is empty if it had no more than these.
    template <int Count = 1>
    KNOBEL_INLINE Row without_lowest() const {
        const Row rest = *this & (*this + Mask{0xFFFF});
        if constexpr (Count > 1) return rest.template without_lowest<Count - 1>();
        return rest;
    }

    KNOBEL_INLINE Row singles() const { return *this & where_empty(without_lowest()); }

  private:
    struct Numbers {
        static constexpr int at(int lane) { return lane; }
    };

    struct OtherHalf {
        static constexpr int at(int lane) { return lane ^ kLanes / 2; }
    };

    template <class Lanes, int First, int... Index>
    static KNOBEL_INLINE Part part_of(std::integer_sequence<int, Index...>) {
        return Part{static_cast<Mask>(Lanes::at(First + Index))...};
    }

    template <class Sources, int First, int... Index>
    KNOBEL_INLINE Part gather(std::integer_sequence<int, Index...>) const {
#if defined(__clang__)
        return __builtin_shufflevector(parts[0], parts[Parts - 1], Sources::at(First + Index)...);
#else
        constexpr Part sources{Sources::at(First + Index)...};
        return __builtin_shuffle(parts[0], parts[Parts - 1], sources);
#endif
    }
};

}  // namespace knobel
