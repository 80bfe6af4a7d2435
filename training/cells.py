"""Made-up cells as the reader cuts them from a picture: ink is about 1, and paper is 0."""

import random
import re
from functools import cache

import cv2
import numpy as np
from fonts import HANDWRITING, PRINT, font_files
from PIL import Image, ImageDraw, ImageFont

# The same order as in knobel.sudoku.vision.recogniser.
CLASSES = ("", *map(str, range(37)), *"ABCDEFGHIJKLMNOPQRSTUVWXYZ")
SIDE = 32

_CANVAS = 64
_DIGIT_HEIGHT = 32
_CLASS_WEIGHTS = [26, 4, *[5] * 9, *[2.5] * 7, *[1.3] * 9, *[0.6] * 11, *[5] * 6, 2, *[0.8] * 19]
_SLANTED = re.compile(r"Italic|Oblique|italic|oblique|slant|It\.|I\.")
_Y, _X = np.mgrid[-0.5 : 0.5 : SIDE * 1j, -0.5 : 0.5 : SIDE * 1j].astype(np.float32)

uniform = random.uniform


def chance(probability):
    return random.random() < probability


def random_cell():
    """A cell and the number of its class."""
    label = random.choices(range(len(CLASSES)), _CLASS_WEIGHTS)[0]
    ink = np.zeros((_CANVAS, _CANVAS), np.float32)
    if label:
        _print_symbol(ink, CLASSES[label])
    elif chance(0.12):
        _write_by_hand(ink)
    if chance(0.04 if label else 0.4):
        _add_pencil_marks(ink, corner_only=bool(label))
    if chance(0.15):
        _add_show_through(ink)
    _add_lines(ink)
    return _photograph(ink, has_symbol=bool(label)), label


@cache
def _files(package):
    files = font_files(package)
    return files, [0.12 if _SLANTED.search(path.name) else 1 for path in files]


def _random_font(package=None):
    package = package or random.choices(list(PRINT), PRINT.values())[0]
    return random.choices(*_files(package))[0]


@cache
def _font(path):
    _left, top, _right, bottom = ImageFont.truetype(path, 100).getbbox("H")
    return ImageFont.truetype(path, round(100 * _DIGIT_HEIGHT / (bottom - top)))


