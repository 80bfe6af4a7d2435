// The WebAssembly binding, for the site. src/knobel/site/static/kernel.js is its other half.
#include <exception>

#include "puzzles.hpp"

#define KNOBEL_IMPORT(name) __attribute__((import_module("host"), import_name(#name))) name
#define KNOBEL_EXPORT(name) __attribute__((export_name(#name))) name

extern "C" {

bool KNOBEL_IMPORT(mayContinue)(double count);
void KNOBEL_IMPORT(found)(double count, const std::uint8_t* first, bool gave_up);
[[noreturn]] void KNOBEL_IMPORT(refuse)(const char* reason, std::size_t length);

// WASI's C++ library cannot unwind. The host throws instead, and starts the module afresh.
void* __cxa_allocate_exception(std::size_t size) noexcept { return std::malloc(size); }
void __cxa_throw(void* thrown, std::type_info*, void* (*)(void*)) {
    const std::string_view reason = static_cast<const std::exception*>(thrown)->what();
    refuse(reason.data(), reason.size());
}

// Room for one argument. It stays valid until the same slot is asked for again.
void* KNOBEL_EXPORT(argument)(int slot, std::size_t bytes) {
    static std::vector<std::int32_t> slots[8];
    slots[slot].resize(bytes / sizeof(std::int32_t) + 1);
    return slots[slot].data();
}

// `excluded` holds cells and values in turn.
void KNOBEL_EXPORT(search)(int box_rows, int box_columns, const char* values, std::size_t cells,
                           const std::int32_t* excluded, std::size_t numbers, double limit) {
    knobel::Exclusions exclusions;
    for (std::size_t i = 0; i + 1 < numbers; i += 2) {
        exclusions.emplace_back(excluded[i], excluded[i + 1]);
    }
    const knobel::Puzzles puzzles(box_rows, box_columns, "baseline", limit, mayContinue);
    const knobel::Answer answer = puzzles.solve({values, cells}, exclusions);
    found(answer.count, answer.values.data(), answer.gave_up);
}

}  // extern "C"
