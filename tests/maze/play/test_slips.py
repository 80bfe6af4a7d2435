import pytest

from knobel import maze

from helpers.support import MAZE

DECODED = maze.parse(MAZE.read_text()).maze()
NUMBER, N = DECODED.number, len(DECODED.border_cells)
QUOTIENT, REMAINDER = divmod(NUMBER, N)
TIMES = "\N{MULTIPLICATION SIGN}"
SUM = f"{NUMBER} = {QUOTIENT} {TIMES} {N} + {REMAINDER}."


@pytest.mark.parametrize(
    ("topic", "answer", "explanation"),
    [
        ("number", 5, f"so it is 20 {TIMES} 60466176 + 23"),
        ("remainder", QUOTIENT, "That is the quotient."),
        ("remainder", REMAINDER + 1, "That counts from 1."),
        ("remainder", N - REMAINDER, "Round down."),
        ("remainder", 77, SUM),
        ("quotient", REMAINDER, "That is the remainder."),
        ("quotient", QUOTIENT + 1, "Round down."),
        ("quotient", NUMBER // (N - 1), f"dividing by {N - 1}, but the list has {N}"),
        ("quotient", QUOTIENT - 1, SUM),
        ("cell", DECODED.border_cells[REMAINDER - 1], "from 0, not from 1"),
        ("cell", "A", "counted from 0: 0 E, 1 G, 2 I"),
        ("cells", "E J H D C B F I G", "go counter-clockwise"),
        ("cells", "E I G F B C D H J", "counted from 0: 0 E, 1 G, 2 I"),
    ],
)
def test_a_cause_is_named_only_if_it_fits(topic, answer, explanation):
    trainer = maze.Trainer(DECODED)
    while trainer.question.topic != topic:
        trainer.answer(" ".join(trainer.question.expected))
    text = trainer.answer(str(answer)).text
    assert explanation in text
    assert ("Round down." in text) == (explanation == "Round down.")
