// The Python binding: checks the arguments, and runs the search without the interpreter lock.
#include <nanobind/nanobind.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <chrono>
#include <stdexcept>

#include "chains/proofs.hpp"
#include "puzzles.hpp"
#include "tables/sampling.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace knobel {
namespace {

constexpr double kSecondsBetweenReports = 0.05;

double now() {
    const auto ticks = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double>(ticks).count();
}

// Ends a search when its time is up, and gives Python a turn now and then.
class Watch {
  public:
    Watch(double seconds, const nb::callable& report) : seconds_(seconds), report_(report) {
        if (seconds != seconds) throw std::invalid_argument("seconds must be a number");
    }

    double restart() {
        start_ = now();
        next_report_ = kSecondsBetweenReports;
        return start_;
    }

    bool operator()(std::uint64_t count) {
        const double elapsed = now() - start_;
        if (elapsed >= next_report_) {
            next_report_ = elapsed + kSecondsBetweenReports;
            nb::gil_scoped_acquire acquire;
            if (PyErr_CheckSignals() != 0) throw nb::python_error();
            report_(count);
        }
        return elapsed < seconds_;
    }

  private:
    double seconds_, start_ = 0, next_report_ = 0;
    const nb::callable& report_;
};

std::string_view view_of(const nb::bytes& values) { return {values.c_str(), values.size()}; }

template <class Answer>
nb::object as_tuple(const Answer& answer, std::size_t cells) {
    nb::object first = nb::none();
    if (answer.count != 0) first = nb::bytes(answer.values.data(), cells);
    return nb::make_tuple(answer.count, first, answer.gave_up);
}

nb::object search(int box_rows, int box_columns, const nb::bytes& values,
                  const Exclusions& excluded, std::uint64_t limit, double seconds,
                  const nb::callable& report, const std::string& instruction_set) {
    Watch watch(seconds, report);
    const Puzzles puzzles(box_rows, box_columns, instruction_set, limit, std::ref(watch));
    const std::string_view clues = view_of(values);
    Answer answer;
    {
        nb::gil_scoped_release release;
        watch.restart();
        answer = puzzles.solve(clues, excluded);
    }
    return as_tuple(answer, clues.size());
}

nb::list search_each(int box_rows, int box_columns, const std::vector<nb::bytes>& grids,
                     std::uint64_t limit, double seconds, double seconds_for_all,
                     const nb::callable& report, const std::string& instruction_set) {
    Watch watch(seconds, report);
    const Puzzles puzzles(box_rows, box_columns, instruction_set, limit, std::ref(watch));
    std::vector<std::string_view> all_clues;
    for (const nb::bytes& values : grids) all_clues.push_back(view_of(values));
    std::vector<Answer> answers;
    answers.reserve(grids.size());
    {
        nb::gil_scoped_release release;
        const double end = watch.restart() + seconds_for_all;
        for (const std::string_view clues : all_clues) {
            answers.push_back(puzzles.solve(clues, {}));
            if (watch.restart() >= end) break;
        }
    }
    nb::list results;
    for (const Answer& answer : answers) results.append(as_tuple(answer, all_clues[0].size()));
    return results;
}

nb::object search_tables(const tables::Geometry& geometry, const nb::bytes& values,
                         const Exclusions& excluded, std::uint64_t limit, double seconds,
                         const nb::callable& report) {
    Watch watch(seconds, report);
    const std::string_view clues = view_of(values);
    tables::Answer answer;
    {
        nb::gil_scoped_release release;
        watch.restart();
        answer = tables::solve(geometry, clues, excluded, limit, std::ref(watch));
    }
    return as_tuple(answer, clues.size());
}

double sample(const tables::Geometry& geometry, const nb::bytes& values, const Exclusions& excluded,
              int paths, std::uint64_t seed, const nb::callable& report) {
    Watch watch(INFINITY, report);
    const std::string_view clues = view_of(values);
    nb::gil_scoped_release release;
    watch.restart();
    return *tables::Sampler(geometry, seed).run(clues, excluded, paths, std::ref(watch));
}

nb::bytes find_chains(const tables::Geometry& geometry, const nb::bytes& candidates, int family,
                      int form, int source, int budget, const nb::callable& report) {
    Watch watch(INFINITY, report);
    const std::string_view masks = view_of(candidates);
    chains::Numbers answer;
    {
        nb::gil_scoped_release release;
        watch.restart();
        answer = chains::find_chains(geometry, masks, {family, form, source, budget},
                                     [&] { watch(0); });
    }
    return nb::bytes(answer.data(), answer.size() * sizeof answer[0]);
}

}  // namespace
}  // namespace knobel

NB_MODULE(_kernel, module) {
    module.def("instruction_sets", &knobel::instruction_sets);
    module.def("search", &knobel::search, "box_rows"_a, "box_columns"_a, "values"_a, "excluded"_a,
               "limit"_a, "seconds"_a, "report"_a, "instruction_set"_a);
    module.def("search_each", &knobel::search_each, "box_rows"_a, "box_columns"_a, "grids"_a,
               "limit"_a, "seconds"_a, "seconds_for_all"_a, "report"_a, "instruction_set"_a);
    nb::class_<knobel::tables::Geometry>(module, "Geometry")
        .def(nb::init<int, int, std::vector<knobel::tables::Cells>>(), "size"_a, "cell_count"_a,
             "units"_a)
        .def("search", &knobel::search_tables, "values"_a, "excluded"_a, "limit"_a, "seconds"_a,
             "report"_a)
        .def("find_chains", &knobel::find_chains, "candidates"_a, "family"_a, "form"_a, "source"_a,
             "budget"_a, "report"_a)
        .def("sample", &knobel::sample, "values"_a, "excluded"_a, "paths"_a, "seed"_a,
             "report"_a);
}