@cache
def _glyph(path, text, shrink=1):
    """Centred as type is: by its advance, and by the height of a capital."""
    picture = Image.new("L", (96, 72))
    ImageDraw.Draw(picture).text((48, 36 + _DIGIT_HEIGHT // 2), text, 255, _font(path), "ms")
    pixels = np.asarray(picture.reduce(shrink))
    return pixels, max(cv2.boundingRect(pixels)[2] * shrink, 1)


def _stamp(ink, glyph, scale, centre, strength, *, degrees=0.0, shear=0.0):
    angle = np.radians(degrees)
    cos, sin = np.cos(angle), np.sin(angle)
    linear = np.array([[cos, shear - sin], [sin, cos]]) * scale
    offset = np.multiply(centre, _CANVAS) - 0.5 - linear @ (np.array(glyph.shape[::-1]) - 1) / 2
    layer = cv2.warpAffine(glyph, np.column_stack([linear, offset]), ink.shape)
    np.maximum(ink, layer * np.float32(strength / 255), out=ink)


def _print_symbol(ink, text):
    if text.isalpha() and chance(0.35 if text <= "F" else 0.15):
        text = text.lower()
    glyph, width = _glyph(_random_font(), text)
    if chance(0.15):
        glyph = cv2.dilate(glyph, np.ones((random.randint(1, 3), random.randint(2, 3))))
    height = random.triangular(0.25, 0.85, 0.4)
    scale_y = height * _CANVAS / _DIGIT_HEIGHT
    scale_x = scale_y * (uniform(0.6, 0.9) if chance(0.15) else uniform(0.88, 1.15))
    if (excess := scale_x * width / (uniform(0.8, 0.96) * _CANVAS)) > 1:
        scale_x /= excess
        scale_y /= max(1, excess / uniform(1, 1.5))
    room = (1 - scale_x * width / _CANVAS) / 2 + 0.02, (1 - height) / 2 + 0.02
    centre = [0.5 + min(max(random.gauss(0, 0.06), -limit), limit) for limit in room]
    degrees, shear = random.gauss(0, 2), random.gauss(0, 0.04)
    _stamp(ink, glyph, (scale_x, scale_y), centre, 1, degrees=degrees, shear=shear)


def _write_by_hand(ink):
    glyph, _width = _glyph(_random_font(random.choice(HANDWRITING)), random.choice("123456789ABE"))
    scale, centre = (uniform(0.7, 1.4), uniform(0.8, 1.4)), (uniform(0.4, 0.6), uniform(0.4, 0.6))
    _stamp(ink, glyph, scale, centre, uniform(0.15, 0.45), degrees=uniform(-15, 15))


def _add_pencil_marks(ink, *, corner_only):
    font = _random_font(random.choice(HANDWRITING) if chance(0.3) else None)
    across = random.choice((3, 3, 4, 4, 5))
    steps = [0.5 + (step - (across - 1) / 2) * 0.88 / across for step in range(across)]
    if corner_only:
        places, count = [(steps[0], steps[0]), (steps[-1], steps[0])], 1
    else:
        rows = steps if chance(0.7) else [random.choice((steps[0], 0.5, steps[-1]))]
        places = [(x, y) for x in steps for y in rows]
        count = random.randint(1, len(places) if chance(0.4) else 3)
    scale = uniform(0.4, 0.69) / across * _CANVAS / _DIGIT_HEIGHT * 3
    strength = uniform(0.2, 1.1)
    for place in random.sample(places, count):
        glyph, _width = _glyph(font, random.choice("0123456789ABCDEF"), 3)
        _stamp(ink, glyph, (scale, scale), place, strength)


def _add_show_through(ink):
    glyph, _width = _glyph(_random_font(), random.choice(CLASSES[1:44]))
    scale, centre = uniform(0.6, 1.6), (uniform(0.1, 0.9), uniform(0.1, 0.9))
    _stamp(ink, glyph, (random.choice((scale, -scale)), scale), centre, uniform(0.03, 0.16))


def _add_lines(ink):
    layer = np.zeros(ink.shape, np.uint8)
    thin = uniform(0.1, 1) if chance(0.9) else 0
    slip = random.choice((0.7, 1.5, 3.5))
    for _side in range(4):
        is_thick = chance(0.3)
        ends = [round(random.gauss(0, slip) - 0.5)] * 2
        ends[1] += round(random.gauss(0, slip / 2))
        shade = round(255 * (uniform(0.6, 1) if is_thick else thin))
        width = random.randint(3, 14) if is_thick else random.randint(1, 4)
        cv2.line(layer, (ends[0], -8), (ends[1], _CANVAS + 8), shade, width)
        if chance(0.04):
            inner = ends[0] + random.randint(4, 8)
            cv2.line(layer, (inner, 0), (inner, _CANVAS), shade, 2)
        layer = cv2.rotate(layer, cv2.ROTATE_90_CLOCKWISE)
    if chance(0.02):
        cv2.circle(layer, (32, 32), random.randint(26, 31), random.randint(60, 255), 2)
    if chance(0.08):
        speck = random.randrange(_CANVAS), random.randrange(_CANVAS)
        cv2.circle(layer, speck, random.randint(1, 3), random.randint(40, 220), -1)
    if chance(0.06):
        crease = (0, random.randrange(_CANVAS)), (_CANVAS, random.randrange(_CANVAS))
        cv2.line(layer, *crease, random.randint(20, 80), random.randint(1, 8))
        layer = layer.T if chance(0.5) else layer
    np.maximum(ink, layer * np.float32(uniform(0.8, 1.3) / 255), out=ink)


def _photograph(ink, *, has_symbol):
    blur = uniform(0.3, 1.5) if chance(0.5) else random.triangular(1, 4.2, 1.8)
    ink = cv2.GaussianBlur(ink, (0, 0), blur * uniform(0.8, 1.2), sigmaY=blur * uniform(0.8, 1.2))
    if chance(0.15):
        # Phones sharpen, which leaves a halo.
        ink += uniform(0.3, 1.5) * (ink - cv2.GaussianBlur(ink, (0, 0), 3))
    side = SIDE if chance(0.55) else random.randint(15, 31)
    ink = cv2.resize(ink, (side, side), interpolation=cv2.INTER_AREA)
    if has_symbol:
        peak = ink[side // 5 : -side // 5, side // 5 : -side // 5].max()
        ink *= (uniform(0.4, 0.8) if chance(0.12) else uniform(0.75, 1.25)) / max(peak, 0.15)
    else:
        ink *= uniform(0.9, 1.1 + blur / 4)
    ink += np.random.standard_normal(ink.shape).astype(np.float32) * abs(random.gauss(0, 0.04))
    if chance(0.35):
        contrast = uniform(50, 150)
        grey = np.clip(220 - ink * contrast, 0, 255).astype(np.uint8)
        _ok, jpeg = cv2.imencode(".jpg", grey, (cv2.IMWRITE_JPEG_QUALITY, random.randint(25, 85)))
        ink = (220 - cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE).astype(np.float32)) / contrast
    ink = cv2.resize(ink, (SIDE, SIDE))
    slope = random.gauss(0, 1) * _X + random.gauss(0, 1) * _Y
    ink += 0.06 * slope
    if chance(0.1):
        # The edge of a shadow.
        ink += uniform(0.05, 0.25) * np.tanh(uniform(2, 15) * (slope + uniform(-0.3, 0.3)))
    paper = np.partition(ink.ravel(), SIDE**2 // 4)[SIDE**2 // 4]
    return np.clip(ink - paper, -0.5, 1.5)
