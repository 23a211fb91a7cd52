"""Paints a box of the screen a tile at a time, in one small buffer, so that nothing flickers.

Every shape is rectangles, discs and letters, which `framebuf` draws in C. Places are the screen's own.
"""

from struct import pack_into

from framebuf import GS2_HMSB, MONO_VLSB, RGB565, FrameBuffer
from micropython import heap_lock, heap_unlock

from pyramid_rules.compat import const, micropython, once, ptr8

from ...ui.font import FONT
from ...ui.pixels import copy
from .boxes import height_of, left_of, top_of, width_of
from .colours import DUNE, GOLD, SHADE, between
from .letters import POINTS, SHADES, STARTS, WIDTHS
from .wires import Wires

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    class Painter(Protocol):
        def paint(self, item: int) -> None:
            """Paint all of the tile in hand. What lies off it is clipped."""


LINE = const(16)  # the height of small letters
STEP = const(10)  # between their columns
TINY_LINE = const(8)
TINY_STEP = const(6)
_SHAPES = const(
    ((120, 16), (48, 40), (60, 32), (60, 20), (240, 8), (40, 40), (15, 102), (15, 70), (40, 4), (240, 2))
)
_TILE_BYTES = const(3840)
_LETTER_BYTES = const(24)
_LIFT = const(0x80)

# `framebuf` stores the low byte first, and the display wants the high one.
_DUNE = DUNE >> 8 | DUNE << 8 & 0xFF00
_GOLD = GOLD >> 8 | GOLD << 8 & 0xFF00
_SHADE = SHADE >> 8 | SHADE << 8 & 0xFF00


@micropython.viper
def span(words: object, start: int, end: int) -> int:
    """The letters' own widths, with no pen and no gaps."""
    codes = ptr8(words)
    widths = ptr8(WIDTHS)
    total = 0
    while start < end:
        total += widths[(codes[start] & 0x7F) - 32] & 7
        start += 1
    return total


