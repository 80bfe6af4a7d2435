"""Made-up screenshots of modules, in the game's colours and sizes, and ways to make them harder.

It shares no code with the reader. The shapes are plain stand-ins for the game's artwork.
"""

import io
import string
from functools import lru_cache

import cv2
import numpy as np
import shapely
from PIL import Image, ImageColor

from knobel import maze

# Cells, the player's cell, frame, lines, marked walls.
COLOURS = {
    "overview": ("#808080", None, "#B2B2B2", "#191919", "#B2B2B2"),
    "red": ("#5C1B1B", "#FF9052", "#FF9052", "#100505", "#C03D3D"),
    "yellow": ("#5C571B", "#FFFE5C", "#FFFE5C", "#101005", "#C0C038"),
    "blue": ("#1B315C", "#70CAFF", "#70CAFF", "#050910", "#4B88FF"),
    "strike": ("#BA0000", "#BA0000", "#BA0000", "#100505", "#BA0000"),
    "solved": ("#48A148", "#48A148", "#48A148", "#081007", "#60C054"),
}
KEY_COLOURS = ("#CE2121", "#DDDD41", "#3F7CF4")
SIZE = 775
FIELD = 600
MARGIN = (SIZE - FIELD) / 2
WHITE = (255, 255, 255)
_SUBPIXEL = {"lineType": cv2.LINE_AA, "shift": 4}


def draw_module(puzzle, *, phase="overview", collected=0, walls=(), letters=False, arrows=False):
    """RGB pixels. The player is in `player_start`, and `walls` are the marked ones."""
    layout = puzzle.layout
    rng = np.random.default_rng(round(1e6 * np.sum(layout.polygons[0])))
    cell_colour, player_colour, frame, line_colour, wall_colour = COLOURS[phase]
    colours = dict.fromkeys(layout.cells, cell_colour)
    if phase == "overview":
        colours.update(zip(puzzle.keys, KEY_COLOURS, strict=True))
    else:
        colours[puzzle.player_start] = player_colour
    pixels = np.full((SIZE, SIZE, 3), rng.integers(10, 150), np.uint8)
    _paint_cells(pixels, layout.polygons, colours.values(), rng)
    for edge, line in zip(layout.edges, layout.lines, strict=True):
        colour = _rgb(wall_colour if line in walls else line_colour)
        _stroke(pixels, *layout.line_ends(edge), 0.006, colour)
    _paint_frame(pixels, _rgb(frame))
    labels = dict(zip(layout.cells, map(_label_point, layout.polygons), strict=True))
    if phase == "overview":
        for teeth, cell in list(enumerate(puzzle.keys, 1))[collected:]:
            _paint_key(pixels, labels[cell], teeth)
    else:
        _paint_marker(pixels, labels[puzzle.player_start], is_lit=phase == "solved")
    if letters and phase != "overview":
        _paint_letters(pixels, labels.values(), rng)
    if arrows:
        hovered = layout.index(puzzle.player_start)
        edges = [edge for edge in layout.edges if hovered in edge]
        for edge in edges if phase == "overview" else edges[:1]:
            _paint_arrow(pixels, *np.array(layout.line_ends(edge)))
    light = rng.uniform(0.8, 1.05) * np.array([1, rng.uniform(0.92, 1), rng.uniform(0.88, 1), 1])
    return cv2.multiply(pixels, tuple(light))


def scaled(pixels, size):
    return np.array(Image.fromarray(pixels).resize((size, size), Image.Resampling.LANCZOS))


