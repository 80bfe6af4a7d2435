// Each cell's candidates as a bit mask, and the deductions that need no guess.
#pragma once

#include <array>

#include "geometry.hpp"

namespace knobel::tables {

using Candidates = std::vector<Mask>;

// Removes from a unit's cells every value that fits no way of giving them all different values.
// This covers singles and subsets of any size (Regin's filter), and finds pigeonhole contradictions.
class UnitFilter {
  public:
    // Returns false if the cells cannot all differ.
    bool run(std::array<Mask, kMaxSize>& options, int count) {
        options_ = options.data();
        taken_ = 0;
        for (int item = 0; item < count; ++item) {
            visited_ = 0;
            if (!assign(item)) return false;
        }
        // A value reaches the other options of the cell that it is matched to.
        std::array<Mask, kMaxSize> reach;
        for (Mask rest = taken_; rest; rest &= rest - 1) {
            reach[lowest(rest)] = options[owner_[lowest(rest)]];
        }
        for (Mask via = taken_; via; via &= via - 1) {
            const int middle = lowest(via);
            for (Mask rest = taken_; rest; rest &= rest - 1) {
                Mask& from = reach[lowest(rest)];
                from |= reach[middle] & -(from >> middle & 1);
            }
        }
        // A cell may take another's value if that cell can move on, in the end to a value that is
        // free or to the one given up.
        for (Mask rest = taken_; rest; rest &= rest - 1) {
            Mask& mask = options[owner_[lowest(rest)]];
            const Mask vacant = ~taken_ | (rest & -rest);
            for (Mask others = mask & taken_; others; others &= others - 1) {
                if (!(reach[lowest(others)] & vacant)) mask &= ~(others & -others);
            }
        }
        return true;
    }

  private:
    bool assign(int item) {
        if (const Mask free = options_[item] & ~taken_) {
            taken_ |= free & -free;
            owner_[lowest(free)] = item;
            return true;
        }
        while (const Mask open = options_[item] & ~visited_) {
            const int value = lowest(open);
            visited_ |= bit(value);
            if (assign(owner_[value])) {
                owner_[value] = item;
                return true;
            }
        }
        return false;
    }

    const Mask* options_;
    int owner_[kMaxSize];
    Mask taken_, visited_;
};

class Deductions {
  public:
    explicit Deductions(const Geometry& geometry)
        : geometry_(geometry), is_pending_(geometry.units.size()) {}

    // Singles in all units, and then subsets. Returns false at a contradiction.
    bool settle(Candidates& candidates) {
        if (std::count(candidates.begin(), candidates.end(), Mask{0}) != 0) return false;
        const int unit_count = geometry_.units.size();
        for (int unit = 0; unit < unit_count; ++unit) revisit(unit);
        if (!fill_singles(candidates)) return false;
        for (bool has_changed = true; has_changed;) {
            has_changed = false;
            for (int unit = 0; unit < unit_count; ++unit) {
                if (!filter(candidates, unit)) return false;
                has_changed |= !pending_.empty();
                if (!fill_singles(candidates)) return false;
            }
        }
        return true;
    }

    // Narrows one cell, and fills the singles that follow. Returns false at a contradiction.
    bool restrict(Candidates& candidates, int cell, Mask mask) {
        narrow(candidates, cell, mask);
        return fill_singles(candidates);
    }

  private:
    bool fill_singles(Candidates& candidates) {
        bool is_viable = true;
        for (std::size_t next = 0; next < pending_.size(); ++next) {
            is_pending_[pending_[next]] = false;
            is_viable = is_viable && fill_singles_in(candidates, pending_[next]);
        }
        pending_.clear();
        return is_viable;
    }

    bool fill_singles_in(Candidates& candidates, int unit) {
        Mask placed = 0, repeated = 0, once = 0, twice = 0;
        for (const int cell : geometry_.units[unit]) {
            const Mask mask = candidates[cell], single = is_single(mask) ? mask : 0;
            repeated |= placed & single;
            placed |= single;
            twice |= once & mask;
            once |= mask;
        }
        const bool is_full = geometry_.is_full(unit);
        if (repeated || (is_full && once != geometry_.all_values())) return false;
        const Mask hidden = is_full ? once & ~twice & ~placed : 0;
        if (!(hidden | (twice & placed))) return true;
        for (const int cell : geometry_.units[unit]) {
            const Mask mask = candidates[cell];
            if (is_single(mask)) continue;
            const Mask left = mask & hidden ? mask & hidden : mask & ~placed;
            if (left == 0 || !is_single(mask & hidden)) return false;
            narrow(candidates, cell, left);
        }
        return true;
    }

    bool filter(Candidates& candidates, int unit) {
        std::array<Mask, kMaxSize> options;
        int cells[kMaxSize], count = 0;
        for (const int cell : geometry_.units[unit]) {
            if (is_single(candidates[cell])) continue;
            cells[count] = cell;
            options[count++] = candidates[cell];
        }
        if (count < 3) return true;
        if (!UnitFilter().run(options, count)) return false;
        for (int item = 0; item < count; ++item) narrow(candidates, cells[item], options[item]);
        return true;
    }

    void narrow(Candidates& candidates, int cell, Mask mask) {
        if (candidates[cell] == mask) return;
        candidates[cell] = mask;
        for (const int unit : geometry_.units_of[cell]) revisit(unit);
    }

    void revisit(int unit) {
        if (is_pending_[unit]) return;
        is_pending_[unit] = true;
        pending_.push_back(unit);
    }

    const Geometry& geometry_;
    std::vector<int> pending_;
    std::vector<char> is_pending_;
};

}  // namespace knobel::tables
