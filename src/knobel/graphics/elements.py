"""What a drawing consists of. The origin is at the top left, and later shapes lie on top."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

Point = tuple[float, float]
# The monospaced faces are for symbols and serial numbers: their zero has a dot.
Face = Literal["words", "words-bold", "mono", "mono-bold"]

BLACK, WHITE = "#000000", "#ffffff"
_CAPITAL_HEIGHT = 0.73


class Stroke(NamedTuple):
    colour: str
    width: float
    dashes: tuple[float, ...] = ()


class Font(NamedTuple):
    size: float
    face: Face = "words"
    colour: str = BLACK
    anchor: Literal["start", "middle", "end"] = "middle"


class Polyline(NamedTuple):
    """Runs of straight lines, with round ends and corners. A fill closes each run."""

    runs: Sequence[Sequence[Point]]
    stroke: Stroke | None = None
    fill: str | None = None


class Curve(NamedTuple):
    """A quadratic Bézier curve."""

    start: Point
    control: Point
    end: Point
    stroke: Stroke


class Box(NamedTuple):
    corner: Point
    width: float
    height: float
    stroke: Stroke | None = None
    fill: str | None = None
    corner_radius: float = 0


class Disc(NamedTuple):
    centre: Point
    radius: float
    stroke: Stroke | None = None
    fill: str | None = None


class Text(NamedTuple):
    """One line. The middle of its capitals is level with `at`."""

    at: Point
    content: str
    font: Font

    @property
    def baseline(self) -> float:
        return self.at[1] + self.font.size * _CAPITAL_HEIGHT / 2


class Group(NamedTuple):
    """Shapes scaled, turned clockwise by `angle` degrees, and moved so their origin is `at`."""

    shapes: Sequence["Element"]
    at: Point
    scale: float = 1
    angle: float = 0


Element = Polyline | Curve | Box | Disc | Text | Group


class Drawing(NamedTuple):
    width: float
    height: float
    shapes: Sequence[Element]


class Lettering(NamedTuple):
    """Consecutive texts in one font, which a writer need name only once."""

    font: Font
    texts: list[Text]


def with_lettering(
    shapes: Iterable[Element],
) -> Iterator[Polyline | Curve | Box | Disc | Group | Lettering]:
    for font, run in groupby(shapes, lambda shape: shape.font if isinstance(shape, Text) else None):
        if font:
            yield Lettering(font, [shape for shape in run if isinstance(shape, Text)])
        else:
            yield from (shape for shape in run if not isinstance(shape, Text))
