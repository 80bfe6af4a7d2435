// The Python binding: checks the arguments, and runs the search without the interpreter lock.
#include <nanobind/nanobind.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "dispatch.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace knobel {
namespace {

using Clock = std::chrono::steady_clock;
using Exclusions = std::vector<std::pair<int, int>>;

constexpr double kSecondsBetweenReports = 0.05;

// Maps the caller's cell numbers onto a grid whose boxes are at least as wide as tall.
struct Orientation {
    int size;
    bool transposed;

    std::uint16_t& at(Candidates& candidates, int cell) const {
        const int row = cell / size, column = cell % size;
        return transposed ? candidates[column][row] : candidates[row][column];
    }
};

Candidates read_candidates(const Orientation& grid, const nb::bytes& values,
                           const Exclusions& excluded) {
    const int cells = grid.size * grid.size;
    if (values.size() != static_cast<std::size_t>(cells)) {
        throw std::invalid_argument("values must hold one byte for each cell");
    }
    const auto* const bytes = static_cast<const std::uint8_t*>(values.data());
    Candidates candidates{};
    for (int cell = 0; cell < cells; ++cell) {
        const int value = bytes[cell];
        if (value > grid.size) throw std::invalid_argument("a value exceeds the grid's size");
        grid.at(candidates, cell) = value == 0 ? (1u << grid.size) - 1 : 1u << (value - 1);
    }
    for (const auto& [cell, value] : excluded) {
        if (cell < 0 || cell >= cells || value < 1 || value > grid.size) {
            throw std::invalid_argument("an excluded candidate lies outside the grid");
        }
        grid.at(candidates, cell) &= ~(1u << (value - 1));
    }
    return candidates;
}

nb::object write_solution(const Orientation& grid, Outcome& outcome) {
    if (outcome.count == 0) return nb::none();
    const int cells = grid.size * grid.size;
    std::uint8_t values[kLanes * kLanes];
    for (int cell = 0; cell < cells; ++cell) {
        values[cell] = __builtin_ctz(grid.at(outcome.first_solution, cell)) + 1;
    }
    return nb::bytes(values, cells);
}

nb::object search(int box_rows, int box_columns, const nb::bytes& values,
                  const Exclusions& excluded, std::uint64_t limit, double seconds,
                  const nb::callable& report) {
    const Solver solver =
        solver_for(std::min(box_rows, box_columns), std::max(box_rows, box_columns));
    if (limit == 0) throw std::invalid_argument("limit must be at least 1");
    if (seconds != seconds) throw std::invalid_argument("seconds must be a number");
    const Orientation grid{box_rows * box_columns, box_rows > box_columns};

    const auto start = Clock::now();
    double next_report = kSecondsBetweenReports;
    const auto may_continue = [&](std::uint64_t count) {
        const double elapsed = std::chrono::duration<double>(Clock::now() - start).count();
        if (elapsed >= next_report) {
            next_report = elapsed + kSecondsBetweenReports;
            nb::gil_scoped_acquire acquire;
            if (PyErr_CheckSignals() != 0) throw nb::python_error();
            report(count);
        }
        return elapsed < seconds;
    };
    const Request request{read_candidates(grid, values, excluded), limit, may_continue};

    Outcome outcome;
    {
        nb::gil_scoped_release release;
        outcome = solver(request);
    }
    return nb::make_tuple(outcome.count, write_solution(grid, outcome), outcome.gave_up);
}

}  // namespace
}  // namespace knobel

NB_MODULE(_kernel, module) {
    module.def("search", &knobel::search, "box_rows"_a, "box_columns"_a, "values"_a, "excluded"_a,
               "limit"_a, "seconds"_a, "report"_a);
}
