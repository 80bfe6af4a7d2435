import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knobel import KnobelError, maze
from knobel.maze.formats.partial_dictation import draft_of

from helpers.support import ROOT

DICTATION = (ROOT / "examples" / "dictation.txt").read_text()


def test_the_questions_follow_the_dictation():
    lines = DICTATION.splitlines(keepends=True)
    drafts = [draft_of("".join(lines[:count])) for count in range(2, 13)]
    assert "bottom-left corner" in drafts[0].question
    assert [draft.subject for draft in drafts[1:9]] == list("CCDFFGHI")
    assert drafts[-2].question.startswith("Does ")
    assert ("J", "left") in drafts[-2].asked
    assert drafts[-1].puzzle.layout == maze.parse(DICTATION).layout
    assert [bool(draft.puzzle) for draft in drafts] == [False] * 10 + [True]


def test_keys_may_come_one_by_one():
    draft = draft_of(DICTATION.replace("yellow: D", ""))
    assert (draft.keys, draft.puzzle.warnings) == (("B", None, "G"), ())


def test_contacts_that_cannot_all_hold_have_no_picture():
    draft = draft_of(DICTATION + "B: H")
    assert (draft.layout, draft.puzzle) == (None, None)
    assert (draft.suspects, draft.question) == ((("B", "H"),), "Does B touch H?")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A: B\n---\nA: C", "line 3: A second maze"),
        ("A: " + " ".join(f"C{number}" for number in range(20)), "21 were named"),
        ("A: B\nB C", "line 2: Write a name"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(KnobelError, match=cause):
        draft_of(text)


REGIONS = st.sampled_from([*"ABCDEF", "bottom", "right", "top", "left"])


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from("ABCDEF"), REGIONS), min_size=2, max_size=16))
def test_a_provisional_picture_holds_all_that_was_said(pairs):
    pairs = [(cell, other) for cell, other in pairs if cell != other]
    draft = draft_of("\n".join(f"{cell}: {other}" for cell, other in pairs))
    assert draft.puzzle or draft.question or draft.conflict
    if layout := draft.layout:
        assert draft.contact_count + len(draft.guessed) == 3 * len(layout.cells) + 1
        said = {layout.line(cell, other) for cell, other in pairs if len(other) == 1}
        assert set(layout.lines) - set(draft.guessed) == said
