"""The dialogues of `knobel maze play` and `knobel maze train`."""

from collections.abc import Iterator
from pathlib import Path

from knobel import maze
from knobel.cli.maze.output import goal_name
from knobel.cli.options import typed_lines
from knobel.cli.output_files import OutputFile
from knobel.cli.report import Exit, Report, print_message
from knobel.errors import KnobelError
from knobel.maze.geometry.contact_questions import side_word
from knobel.maze.geometry.rings import SIDES
from knobel.maze.layout import lines_text
from knobel.maze.play.game import Event
from knobel.maze.render.text_map import text_map
from knobel.maze.render.views import draw_layout
from knobel.messages import _

_MAX_DESCRIBED_CELLS = 50


def play(puzzle: maze.Puzzle, report: Report, picture: Path | None) -> Exit:
    game = maze.Game(puzzle)
    _draw(game, picture)
    if not report.as_json:
        report.line("\n".join([*_description(puzzle), _overview(game)]))
    for cell in typed_lines():
        try:
            event, error = game.tap(cell), {}
        except KnobelError as refusal:
            event, error = "nothing", {"error": str(refusal)}
        _draw(game, picture)
        if report.as_json:
            state = {
                "cell": game.cell,
                "keys_collected": game.keys_collected,
                "strikes": game.strikes,
                "phase": game.phase,
                "revealed_walls": game.revealed_walls,
            }
            report.record(state | error)
        elif error:
            print_message(error["error"])
        else:
            report.line(_event_text(event, game))
    return Exit.OK


def train(puzzle: maze.Puzzle, report: Report, picture: Path | None) -> Exit:
    decoded = puzzle.maze()
    if not isinstance(decoded, maze.Decoded):
        raise KnobelError(_("The serial number is missing."), puzzle.origin, option="serial")
    trainer, answers = maze.Trainer(decoded), typed_lines()
    if picture:
        OutputFile(picture, "svg").write(draw_layout(puzzle))
    if not report.as_json:
        report.line("\n".join(_description(puzzle)))
    while question := trainer.question:
        if report.as_json:
            report.record(
                {"step": question.step, "topic": question.topic, "question": question.text}
            )
        else:
            report.line(question.text)
        if (answer := next(answers, None)) is None:
            break
        try:
            feedback = trainer.answer(answer)
        except KnobelError as refusal:
            print_message(str(refusal))
            continue
        if report.as_json:
            report.record({"correct": feedback.correct, "text": feedback.text})
        else:
            report.line(feedback.text)
    if not report.as_json:
        report.line(_summary(trainer))
    return Exit.OK


def _draw(game: maze.Game, picture: Path | None) -> None:
    if picture:
        OutputFile(picture, "svg").write(draw_layout(game.visible, game.revealed_walls))


def _description(puzzle: maze.Puzzle) -> Iterator[str]:
    layout = puzzle.layout
    if puzzle.screenshot:
        yield text_map(layout)
    if puzzle.serial:
        yield _("Serial number {serial}").format(serial=puzzle.serial)
    if len(layout.cells) <= _MAX_DESCRIBED_CELLS:
        yield _("What each cell touches, counter-clockwise:")
        for name, ring in zip(layout.cells, layout.rings, strict=True):
            regions = (side_word(it) if it in SIDES else layout.cells[it] for it in ring)
            yield f"  {name}: {' '.join(regions)}"


def _overview(game: maze.Game) -> str:
    goals = game.puzzle.goals[game.keys_collected :]
    places = ", ".join(f"{goal_name(goal)} {cell}" for goal, cell in goals)
    return _("Overview: {places}. Tap any cell to walk.").format(places=places)


def _event_text(event: Event, game: maze.Game) -> str:
    if event == "strike":
        wording = _("Strike {count}! Walls found so far: {lines}")
        walls = lines_text(game.revealed_walls)
        return wording.format(count=game.strikes, lines=walls) + "\n" + _overview(game)
    if game.phase == "solved":
        return _("Solved. Strikes: {count}.").format(count=game.strikes)
    position = _("You are in {cell}.").format(cell=game.cell)
    if event == "key":
        goal = game.puzzle.goals[game.keys_collected - 1][0]
        return position + " " + _("Key taken: {colour}.").format(colour=goal_name(goal))
    return _("Nothing happens.") + " " + position if event == "nothing" else position


def _summary(trainer: maze.Trainer) -> str:
    if slip := trainer.first_slip:
        return _("Slips: {count}. The first was in step {step}: {question} {feedback}").format(
            count=len(trainer.slips),
            step=slip.question.step,
            question=slip.question.text,
            feedback=slip.text,
        )
    return _("No slip so far.") if trainer.question else _("Finished without a slip.")
