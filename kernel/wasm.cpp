// The WebAssembly binding, for the site. src/knobel/site/static/worker/kernel.js is its other half.
#include <exception>
#include <optional>

#include "chains/proofs.hpp"
#include "puzzles.hpp"
#include "tables/sampling.hpp"

#define KNOBEL_IMPORT(name) __attribute__((import_module("host"), import_name(#name))) name
#define KNOBEL_EXPORT(name) __attribute__((export_name(#name))) name

namespace {

// Cells and values in turn.
knobel::Exclusions pairs_of(const int* numbers, std::size_t count) {
    knobel::Exclusions pairs;
    for (std::size_t i = 0; i + 1 < count; i += 2) pairs.emplace_back(numbers[i], numbers[i + 1]);
    return pairs;
}

// The size, the number of cells, and then each unit's length and cells. The last one is kept.
const knobel::tables::Geometry& geometry_of(const int* numbers, std::size_t count) {
    static std::vector<int> known;
    static std::optional<knobel::tables::Geometry> geometry;
    const int* const end = numbers + count;
    if (!std::equal(numbers, end, known.begin(), known.end())) {
        std::vector<knobel::tables::Cells> units;
        for (const int* unit = numbers + 2; unit < end; unit += 1 + *unit) {
            units.emplace_back(unit + 1, unit + 1 + *unit);
        }
        geometry.emplace(numbers[0], numbers[1], std::move(units));
        known.assign(numbers, end);
    }
    return *geometry;
}

}  // namespace

extern "C" {

bool KNOBEL_IMPORT(mayContinue)(double count);
void KNOBEL_IMPORT(found)(double count, const void* first, bool gave_up);
void KNOBEL_IMPORT(foundBytes)(const void* first, std::size_t length);
[[noreturn]] void KNOBEL_IMPORT(refuse)(const char* reason, std::size_t length);

// WASI's C++ library cannot unwind. The host throws instead, and starts the module afresh.
void* __cxa_allocate_exception(std::size_t size) noexcept { return std::malloc(size); }
void __cxa_throw(void* thrown, std::type_info*, void* (*)(void*)) {
    const std::string_view reason = static_cast<const std::exception*>(thrown)->what();
    refuse(reason.data(), reason.size());
}

// Room for one argument. It stays valid until the same slot is asked for again.
void* KNOBEL_EXPORT(argument)(int slot, std::size_t bytes) {
    static std::vector<std::int32_t> slots[4];
    slots[slot].resize(bytes / sizeof(std::int32_t) + 1);
    return slots[slot].data();
}

void KNOBEL_EXPORT(search)(int box_rows, int box_columns, const char* values, std::size_t cells,
                           const int* excluded, std::size_t numbers, double limit) {
    const knobel::Puzzles puzzles(box_rows, box_columns, "baseline", limit, mayContinue);
    const auto answer = puzzles.solve({values, cells}, pairs_of(excluded, numbers));
    found(answer.count, answer.values.data(), answer.gave_up);
}

void KNOBEL_EXPORT(searchTables)(const int* tables, std::size_t length, const char* values,
                                 std::size_t cells, const int* excluded, std::size_t numbers,
                                 double limit) {
    const auto answer = knobel::tables::solve(geometry_of(tables, length), {values, cells},
                                              pairs_of(excluded, numbers), limit, mayContinue);
    found(answer.count, answer.values.data(), answer.gave_up);
}

// The seed comes in two halves, since a JavaScript number cannot hold it.
double KNOBEL_EXPORT(sample)(const int* tables, std::size_t length, const char* values,
                             std::size_t cells, const int* excluded, std::size_t numbers, int paths,
                             std::uint32_t seed_high, std::uint32_t seed_low) {
    knobel::tables::Sampler sampler(geometry_of(tables, length),
                                    std::uint64_t{seed_high} << 32 | seed_low);
    return *sampler.run({values, cells}, pairs_of(excluded, numbers), paths, mayContinue);
}

void KNOBEL_EXPORT(findChains)(const int* tables, std::size_t length, const char* candidates,
                               std::size_t bytes, int family, int form, int source, int budget) {
    const auto answer = knobel::chains::find_chains(geometry_of(tables, length), {candidates, bytes},
                                                    {family, form, source, budget},
                                                    [] { mayContinue(0); });
    foundBytes(answer.data(), answer.size() * sizeof answer[0]);
}

}  // extern "C"
