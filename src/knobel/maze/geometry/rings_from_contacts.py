"""From an unordered list of who touches whom to the order round each cell.

Join each side of the field to its two neighbours and to one node for the outside. With three
regions meeting at every vertex, that graph is a triangulation. So it has one planar embedding up
to mirroring, the order of the sides fixes the mirror, and n cells have exactly 3n + 1 contacts.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations

import networkx as nx

from knobel.maze.geometry.contact_questions import (
    DictationError,
    contact_text,
    named_contacts,
    question_about,
    side_in_a_sentence,
)
from knobel.maze.geometry.rings import (
    BOTTOM,
    LEFT,
    RIGHT,
    SIDES,
    TOP,
    Edge,
    Ring,
    contacts_due,
    ring_from,
)
from knobel.messages import _, ngettext

_OUTSIDE = -5
_FRAME = (
    *((BOTTOM, RIGHT), (RIGHT, TOP), (TOP, LEFT), (LEFT, BOTTOM)),
    *((side, _OUTSIDE) for side in SIDES),
)
# Finding the fault takes one planarity test for each contact in question.
_MAX_DIAGNOSED_CELLS = 40
_MAX_QUESTIONS_IF_SEVERAL_MISSING = 6


def rings_from_contacts(contacts: Iterable[Edge], names: Sequence[str]) -> tuple[Ring, ...]:
    graph = _framed(contacts, len(names))
    _is_planar, embedding = nx.check_planarity(graph)
    if not isinstance(embedding, nx.PlanarEmbedding):
        raise _impossible(graph, names)
    if missing := _missing(graph, len(names)):
        raise _incomplete(graph, missing, names)
    # Counter-clockwise round the bottom side, the outside comes just after the left side. If it
    # does so clockwise, the embedding is a reflection, and its clockwise orders are the true rings.
    is_reflected = ring_from(tuple(embedding.neighbors_cw_order(BOTTOM)), LEFT)[0] == _OUTSIDE
    rings = [tuple(embedding.neighbors_cw_order(cell)) for cell in range(len(names))]
    rings = rings if is_reflected else [ring[::-1] for ring in rings]
    return tuple((min(ring), *ring_from(ring, min(ring))) for ring in rings)


def guessed_contacts(contacts: Iterable[Edge], cell_count: int, described: set[int]) -> list[Edge]:
    """Likely contacts that complete a layout. The given ones must be able to hold together."""
    graph = _framed(contacts, cell_count)

    def likelihood(pair: Edge) -> tuple[int, int, int]:
        first, second = (graph[region].keys() for region in pair)
        # Whoever describes a cell usually names all that it touches.
        return -len(described.intersection(pair)), len(first & second), -len(first) - len(second)

    absent, guesses = _absent(graph, cell_count), []
    while _missing(graph, cell_count):
        absent.remove(pair := max(absent, key=likelihood))
        graph.add_edge(*pair)
        if nx.is_planar(graph):
            guesses.append(pair)
        else:
            graph.remove_edge(*pair)
    return guesses


def _framed(contacts: Iterable[Edge], cell_count: int) -> "nx.Graph[int]":
    graph: nx.Graph[int] = nx.Graph(_FRAME)
    graph.add_nodes_from(range(cell_count))
    graph.add_edges_from(sorted(contacts))
    return graph


def _missing(graph: "nx.Graph[int]", cell_count: int) -> int:
    return contacts_due(cell_count) + len(_FRAME) - graph.number_of_edges()


def _absent(graph: "nx.Graph[int]", cell_count: int) -> list[Edge]:
    """The earlier cell first, and a side last."""
    pairs = combinations([*range(cell_count), *SIDES], 2)
    return [pair for pair in pairs if pair[0] >= 0 and not graph.has_edge(*pair)]


def _impossible(graph: "nx.Graph[int]", names: Sequence[str]) -> DictationError:
    if len(names) > _MAX_DIAGNOSED_CELLS:
        return DictationError(_("The contacts cannot all hold."))
    _is_planar, obstruction = nx.check_planarity(graph, counterexample=True)
    conflicts = sorted(_oriented(pair) for pair in obstruction.edges if max(pair) >= 0)
    cause = _("These contacts cannot all hold: {contacts}.")
    cause = cause.format(contacts=", ".join(contact_text(pair, names) for pair in conflicts))
    suspects = [pair for pair in conflicts if nx.is_planar(nx.restricted_view(graph, [], [pair]))]
    if suspects:
        cause += " " + _("Ask the defuser again: {question}").format(
            question=question_about(suspects, names)
        )
    error = DictationError(cause)
    error.questions, error.conflicts = (
        named_contacts(suspects, names),
        named_contacts(conflicts, names),
    )
    return error


def _incomplete(graph: "nx.Graph[int]", missing: int, names: Sequence[str]) -> DictationError:
    sentences = [
        ngettext("{count} contact is missing.", "{count} contacts are missing.", missing).format(
            count=missing
        )
    ]
    if len(names) > _MAX_DIAGNOSED_CELLS:
        return DictationError(sentences[0])
    if lonely := [name for cell, name in enumerate(names) if len(graph[cell]) < 3]:
        hint = _("Every cell touches at least three cells or sides; ask about {cells}.")
        sentences.append(hint.format(cells=", ".join(lonely)))
    if untouched := [side for side in SIDES if len(graph[side]) == 3]:
        hint = _("No cell touches {sides} yet.")
        sentences.append(hint.format(sides=", ".join(map(side_in_a_sentence, untouched))))
    questions = _possible_contacts(graph, missing, len(names))
    if questions:
        sentences.append(
            _("Ask the defuser: {question}").format(question=question_about(questions, names))
        )
    error = DictationError(" ".join(sentences))
    error.questions = named_contacts(questions, names)
    return error


def _possible_contacts(graph: "nx.Graph[int]", missing: int, cell_count: int) -> list[Edge]:
    """With one contact missing, every one that would complete a layout; else the likeliest few."""

    def shared(pair: Edge) -> int:
        return len(graph[pair[0]].keys() & graph[pair[1]].keys())

    absent = _absent(graph, cell_count)
    if missing == 1:
        # The one gap is a quadrilateral, and the contact is one of its diagonals.
        absent = [pair for pair in absent if shared(pair) >= 2]
    else:
        absent.sort(key=lambda pair: (-shared(pair), len(graph[pair[0]]) + len(graph[pair[1]])))
    possible = []
    for pair in absent:
        graph.add_edge(*pair)
        if nx.is_planar(graph):
            possible.append(pair)
        graph.remove_edge(*pair)
        if missing > 1 and len(possible) == _MAX_QUESTIONS_IF_SEVERAL_MISSING:
            break
    return possible


def _oriented(pair: Edge) -> Edge:
    """The earlier cell first, and a side last."""
    low, high = sorted(pair)
    return (high, low) if low < 0 else (low, high)
