"""Layouts from contacts alone, and the contacts of a layout that may be wrong."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist

from knobel.errors import KnobelError
from knobel.maze.geometry.contact_questions import contact_text
from knobel.maze.geometry.polygons import Segment
from knobel.maze.geometry.rings import SIDES, Edge, contacts_of, edge, ring_from
from knobel.maze.layout import Layout
from knobel.messages import _

# The game draws no side of a cell shorter than this.
MIN_SIDE = 0.05


def sketched_layout(names: Sequence[str], contacts: Iterable[Edge]) -> Layout:
    """Raises DictationError unless these are exactly the contacts of a layout."""
    # Both load heavy libraries.
    from knobel.maze.geometry.polygons_for_contacts import sketch_polygons
    from knobel.maze.geometry.rings_from_contacts import rings_from_contacts

    rings = rings_from_contacts(contacts, names)
    return Layout(tuple(names), rings, sketch_polygons(rings), sketched=True)


def contact_ends(layout: Layout) -> Iterator[tuple[Edge, Segment]]:
    """Each contact, with a cell first, and the line or piece of border that it shares."""
    for line in layout.edges:
        yield line, layout.line_ends(line)
    for cell in layout.border:
        for start, end in layout.border_pieces(cell):
            x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            yield (cell, SIDES[[y, 1 - x, 1 - y, x].index(0)]), (start, end)


def short_contacts(layout: Layout, length: float = MIN_SIDE) -> list[Edge]:
    return [contact for contact, ends in contact_ends(layout) if dist(*ends) < length]


def flipped_contacts(layout: Layout, cell: int, other: int) -> set[Edge]:
    """The contacts if these two regions part, and the two at the ends of their line touch."""
    contacts = contacts_of(layout.rings)
    if other in layout.rings[cell]:
        around = ring_from(layout.rings[cell], other)
        crosswise = edge(around[0], around[-1])
        if crosswise not in contacts and max(crosswise) >= 0:
            return contacts - {edge(cell, other)} | {crosswise}
    cause = _("{contact} cannot be flipped as things stand. Flip a line next to it first.")
    raise KnobelError(cause.format(contact=contact_text((cell, other), layout.cells)))


def order_by_contacts(layout: Layout) -> list[int]:
    """The cells round the border, then inwards, in an order that their names do not affect."""
    order = list(layout.border)
    reached_from = {cell: max(set(layout.rings[cell]) & set(SIDES)) for cell in order}
    for cell in order:
        for other in ring_from(layout.rings[cell], reached_from[cell]):
            if other not in SIDES and other not in reached_from:
                reached_from[other] = cell
                order.append(other)
    return order