@micropython.viper
def _strokes(
    tile: object, code: int, left: int, top: int, wide: int, high: int, pen: int, ink: object
) -> int:
    """A large letter, drawn with a round pen."""
    frame: Any = tile  # viper takes no other annotation for an argument
    starts = ptr8(STARTS)
    points = ptr8(POINTS)
    at = starts[2 * code] << 8 | starts[2 * code + 1]
    end: int = starts[2 * code + 2] << 8 | starts[2 * code + 3]
    x = y = 0
    while at < end:
        point = points[at]
        at += 1
        across, down = x, y
        x = left + (point & 7) * wide // 10
        y = top + (point >> 3 & 15) * high // 10
        across -= x
        down -= y
        far = across if across > 0 else 0 - across
        deep = down if down > 0 else 0 - down
        steps = 1
        if point & _LIFT:
            pass
        elif far and deep:
            steps = (far if far > deep else deep) // (1 + (pen >> 1)) or 1
        elif far:
            frame.fill_rect(x if across > 0 else x - far, y - pen, far, 2 * pen + 1, ink)
        else:
            frame.fill_rect(x - pen, y if down > 0 else y - deep, 2 * pen + 1, deep, ink)
        for step in range(steps):
            frame.ellipse(x + across * step // steps, y + down * step // steps, pen, pen, ink, True)
    return end


class Canvas:
    @once
    def __init__(self) -> None:
        self.wires = Wires()
        self.left = self.top = self.right = self.bottom = 0  # of the tile in hand
        pixels = memoryview(bytearray(_TILE_BYTES))
        self._tiles = [
            (width, height, FrameBuffer(pixels, width, height, RGB565), pixels[: 2 * width * height])
            for width, height in _SHAPES
        ]
        self._tile = self._tiles[0]
        self._frame = self._tile[2]
        self.x = self.y = self.width = self.height = self._widest = 0  # of the box in hand
        self._count = self._across = self._next = 0  # its tiles, those in a row, and the next to paint
        self._range = bytearray(4)
        self._letter = bytearray(_LETTER_BYTES)
        self._small = FrameBuffer(self._letter, 8, 12, GS2_HMSB)
        self._tiny = FrameBuffer(self._letter, 5, TINY_LINE, MONO_VLSB)
        self._inks = bytearray(8)
        self._palette = FrameBuffer(self._inks, 4, 1, RGB565)
        self._paper = self._dipped = 0

    def begin(self, box: int, widest: int) -> None:
        """Take a box in hand, to be painted in tiles no wider than that. The last may overlap others."""
        self.x, self.y = left_of(box), top_of(box)
        width, height = width_of(box), height_of(box)
        self._next = 0
        if width == self.width and height == self.height and widest == self._widest:
            return
        self.width, self.height, self._widest = width, height, widest
        self._count = 0
        for tile in self._tiles:  # the one that takes the fewest
            if tile[0] <= width and tile[0] <= widest and tile[1] <= height:
                across = -(-width // tile[0])
                count = across * -(-height // tile[1])
                if not self._count or count < self._count:
                    self._tile, self._across, self._count = tile, across, count
                    if count * tile[0] * tile[1] == width * height:
                        return

    def send(self, painter: "Painter", item: int, most: int) -> int:
        """Paint and send the box's next tiles. Returns `most` less those that it needed to finish.

        The caller locks the heap.
        """
        wide, high, self._frame, pixels = self._tile
        wires, limits, across = self.wires, self._range, self._across
        first = self._next
        self._next = min(first + most, self._count)
        for index in range(first, self._next):
            left = self.x + min(index % across * wide, self.width - wide)
            top = self.y + min(index // across * high, self.height - high)
            new_x, new_y = index == first or left != self.left, index == first or top != self.top
            self.left, self.right = left, left + wide
            self.top, self.bottom = top, top + high
            painter.paint(item)
            heap_unlock()  # a simulated display allocates
            try:
                if new_x:
                    pack_into(">HH", limits, 0, left, left + wide - 1)
                    wires.send(b"\x2a", limits)
                if new_y:
                    pack_into(">HH", limits, 0, top, top + high - 1)
                    wires.send(b"\x2b", limits)
                wires.send(b"\x2c", pixels)
                if index == self._next - 1:
                    wires.select(1)
            finally:
                heap_lock()
        return first + most - self._count

    def fill(self, colour: int) -> None:
        self._frame.fill(colour >> 8 | colour << 8 & 0xFF00)

    def rect(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self._frame.fill_rect(x - self.left, y - self.top, width, height, colour >> 8 | colour << 8 & 0xFF00)

    def disc(self, x: int, y: int, radius: int, colour: int) -> None:
        if self.left - radius <= x < self.right + radius and self.top - radius <= y < self.bottom + radius:
            colour = colour >> 8 | colour << 8 & 0xFF00
            self._frame.ellipse(x - self.left, y - self.top, radius, radius, colour, True)

    def slab(self, x: int, y: int, width: int, height: int, radius: int, colour: int) -> None:
        """A rectangle with round corners."""
        self.rect(x + radius, y, width - 2 * radius, height, colour)
        self.rect(x, y + radius, width, height - 2 * radius, colour)
        right, bottom = x + width - 1 - radius, y + height - 1 - radius
        if self.top < y + radius:
            self.disc(x + radius, y + radius, radius, colour)
            self.disc(right, y + radius, radius, colour)
        if self.bottom > bottom:
            self.disc(x + radius, bottom, radius, colour)
            self.disc(right, bottom, radius, colour)

    def plate(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        """A rectangle without its corners, which is quicker than a slab."""
        frame = self._frame
        colour = colour >> 8 | colour << 8 & 0xFF00
        x -= self.left
        y -= self.top
        frame.fill_rect(x, y + 2, width, height - 4, colour)
        frame.fill_rect(x + 1, y + 1, width - 2, 1, colour)
        frame.fill_rect(x + 1, y + height - 2, width - 2, 1, colour)
        frame.fill_rect(x + 2, y, width - 4, 1, colour)
        frame.fill_rect(x + 2, y + height - 1, width - 4, 1, colour)

    def pyramid(self, x: int, y: int, courses: int, step: int) -> None:
        """From its tip down, with the sun on its left."""
        frame, high = self._frame, step - step // 8
        x -= self.left
        y -= self.top
        for course in range(max(-y, 0) // step, min((self.bottom - self.top - y) // step + 1, courses)):
            reach = (course + 1) * step
            frame.fill_rect(
                x - reach,
                y + course * step,
                reach + reach // 3,
                high,
                _DUNE if course > courses // 5 else _GOLD,
            )
            frame.fill_rect(x + reach // 3, y + course * step, reach - reach // 3, high, _SHADE)

    def dip(self, ink: int, paper: int) -> None:
        """Choose the colours of small and tiny letters."""
        if ink == self._dipped and paper >> 8 | paper << 8 & 0xFF00 == self._paper:
            return
        self._dipped = ink
        half = between(ink, paper)
        pack_into(">4H", self._inks, 0, paper, ink, half, between(ink, half))
        self._paper = paper >> 8 | paper << 8 & 0xFF00

    @micropython.viper
    def write(self, words: object, start: int, end: int, x: int, y: int, gap: int) -> int:
        """Small letters, each `gap` further on than its own width. With no gap they stand in columns."""
        codes = ptr8(words)
        widths = ptr8(WIDTHS)
        left = int(self.left)
        right = int(self.right)
        y -= int(self.top) - 1
        while start < end and x < right:
            code = (codes[start] & 0x7F) - 32
            shape = widths[code]
            if code and x + STEP > left:
                copy(self._letter, 0, SHADES, code * _LETTER_BYTES, (code + 1) * _LETTER_BYTES)
                inset = 0 if gap else 8 - (shape & 7) >> 1
                self._frame.blit(self._small, x + inset - left, y + (shape >> 3), self._paper, self._palette)
            x += (shape & 7) + gap if gap else STEP
            start += 1
        return x

    def tiny(self, x: int, y: int, code: int) -> None:
        copy(self._letter, 0, FONT, (code - 32) * 5, (code - 31) * 5)
        self._frame.blit(self._tiny, x - self.left, y - self.top, self._paper, self._palette)

    def large(
        self, words: "bytes | bytearray", start: int, end: int, x: int, y: int, size: int, colour: int
    ) -> None:
        """Centre capitals `size` high on x, from y down. They narrow to fit the screen."""
        pen = (size + 8) // 14 if end - start < 12 else 1
        if y - pen >= self.bottom or y + size * 13 // 10 + pen < self.top:  # with any tails
            return
        colour = colour >> 8 | colour << 8 & 0xFF00
        gap = 2 * pen + 2 + size // 12
        own = span(words, start, end)
        gaps = gap * (end - start - 1)
        wide = min(size, (224 - gaps) * 10 // max(own, 1))
        x -= (own * wide // 10 + gaps) // 2
        passed = 0
        for at in range(start, end):
            code = (words[at] & 0x7F) - 32
            left = x + passed * wide // 10
            if left - pen >= self.right:
                break
            passed += WIDTHS[code] & 7
            if x + passed * wide // 10 + pen >= self.left:
                _strokes(self._frame, code, left - self.left, y - self.top, wide, size, pen, colour)
            x += gap
