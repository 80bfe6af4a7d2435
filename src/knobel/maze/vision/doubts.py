"""What to tell the user about a reading that may be wrong."""

from collections.abc import Iterator
from math import dist

from knobel.maze.contacts import short_contacts
from knobel.maze.geometry.contact_questions import contact_text
from knobel.maze.geometry.rings import SIDES, Edge
from knobel.maze.layout import Layout
from knobel.maze.vision.arrays import Array, length
from knobel.maze.vision.cells import Fit
from knobel.maze.vision.contents import Contents
from knobel.messages import _, ngettext

# The game draws no side under 0.05 today, and once drew 0.031 on the border.
_MIN_LINE = 0.035
_MIN_BORDER_PIECE = 0.02
_MIN_SUPPORT = 0.07
_MAX_STRAY_LINE = 0.09


def layout_doubts(fit: Fit, layout: Layout) -> Iterator[str]:
    """`layout` is the fit's, as it was turned and named."""
    unclear = [
        (first, second) if layout.cells[first] < layout.cells[second] else (second, first)
        for first, second in layout.edges
        if _is_unclear(fit, (first, second))
    ]
    unclear += [pair for pair in short_contacts(layout, _MIN_BORDER_PIECE) if pair[1] in SIDES]
    if unclear:
        yield ngettext(
            "{count} of the {total} contacts is not clear in the picture. Check {contacts}.",
            "{count} of the {total} contacts are not clear in the picture. Check {contacts}.",
            len(unclear),
        ).format(
            count=len(unclear),
            total=3 * len(layout.cells) + 1,
            contacts=", ".join(sorted(contact_text(pair, layout.cells) for pair in unclear)),
        )
    for ends in fit.strays[:1]:
        if dist(*ends) > _MAX_STRAY_LINE:
            cell = layout.cells[length(fit.sites - ends.mean(axis=0)).argmin()]
            wording = _("A line in the picture runs through cell {cell}. Check the cells there.")
            yield wording.format(cell=cell)


def contents_doubts(contents: Contents) -> Iterator[str]:
    if contents.phase == "overview" and not contents.keys:
        yield _("The picture shows the overview, but the three keys could not be made out.")
    if contents.phase in ("walking", "strike") and contents.player is None:
        yield _("The player's cell could not be made out.")
    if len(set(contents.turns)) > 1:
        yield _("The key icons disagree about which way is up.")


def framing_doubts(quad: Array, size: tuple[int, int]) -> Iterator[str]:
    if (quad < 1).any() or (quad + 1 > size).any():
        yield _("The field reaches the edge of the picture. Check that none of it is cut off.")


def _is_unclear(fit: Fit, edge: Edge) -> bool:
    span = dist(*fit.layout.line_ends(edge))
    if span < _MIN_LINE or fit.missed[edge] > max(0.025, 0.4 * span):
        return True
    # A hidden line is certain if it is long, and other lines fix the sites on both sides of it.
    support = (sum(seen for other, seen in fit.seen.items() if cell in other) for cell in edge)
    return min(support) < _MIN_SUPPORT or (span < 2 * _MIN_LINE and fit.seen[edge] < 0.015)
