import tempfile
from math import prod
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from knobel import KnobelError, sudoku

from helpers.support import HEXADOKU, is_solution, make_grid

PUZZLE = sudoku.parse(HEXADOKU.read_text())
SOLUTION = sudoku.solve(PUZZLE).solution
SMALL = make_grid((2, 3), "1-6", share=0.1, seed=3)


def state(game):
    cells = [divmod(cell, game.puzzle.size) for cell in range(game.puzzle.size**2)]
    return game.grid, game.auto, [(game.filled_by(c), game.candidates(c)) for c in cells]


def sparse(rows):
    return sudoku.parse("".join(row.ljust(9, ".") for row in rows).ljust(81, "."))


cells = st.tuples(st.integers(0, 5), st.integers(0, 5))
symbols = st.sampled_from(SMALL.symbols)
modes = st.sampled_from(["off", "naked", "hidden"])
moves = (
    st.tuples(st.sampled_from(["set", "set", "remove", "restore"]), cells, symbols)
    | st.tuples(st.just("erase"), cells)
    | st.tuples(st.just("set_auto"), modes)
    | st.tuples(st.sampled_from(["fill", "solve"]))
)


class Play(RuleBasedStateMachine):
    """The model of a position is the list of calls that leads to it."""

    @initialize(mode=modes)
    def start(self, mode):
        self.folder = tempfile.TemporaryDirectory()
        self.mode, self.game = mode, sudoku.Game(SMALL, auto=mode)
        self.line, self.lines, self.redo_of, self.marks = (), {0: ()}, {}, {}

    def teardown(self):
        if hasattr(self, "folder"):
            self.folder.cleanup()

    def arrive(self, line):
        self.line = line
        self.redo_of.update({line[:length]: line[: length + 1] for length in range(len(line))})

    @rule(move=moves)
    def move(self, move):
        try:
            changed = getattr(self.game, move[0])(*move[1:])
        except KnobelError:
            changed = False
        if changed:
            self.arrive(self.lines.setdefault(self.game.current_move, (*self.line, move)))

    @precondition(lambda self: any(move[0] == "set" for move in self.line))
    @rule(data=st.data())
    def erase_an_entry(self, data):
        self.move(("erase", data.draw(st.sampled_from([m[1] for m in self.line if m[0] == "set"]))))

    @precondition(lambda self: self.line)
    @rule()
    def undo(self):
        self.game.undo()
        self.line = self.line[:-1]

    @precondition(lambda self: self.line in self.redo_of)
    @rule()
    def redo(self):
        self.game.redo()
        self.line = self.redo_of[self.line]

    @rule()
    def restart(self):
        self.game.restart()
        self.line = ()

    @rule(name=st.sampled_from(["a", "b c"]))
    def mark(self, name):
        self.game.mark(name)
        self.marks[name] = self.line

    @rule(data=st.data())
    def jump(self, data):
        targets = self.lines | self.marks
        self.game.goto(target := data.draw(st.sampled_from(list(targets))))
        self.arrive(targets[target])

    @rule()
    def save_and_load(self):
        self.game.save(path := Path(self.folder.name, "game.json"))
        self.game = sudoku.Game.load(path)

    @invariant()
    def equals_a_replay(self):
        replay = sudoku.Game(SMALL, auto=self.mode)
        assert all(getattr(replay, name)(*operands) for name, *operands in self.line)
        assert state(self.game) == state(replay)
        assert self.game.moves == len(self.line)

    @invariant()
    def givens_stand_and_auto_fill_never_clashes(self):
        game = self.game
        assert all(
            given in (0, value) for given, value in zip(SMALL.values, game.grid.values, strict=True)
        )
        for dead_end in game.dead_ends:
            if dead_end.kind == "clash":
                assert "entry" in map(game.filled_by, dead_end.cells)

    @invariant()
    def candidates_avoid_the_peers(self):
        grid = self.game.grid
        for cell, peers in enumerate(grid.shape.peers):
            seen = {grid[divmod(peer, 6)] for peer in peers}
            assert seen.isdisjoint(self.game.candidates(divmod(cell, 6)))


TestPlay = Play.TestCase
TestPlay.settings = settings(max_examples=100, stateful_step_count=40)


def test_the_views_agree():
    game = sudoku.Game(PUZZLE, auto="off")
    free = [divmod(cell, 16) for cell, value in enumerate(PUZZLE.values) if not value]
    assert (game.grid, game.free, game.auto_filled) == (PUZZLE, len(free), 0)
    assert game.combinations == prod(len(game.candidates(cell)) for cell in free) > 2**64
    assert game.plane("a") == [cell for cell in free if "A" in game.candidates(cell)]


def test_auto_fill_modes():
    naked, hidden = (sudoku.Game(PUZZLE, auto=mode) for mode in ("naked", "hidden"))
    assert 0 < naked.auto_filled < hidden.auto_filled
    assert 1 not in naked.counts
    assert all(
        symbol in (None, right)
        for symbol, right in zip(hidden.grid.cells, SOLUTION.cells, strict=True)
    )
    by_hand = sudoku.Game(PUZZLE, auto="off")
    assert by_hand.fill()
    assert by_hand.grid == naked.grid
    assert by_hand.set_auto("hidden")
    assert by_hand.grid == hidden.grid


