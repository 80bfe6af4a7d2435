"""What is on the desk, as a share link."""

from knobel.app.links import Base, link_view
from knobel.app.maze.desk.sources import source_of
from knobel.app.maze.desk.state import Desk
from knobel.app.maze.desk.values import values_of
from knobel.app.routing import Body, Json, route
from knobel.errors import KnobelError
from knobel.maze import Puzzle
from knobel.maze.formats.links import link_of
from knobel.messages import _


class _Share(Body):
    desk: Desk
    base: Base | None = None


@route("POST", "maze/links")
def make_link(body: _Share) -> Json:
    source = source_of(body.desk)
    if not (source.layout and source.identity):
        raise KnobelError(_("The layout is not complete yet, so there is nothing to share."))
    values = values_of(body.desk, source)
    *keys, player = values.marks
    degrees, mirrored = body.desk.view
    puzzle = Puzzle(layout=source.layout, serial=values.chosen.get("serial"), player_start=player)
    return link_view(link_of(puzzle.with_keys(keys).turned(degrees, mirrored=mirrored), body.base))