def tilted(pixels, *, roll=0, yaw=0, pitch=0):
    """Turned clockwise in its plane and about the upright and level axes, as RGBA."""
    size = len(pixels)
    square = np.float32([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    points = np.c_[square, np.zeros(4)]
    for axis, degrees in ((2, roll), (1, yaw), (0, pitch)):
        points = points @ cv2.Rodrigues(np.eye(3)[axis] * np.radians(degrees))[0].T
    corners = points[:, :2] / (1 + points[:, 2:] / 5) * size / 2
    corners -= corners.min(axis=0)
    warp = cv2.getPerspectiveTransform((square + 1) * size / 2, np.float32(corners))
    extent = np.ceil(corners.max(axis=0)).astype(int)
    return cv2.warpPerspective(cv2.cvtColor(pixels, cv2.COLOR_RGB2RGBA), warp, extent)


@lru_cache(maxsize=4)
def cluttered_screen(seed):
    """1920x1080 with panels, framed boxes, grids, wires and text, some in the module's colours."""
    rng = np.random.default_rng(seed)
    screen = cv2.resize(rng.integers(0, 160, (5, 8, 3), np.uint8), (1920, 1080))
    palette = [_rgb(colour) for colours in COLOURS.values() for colour in colours if colour]

    def colour():
        return palette[rng.integers(len(palette))] if rng.random() < 0.4 else any_colour()

    def any_colour():
        return rng.integers(0, 256, 3).tolist()

    def point():
        return rng.integers(0, (1920, 1080))

    for number in range(60):
        corner, extent = point(), rng.integers(40, 420, 2)
        cv2.rectangle(screen, corner, corner + extent, colour(), cv2.FILLED)
        if number % 2:
            cv2.rectangle(screen, corner, corner + extent, colour(), int(rng.integers(2, 16)))
        for step in np.linspace(0, extent, 7).astype(int) if number % 10 == 9 else ():
            cv2.rectangle(screen, corner, corner + step, (20, 20, 20), 1)
    for _number in range(30):
        cv2.line(screen, point(), point(), colour(), int(rng.integers(1, 7)), cv2.LINE_AA)
        cv2.circle(screen, point(), int(rng.integers(8, 70)), colour(), cv2.FILLED, cv2.LINE_AA)
        text = "".join(rng.choice(list(string.ascii_uppercase + string.digits), 8))
        cv2.putText(screen, text, point(), cv2.FONT_HERSHEY_SIMPLEX, 1.2, colour(), 2, cv2.LINE_AA)
    return screen


def on_screen(pixels, *, seed=0, screen=None, at=None):
    """Set into a cluttered screen, or into the given one."""
    canvas = Image.fromarray(cluttered_screen(seed) if screen is None else screen)
    module = Image.fromarray(pixels).convert("RGBA")
    room = np.subtract(canvas.size, module.size) + 1
    canvas.paste(module, at or np.random.default_rng(seed).integers(0, room).tolist(), module)
    return np.array(canvas)


def views(pixels, seed=0):
    """Ways to see a module, by name. Each is a function that gives a file's content."""
    roll, yaw, pitch = np.random.default_rng(seed).choice([-20, 20], 3)

    def hardest():
        return on_screen(tilted(scaled(pixels, 300), roll=roll, yaw=yaw, pitch=pitch), seed=seed)

    return {
        "plain": lambda: png(pixels),
        "small": lambda: png(scaled(pixels, 300)),
        "turned": lambda: png(tilted(pixels, roll=roll)),
        "slanted": lambda: png(tilted(pixels, yaw=yaw, pitch=pitch)),
        "screen": lambda: png(on_screen(pixels, seed=seed)),
        "all": lambda: png(hardest()),
        "jpeg": lambda: jpeg(hardest(), 70),
        "tiny": lambda: png(on_screen(scaled(pixels, 200), seed=seed)),
    }


def png(pixels):
    stream = io.BytesIO()
    Image.fromarray(pixels).save(stream, "PNG", compress_level=1)
    return stream.getvalue()


def jpeg(pixels, quality=80):
    stream = io.BytesIO()
    Image.fromarray(pixels).convert("RGB").save(stream, "JPEG", quality=quality)
    return stream.getvalue()


def names_in(found, polygons):
    """For each true polygon, the name of the found cell that holds its middle."""
    cells = [shapely.Polygon(polygon) for polygon in found.layout.polygons]
    middles = [shapely.Polygon(polygon).centroid for polygon in polygons]
    return [found.layout.cells[np.argmin(shapely.distance(middle, cells))] for middle in middles]


def is_read_exactly(found, layout, *, keys=None, player=None):
    """Are all 31 contacts, the keys and the player those of the true layout, the right way up?"""
    names = dict(zip(layout.cells, names_in(found, layout.polygons), strict=True))

    def contacts(layout, names):
        return {
            (names[cell], other if other < 0 else names[other])
            for cell, ring in enumerate(layout.rings)
            for other in ring
        }

    return (
        contacts(layout, list(names.values())) == contacts(found.layout, found.layout.cells)
        and found.keys == (keys and tuple(names[key] for key in keys))
        and found.player_start == (player and names[player])
    )


def is_as_labelled(found, labels):
    """`labels` is an entry of the shared pictures' expected.json."""
    layout = maze.Layout.from_polygons(labels["polygons"])
    assert list(map(list, layout.edges)) == labels["adjacency"]
    keys = labels["keys"] and [layout.cells[key] for key in labels["keys"]]
    player = None if labels["current_cell"] is None else layout.cells[labels["current_cell"]]
    return is_read_exactly(found, layout, keys=keys, player=player)


def is_as_drawn(found, puzzle, phase):
    if phase == "overview":
        return is_read_exactly(found, puzzle.layout, keys=puzzle.keys)
    return is_read_exactly(found, puzzle.layout, player=puzzle.player_start)


def _rgb(colour):
    return ImageColor.getrgb(colour)


def _at(points):
    """Field coordinates, with y up, as pixels."""
    return np.asarray(points) * (FIELD, -FIELD) + (MARGIN, MARGIN + FIELD)


def _fill(pixels, points, colour):
    cv2.fillPoly(pixels, [np.int32(_at(points) * 16)], colour, **_SUBPIXEL)


def _stroke(pixels, start, end, width, colour):
    start, end = np.array(start), np.array(end)
    # Smoothing adds about a pixel.
    across = (end - start)[::-1] * (1, -1) / np.linalg.norm(end - start) * (width - 1 / FIELD) / 2
    _fill(pixels, [start + across, end + across, end - across, start - across], colour)


def _circle(pixels, centre, radius, colour, thickness=cv2.FILLED):
    cv2.circle(
        pixels, np.int32(_at(centre) * 16), int(radius * FIELD * 16), colour, thickness, **_SUBPIXEL
    )


def _label_point(polygon):
    return np.array(shapely.maximum_inscribed_circle(shapely.Polygon(polygon), 0.005).coords[0])


def _paint_cells(pixels, polygons, colours, rng):
    """Cloudy, and 40% as bright at the farthest corner or, in every other module, all round."""
    clouds = cv2.resize(
        rng.normal(1, 0.035, (28, 28)).astype(np.float32), (SIZE, SIZE), None, 0, 0, cv2.INTER_CUBIC
    )
    is_round = rng.random() < 0.5
    for polygon, colour in zip(polygons, colours, strict=True):
        corners, mask = _at(polygon), np.zeros((SIZE, SIZE), np.uint8)
        cv2.fillPoly(mask, [np.int32(corners * 16)], 1, shift=4)
        rows, columns = np.nonzero(mask)
        if is_round:
            middle = corners.mean(axis=0)
            reach = np.hypot(columns - middle[0], rows - middle[1])
            reach /= reach.max()
        else:
            depth = cv2.distanceTransform(mask, cv2.DIST_L2, 5)[rows, columns]
            reach = 1 - depth / depth.max()
        shade = (1 - 0.6 * reach**2) * clouds[rows, columns]
        pixels[rows, columns] = np.clip(np.outer(shade, _rgb(colour)), 0, 255)


def _paint_frame(pixels, colour):
    def rim(inner, outer):
        return [(-inner, -inner), (1 + inner, -inner), (1 + outer, -outer), (-outer, -outer)]

    parts = [
        ([(0.02, -0.04), (0.3, -0.04), (0.3, -0.1), (0.02, -0.1)], 0.9),
        ([(0.7, -0.04), (0.98, -0.04), (0.98, -0.1), (0.7, -0.1)], 0.9),
        (rim(0, 0.04), 0.8),
        ([(0.34, -0.03), (0.66, -0.03), (0.62, -0.068), (0.38, -0.068)], 0.95),
        (rim(0.007, 0.03), 1),
    ]
    for points, shade in parts:
        for _side in range(4):
            points = [(1 - y, x) for x, y in points]
            _fill(pixels, points, [shade * channel for channel in colour])


def _paint_key(pixels, centre, teeth):
    along, across = np.array([0.62, -0.79]), np.array([0.79, 0.62])
    _circle(pixels, centre - 0.02 * along, 0.0125, WHITE, 3)
    _stroke(pixels, centre - 0.007 * along, centre + 0.035 * along, 0.007, WHITE)
    for tooth in range(teeth):
        root = centre + (0.032 - 0.009 * tooth) * along
        _stroke(pixels, root, root + 0.012 * across, 0.004, WHITE)


def _paint_marker(pixels, centre, *, is_lit):
    for radius, shade in ((0.055, 1), (0.04, 0.8), (0.025, 0.55), (0.01, 0.1)):
        colour = (40 / shade, 255, 40 / shade) if is_lit else (78 * shade, 70 * shade, 66 * shade)
        _circle(pixels, centre, radius, colour)


def _paint_letters(pixels, centres, rng):
    letters = rng.choice(list(string.ascii_uppercase), len(centres), replace=False)
    for letter, centre in zip(letters, centres, strict=True):
        origin = np.int32(_at(centre) + np.array([-14, 14]))
        cv2.putText(pixels, letter, origin, cv2.FONT_HERSHEY_SIMPLEX, 1.4, WHITE, 3, cv2.LINE_AA)


def _paint_arrow(pixels, start, end):
    middle, along = (start + end) / 2, 0.02 * (end - start) / np.linalg.norm(end - start)
    across = along[::-1] * (1, -1)
    _fill(pixels, [middle + across, middle - across + along, middle - across - along], (255, 70, 0))
