// An unbiased estimate of the number of solutions, by sequential Monte Carlo.
//
// A path fills the grid by random guesses, and its weight is 1 over the chance of those guesses, or
// 0 at a dead end. Its expected weight is the number of solutions (Knuth's estimator). The paths
// advance together, and heavy ones replace light ones, which keeps the expectation and narrows the
// spread. Taking the cells in order is better on an empty grid, but far worse among clues.
#pragma once

#include <cmath>
#include <optional>
#include <random>

#include "puzzle.hpp"

namespace knobel::tables {

class Sampler {
  public:
    Sampler(const Geometry& geometry, std::uint64_t seed)
        : geometry_(geometry), deductions_(geometry), random_(seed) {}

    // The estimate's natural logarithm, which is minus infinity for 0. Nothing if it was stopped.
    std::optional<double> run(std::string_view values, const Exclusions& excluded, int path_count,
                              const MayContinue& may_continue) {
        if (path_count < 1 || path_count > kMaxPaths) {
            throw std::invalid_argument("the number of paths is out of range");
        }
        Path start{candidates_of(geometry_, values, excluded)};
        if (!deductions_.settle(start.candidates)) return -INFINITY;
        find_next_cell(start);
        std::vector<Path> paths(path_count, start);
        double logarithm = 0;
        for (int goal = start.filled; goal < geometry_.cell_count;) {
            goal = std::min(goal + kCellsPerRound, geometry_.cell_count);
            if (!may_continue(0)) return std::nullopt;
            double sum = 0, sum_of_squares = 0;
            for (Path& path : paths) {
                while (path.weight > 0 && path.filled < goal) guess(path);
                sum += path.weight;
                sum_of_squares += path.weight * path.weight;
            }
            if (sum == 0) return -INFINITY;
            logarithm += std::log(sum / path_count);
            for (Path& path : paths) path.weight *= path_count / sum;
            const double effective_paths = sum * sum / sum_of_squares;
            if (effective_paths < path_count / 2.0) resample(paths);
        }
        return logarithm;
    }

  private:
    static constexpr int kCellsPerRound = 8, kMaxPaths = 1024;

    struct Path {
        Candidates candidates;
        double weight = 1;
        int filled = 0;
        // One of the open cells with the fewest candidates.
        int next_cell = 0;
    };

    // Values with few other places in the cell's units are likelier to be right.
    void guess(Path& path) {
        const int cell = path.next_cell;
        double odds[kMaxSize], total = 0;
        int values[kMaxSize], count = 0;
        for (Mask rest = path.candidates[cell]; rest; rest &= rest - 1) {
            values[count] = lowest(rest);
            total += odds[count++] = 1 / std::sqrt(places_product(path, lowest(rest)));
        }
        int choice = 0;
        for (double left = uniform() * total; choice < count - 1 && (left -= odds[choice]) > 0;) {
            ++choice;
        }
        const bool is_viable = deductions_.restrict(path.candidates, cell, bit(values[choice]));
        path.weight *= is_viable ? total / odds[choice] : 0;
        find_next_cell(path);
    }

    double places_product(const Path& path, int value) const {
        double product = 1;
        int units = 0;
        for (const int unit : geometry_.units_of[path.next_cell]) {
            if (!geometry_.is_full(unit)) continue;
            int places = 0;
            for (const int cell : geometry_.units[unit]) places += path.candidates[cell] >> value & 1;
            product *= places;
            if (++units == kMaxUnitsForOdds) break;
        }
        return product;
    }
    // More would make the odds extreme, and in the end overflow.
    static constexpr int kMaxUnitsForOdds = 6;

    void find_next_cell(Path& path) const {
        path.filled = 0;
        for (int cell = 0, fewest = kMaxSize + 1; cell < geometry_.cell_count; ++cell) {
            if (is_single(path.candidates[cell])) {
                ++path.filled;
            } else if (const int count = count_of(path.candidates[cell]); count < fewest) {
                fewest = count;
                path.next_cell = cell;
            }
        }
    }

    // Systematic resampling. The weights add up to the number of paths.
    void resample(std::vector<Path>& paths) {
        std::vector<Path> chosen;
        chosen.reserve(paths.size());
        double share = uniform();
        for (const Path& path : paths) {
            for (share += path.weight; share >= 1 && chosen.size() < paths.size(); share -= 1) {
                chosen.emplace_back(path).weight = 1;
            }
        }
        // Rounding can leave the last place empty.
        chosen.resize(paths.size(), Path(chosen.back()));
        paths = std::move(chosen);
    }

    // Not std::uniform_real_distribution, whose numbers differ between standard libraries.
    double uniform() { return (random_() >> 11) * 0x1p-53; }

    const Geometry& geometry_;
    Deductions deductions_;
    std::mt19937_64 random_;
};

}  // namespace knobel::tables