@pytest.mark.parametrize("mode", ["naked", "hidden"])
def test_erasing_takes_along_what_was_derived(mode):
    game = sudoku.Game(sparse(["1234567"]), auto=mode)
    opening = state(game)
    game.set((0, 7), "8")
    assert (game.grid[0, 8], game.filled_by((0, 8))) == ("9", "auto")
    game.set((0, 7), "9")
    assert game.grid[0, 8] == "8"
    with pytest.raises(KnobelError, match="Erase the entry"):
        game.erase((0, 8))
    game.erase((0, 7))
    assert state(game) == opening


def test_a_clash_is_named_and_undoes_nothing():
    game = sudoku.Game(sparse(["12345678"]))
    game.set((5, 0), "1")
    assert [end.text for end in game.dead_ends] == ["r1c1 and r6c1 both hold 1."]
    game.set((5, 0), "2")
    assert (game.grid[0, 8], game.dead_ends) == ("9", [])


def test_auto_fill_stops_at_a_dead_end():
    # The last three cells of the top row can each only take 9; the bottom row has a single too.
    game = sudoku.Game(sparse(["123456", "......78", *[""] * 6, "23456781"]))
    assert game.auto_filled == 0
    assert "7 has no place in row 1." in [end.text for end in game.dead_ends]
    game = sudoku.Game(sparse(["1234567", "", "", ".......8", *[""] * 4, "23456791"]), auto="off")
    game.fill()
    assert game.dead_ends
    assert not any(end.kind == "clash" for end in game.dead_ends)


def test_a_new_move_keeps_the_old_line():
    game = sudoku.Game(sparse([""]))
    game.set((0, 0), "1")
    game.set((0, 1), "2")
    game.mark("first try")
    game.undo()
    game.set((0, 1), "3")
    assert [(b.end, b.moves, game.describe(b.fork), b.is_current) for b in game.branches()] == [
        (2, 2, "set 2 r1c2", False),
        (3, 2, "set 3 r1c2", True),
    ]
    game.goto("first try")
    assert game.grid[0, 1] == "2"


def wrong_entries(game):
    for cell in range(256):
        for symbol in game.candidates(divmod(cell, 16)):
            if symbol != SOLUTION.cells[cell]:
                yield divmod(cell, 16), symbol
                break


def test_mistake_names_the_first_wrong_move_that_still_stands():
    game = sudoku.Game(PUZZLE, auto="off")
    (right, _symbol), first, second, *_rest = wrong_entries(game)
    game.set(right, SOLUTION[right])
    assert game.mistake() is None
    game.set(*first)
    game.set(*second)
    mistake = game.mistake()
    assert (mistake.cell, mistake.symbol, mistake.move, mistake.before) == (*first, 2, 1)
    game.erase(first[0])
    assert game.mistake().cell == second[0]
    game.erase(second[0])
    game.remove(first[0], SOLUTION[first[0]])
    assert (game.mistake().cell, game.mistake().removed) == (first[0], True)
    with pytest.raises(KnobelError, match="no solution"):
        game.solve()


def test_a_puzzle_without_a_solution_is_not_the_players_mistake():
    with pytest.raises(KnobelError, match="puzzle itself"):
        sudoku.Game(sparse(["11"])).mistake()


def test_solve_is_one_move_and_shows_the_answer():
    game = sudoku.Game(PUZZLE)
    opening = state(game)
    assert game.answer is None
    game.solve()
    assert (game.solved, game.moves, game.answer, game.combinations) == (True, 1, tuple("6A812"), 1)
    game.undo()
    assert state(game) == opening


def test_pitfall_play_works_in_a_grid_with_many_solutions():
    game = sudoku.Game(make_grid(share=0), auto="hidden")
    game.set((0, 0), "0")
    assert (game.mistake(), game.auto_filled) == (None, 0)
    game.solve()
    assert is_solution(game.grid, game.puzzle)


def test_pitfall_correcting_an_entry_brings_back_candidates_and_strikes():
    game = sudoku.Game(sparse([""]))
    game.remove((0, 1), "4")
    game.remove((0, 0), "7")
    before = state(game)
    game.set((0, 0), "5")
    game.set((0, 0), "6")
    assert "".join(game.candidates((0, 1))) == "1235789"
    game.erase((0, 0))
    assert state(game) == before
    game.restore((0, 1), "4")
    assert len(game.candidates((0, 1))) == 9


def test_pitfall_a_move_that_changes_nothing_is_no_move():
    game = sudoku.Game(sparse([""]))
    assert game.set((0, 0), "5")
    idle = [game.set((0, 0), "5"), game.erase((1, 1)), game.remove((0, 1), "5"), game.fill()]
    assert not any([*idle, game.restore((3, 3), "1"), game.set_auto("naked")])
    game.undo()
    assert (game.moves, game.free) == (0, 81)
    assert game.set((0, 0), "6")


def test_pitfall_nothing_changes_a_given():
    game = sudoku.Game(sparse(["5"]))
    for move, operands in [("set", ["6"]), ("remove", ["5"]), ("restore", ["5"]), ("erase", [])]:
        with pytest.raises(KnobelError, match="given"):
            getattr(game, move)((0, 0), *operands)
    with pytest.raises(KnobelError, match="outside"):
        game.set((-9, 0), "6")


def test_pitfall_the_last_free_cell_of_a_row_is_a_dead_end_if_nothing_fits():
    game = sudoku.Game(sparse(["12345678"]), auto="off")
    game.set((5, 8), "9")
    texts = [end.text for end in game.dead_ends]
    assert texts == ["No symbol fits r1c9.", "9 has no place in row 1."]
    assert game.combinations == 0
