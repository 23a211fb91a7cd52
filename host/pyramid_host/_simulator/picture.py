"""Draws the whole device to scale as a small PNG, with an enlarged copy of its display beside it."""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from pyramid_device.ui.lights import PIPS_PER_FACE

from . import geometry
from .drawing import BROWN, GLASS, UNLIT, Label, Line, Polygon, Shape, Slab, unlit_device
from .fake_board.parts.glow import MATRIX_FULL, PIP_FULL, glow
from .fake_board.parts.leds import Colour
from .fake_board.parts.oled import HEIGHT, PAGES, WIDTH
from .geometry import DECK, DISPLAY, Box, Point

_SIZE = (800, 520)
_MARGIN = 8
_PIXELS_A_MM = WIDTH / DISPLAY.width  # so that a dot of the display is one pixel
_FINE = 2  # shapes are drawn this much larger and reduced, to smooth their edges
_TABLE, _NOTE, _KEY, _KEY_EDGE, _OLED_LIT = "#1c1c1c", "#c4c4c4", "#f4efe4", "#7d6540", "#c9f0ff"
_KEY_LABELS = {"left": "<", "right": ">", "ok": "OK", "back": "BACK"}

_ZOOM = 2
ENLARGED = Box(171.0, DISPLAY.y, _ZOOM * DISPLAY.width, _ZOOM * DISPLAY.depth)
_RULER_MM = 50


def to_pixels(point: Point) -> Point:
    x, y = geometry.from_corner(point)
    return _MARGIN + x * _PIXELS_A_MM, _MARGIN + y * _PIXELS_A_MM


def pixel_box(box: Box) -> tuple[int, int, int, int]:
    """Left, top, right and bottom."""
    left, top = map(round, to_pixels((box.x - box.width / 2, box.y + box.depth / 2)))
    return left, top, left + round(box.width * _PIXELS_A_MM), top + round(box.depth * _PIXELS_A_MM)


def _draw(shapes: Sequence[Shape]) -> Image.Image:
    def fine(point: Point) -> Point:
        x, y = to_pixels(point)
        return x * _FINE, y * _FINE

    scale = _PIXELS_A_MM * _FINE
    image = Image.new("RGB", (_SIZE[0] * _FINE, _SIZE[1] * _FINE), _TABLE)
    pen = ImageDraw.Draw(image)
    for shape in shapes:
        match shape:
            case Slab(box, radius, colour):
                left, top, right, bottom = (edge * _FINE for edge in pixel_box(box))
                pen.rounded_rectangle((left, top, right - 1, bottom - 1), radius * scale, colour)
            case Polygon(outline, colour):
                pen.polygon([fine(point) for point in outline], colour)
            case Line(ends, width, colour):
                pen.line([fine(point) for point in ends], colour, round(width * scale))
            case Label(middle, words, size, colour):
                pen.text(fine(middle), words, colour, _font(round(size * scale)), anchor="mm")
    return image.reduce(_FINE)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _keys() -> list[Shape]:
    shapes: list[Shape] = []
    for key, box in geometry.KEYS.items():
        label = _KEY_LABELS.get(key, key)
        top = box._replace(y=box.y + 0.4, width=box.width - 0.8, depth=box.depth - 1.6)
        shapes += [Slab(box, 2.0, _KEY_EDGE), Slab(top, 1.7, _KEY)]
        shapes.append(Label((top.x, top.y), label, {1: 10.0, 2: 8.0}.get(len(label), 6.0), BROWN))
    return shapes


def _notes() -> list[Shape]:
    x, y, width, depth = ENLARGED
    ruler_y = 14 - DECK.depth / 2
    ends = [(x + side * _RULER_MM / 2, ruler_y) for side in (-1, 1)]
    return [
        Slab(Box(x, y, width + 6, depth + 6), 2.0, "#555555"),
        Slab(Box(x, y, width + 5, depth + 5), 1.6, GLASS),
        Label((x, y + depth / 2 + 9), f"The display, enlarged {_ZOOM} times", 6.5, _NOTE),
        Line(ends, 0.5, _NOTE),
        *(Line([(end, ruler_y - 1.5), (end, ruler_y + 1.5)], 0.5, _NOTE) for end, _ in ends),
        Label((x, ruler_y - 7), f"{_RULER_MM} mm on the device", 5.5, _NOTE),
    ]


def _lit(colour: Colour, full: int) -> str:
    return "#" + bytes(glow(colour, full)).hex() if any(colour) else UNLIT


def _lights(pips: Sequence[Colour], matrix: Sequence[Sequence[Colour]]) -> list[Shape]:
    shapes: list[Shape] = [
        Polygon(geometry.pip(face, index), _lit(pips[face * PIPS_PER_FACE + index], PIP_FULL))
        for face in geometry.SEEN_FACES
        for index in range(PIPS_PER_FACE)
    ]
    for y, row in enumerate(matrix):
        shapes += [Slab(geometry.led(x, y), 0, _lit(colour, MATRIX_FULL)) for x, colour in enumerate(row)]
    return shapes


def _oled_mask(pixels: bytes, brightness: float) -> Image.Image:
    rows = (
        bytes(
            round(255 * brightness) * (column >> bit & 1)
            for column in pixels[page * WIDTH : (page + 1) * WIDTH]
        )
        for page in range(PAGES)
        for bit in range(8)
    )
    return Image.frombytes("L", (WIDTH, HEIGHT), b"".join(rows))


def draw_device(
    pips: Sequence[Colour], matrix: Sequence[Sequence[Colour]], pixels: bytes, brightness: float
) -> Image.Image:
    image = _draw([*unlit_device(), *_keys(), *_notes(), *_lights(pips, matrix)])
    mask = _oled_mask(pixels, brightness)
    for box in map(pixel_box, (DISPLAY, ENLARGED)):
        image.paste(_OLED_LIT, box, mask.resize((box[2] - box[0], box[3] - box[1]), Image.Resampling.NEAREST))
    return image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
