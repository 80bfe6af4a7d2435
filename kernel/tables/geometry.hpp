// A shape as tables: which cells must differ, and where its units overlap. No table says "row".
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <vector>

namespace knobel::tables {

constexpr int kMaxSize = 36;
constexpr int kMaxCells = 4096;
constexpr int kMaxUnits = 65536;

// One bit for each value, counted from 0.
using Mask = std::uint64_t;
using Cells = std::vector<int>;

inline Mask bit(int index) { return Mask{1} << index; }
inline int lowest(Mask mask) { return __builtin_ctzll(mask); }
inline bool is_single(Mask mask) { return (mask & (mask - 1)) == 0; }

// GCC's builtin is a library call on baseline x86-64.
inline int count_of(Mask mask) {
    mask -= mask >> 1 & 0x5555555555555555;
    mask = (mask & 0x3333333333333333) + (mask >> 2 & 0x3333333333333333);
    return ((mask + (mask >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}

class Geometry {
  public:
    // A full unit, cut into intersections that do not overlap and the cells that are left over.
    struct Partition {
        int unit;
        std::vector<int> intersections;
        Cells rest;
    };

    // A unit that is shorter than `size` need not hold every value. Two cells make a pair of peers.
    Geometry(int size, int cell_count, std::vector<Cells> all_units)
        : size(size), cell_count(cell_count), units(std::move(all_units)) {
        check();
        units_of.resize(cell_count);
        for (int unit = 0; unit < static_cast<int>(units.size()); ++unit) {
            for (const int cell : units[unit]) units_of[cell].push_back(unit);
        }
        for (int unit = 0; unit < static_cast<int>(units.size()); ++unit) {
            if (is_full(unit)) add_partitions(unit);
        }
    }

    bool is_full(int unit) const { return static_cast<int>(units[unit].size()) == size; }
    Mask all_values() const { return bit(size) - 1; }

    const int size, cell_count;
    std::vector<Cells> units;
    std::vector<std::vector<int>> units_of;
    // Two or more cells that two full units share.
    std::vector<Cells> intersections;
    // A row has one, and a box two: by rows and by columns.
    std::vector<Partition> partitions;

  private:
    void check() {
        if (size < 1 || size > kMaxSize) throw std::invalid_argument("size must be 1 to 36");
        if (cell_count < 1 || cell_count > kMaxCells || units.size() > kMaxUnits) {
            throw std::invalid_argument("the number of cells or units is out of range");
        }
        for (Cells& unit : units) {
            std::sort(unit.begin(), unit.end());
            if (unit.empty() || static_cast<int>(unit.size()) > size || unit.front() < 0 ||
                unit.back() >= cell_count ||
                std::adjacent_find(unit.begin(), unit.end()) != unit.end()) {
                throw std::invalid_argument("a unit needs 1 to `size` different cells of the grid");
            }
        }
    }

    void add_partitions(int unit) {
        std::map<int, Cells> shared_with;
        for (const int cell : units[unit]) {
            for (const int other : units_of[cell]) {
                if (other != unit && is_full(other)) shared_with[other].push_back(cell);
            }
        }
        const std::size_t first = partitions.size();
        partitions.push_back({unit, {}, units[unit]});
        for (const auto& overlap : shared_with) {
            // No structured binding: before Clang 16, a lambda cannot capture one.
            const auto& shared = overlap.second;
            if (shared.size() < 2 || shared.size() == units[unit].size()) continue;
            auto partition = std::find_if(partitions.begin() + first, partitions.end(), [&](auto& it) {
                return std::includes(it.rest.begin(), it.rest.end(), shared.begin(), shared.end());
            });
            if (partition == partitions.end()) {
                partition = partitions.insert(partitions.end(), {unit, {}, units[unit]});
            }
            Cells rest;
            std::set_difference(partition->rest.begin(), partition->rest.end(), shared.begin(),
                                shared.end(), std::back_inserter(rest));
            partition->rest = std::move(rest);
            partition->intersections.push_back(number_of(shared));
        }
    }

    int number_of(const Cells& intersection) {
        const auto [entry, is_new] = numbers_.emplace(intersection, intersections.size());
        if (is_new) intersections.push_back(intersection);
        return entry->second;
    }

    std::map<Cells, int> numbers_;
};

}  // namespace knobel::tables
