"""What `knobel sudoku solve --all` prints for a puzzle with several solutions."""

import sys
from dataclasses import replace

from knobel.cli.report import Exit, Report, print_message
from knobel.cli.sudoku.output import GridPrinter, count_text, solve_record
from knobel.messages import _
from knobel.sudoku.grid import Grid
from knobel.sudoku.search.enumeration import solutions
from knobel.sudoku.search.solving import CountResult, Engine, SolveResult


def print_all_solutions(
    result: SolveResult,
    printer: GridPrinter,
    report: Report,
    *,
    limit: int,
    engine: Engine,
    timeout: float | None,
) -> None:
    count, complete, timed_out = 0, True, False
    try:
        # One more than is printed, to know whether the limit cut any off.
        for solution in solutions(result.puzzle, limit=limit + 1, engine=engine, timeout=timeout):
            if count == limit:
                complete = False
                break
            count += 1
            if report.as_json:
                report.record(solve_record(_with_solution(result, solution)))
            else:
                printer.one_of_all(_with_solution(result, solution), count)
            sys.stdout.flush()
    except TimeoutError:
        complete, timed_out = False, True
        report.flag(Exit.TIMEOUT)
    total = count_text(CountResult(count=count, complete=complete, timed_out=timed_out))
    print_message(_("Solutions: {count}").format(count=total), result.puzzle.origin)


def _with_solution(result: SolveResult, solution: Grid) -> SolveResult:
    answer = tuple(solution[cell] or "" for cell in solution.answer_cells)
    return replace(result, solution=solution, answer=answer or None)
