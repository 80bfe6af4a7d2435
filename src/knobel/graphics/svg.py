"""A drawing as SVG. It has attributes and no styles, so that a strict page can show it inline."""

from collections.abc import Iterable, Iterator
from html import escape

from knobel.graphics.elements import (
    Box,
    Curve,
    Disc,
    Drawing,
    Element,
    Font,
    Group,
    Lettering,
    Point,
    Polyline,
    Stroke,
    with_lettering,
)
from knobel.messages import printable

_FAMILIES = {
    "words": "DejaVu Sans, Verdana, sans-serif",
    "mono": "DejaVu Sans Mono, Menlo, Consolas, monospace",
}


def svg_of(
    drawing: Drawing, *, background: str, title: str | None = None, metadata: str | None = None
) -> str:
    """`title` is what a screen reader says, and `metadata` is text for Knobel to read back."""
    width, height = _number(drawing.width), _number(drawing.height)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}"'
        f' height="{height}" stroke-linecap="round"' + (' role="img">' if title else ">")
    ]
    if title:
        parts.append(f"<title>{escape(title)}</title>")
    if metadata:
        parts.append(f'<metadata id="knobel">{escape(metadata, quote=False)}</metadata>')
    sheet = Box((0, 0), drawing.width, drawing.height, fill=background)
    return "\n".join([*parts, *_elements([sheet, *drawing.shapes]), "</svg>"])


def _elements(shapes: Iterable[Element]) -> Iterator[str]:
    for shape in with_lettering(shapes):
        match shape:
            case Polyline(runs, stroke, fill) if runs:
                data = "".join("M" + "L".join(map(_point, run)) + "Z" * bool(fill) for run in runs)
                yield f'<path d="{data}" {_paint(stroke, fill)} stroke-linejoin="round"/>'
            case Curve(start, control, end, stroke):
                data = f"M{_point(start)}Q{_point(control)} {_point(end)}"
                yield f'<path d="{data}" {_paint(stroke, None)}/>'
            case Box((x, y), width, height, stroke, fill, radius):
                place = _numbers(x=x, y=y, width=width, height=height, rx=radius)
                yield f"<rect {place} {_paint(stroke, fill)}/>"
            case Disc((x, y), radius, stroke, fill):
                yield f"<circle {_numbers(cx=x, cy=y, r=radius)} {_paint(stroke, fill)}/>"
            case Lettering(font, texts):
                lines = "".join(
                    f'<text x="{_number(text.at[0])}" y="{_number(text.baseline)}">'
                    f"{escape(printable(text.content))}</text>"
                    for text in texts
                )
                yield f"<g {_font(font)}>{lines}</g>"
            case Group(members, at, scale, angle):
                transform = f"translate({_point(at)}) rotate({angle:.0f}) scale({scale:.3g})"
                yield f'<g transform="{transform}">{"".join(_elements(members))}</g>'


def _paint(stroke: Stroke | None, fill: str | None) -> str:
    paint = f'fill="{fill or "none"}"'
    if stroke:
        paint += f' stroke="{stroke.colour}" stroke-width="{stroke.width:.2f}"'
        if stroke.dashes:
            paint += f' stroke-dasharray="{" ".join(map(_number, stroke.dashes))}"'
    return paint


def _font(font: Font) -> str:
    family, _hyphen, weight = font.face.partition("-")
    return (
        f'font-family="{_FAMILIES[family]}" font-weight="{weight or "normal"}"'
        f' font-size="{_number(font.size)}" fill="{font.colour}" text-anchor="{font.anchor}"'
    )


def _numbers(**attributes: float) -> str:
    return " ".join(f'{name}="{_number(value)}"' for name, value in attributes.items())


def _point(point: Point) -> str:
    return f"{_number(point[0])} {_number(point[1])}"


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")
