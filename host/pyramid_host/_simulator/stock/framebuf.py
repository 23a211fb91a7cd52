"""As much of `framebuf` as the firmware uses, pixel for pixel. It works in runs, since CPython is slow."""

from functools import lru_cache
from itertools import groupby

MONO_VLSB, RGB565, GS2_HMSB = 0, 1, 5
_BITS = {MONO_VLSB: 1, RGB565: 16, GS2_HMSB: 2}


@lru_cache
def _reaches(radius: int) -> list[int]:
    """For each row of a disc from its middle, how far it reaches to either side."""
    reaches = [0] * (radius + 1)
    x, y = radius, 0
    while x >= y:
        reaches[y], reaches[x] = max(reaches[y], x), max(reaches[x], y)
        y += 1
        if x * x + (x - 1) ** 2 + 2 * y * y > 2 * radius * radius:
            x -= 1
    return reaches


@lru_cache(maxsize=4096)
def _runs(
    source: bytes, width: int, height: int, kind: int, palette: bytes, key: int
) -> list[tuple[int, int, bytes]]:
    """The x, y and pixels of each run that is not the key's colour."""
    runs, clear = [], key.to_bytes(2, "little")
    for y in range(height):
        if kind == MONO_VLSB:
            indexes = [source[y // 8 * width + x] >> y % 8 & 1 for x in range(width)]
        else:
            indexes = [source[(y * width + x) // 4] >> x % 4 * 2 & 3 for x in range(width)]
        x = 0
        for skipped, group in groupby((palette[2 * at : 2 * at + 2] for at in indexes), clear.__eq__):
            pixels = b"".join(group)
            if not skipped:
                runs.append((x, y, pixels))
            x += len(pixels) // 2
    return runs


class FrameBuffer:
    """Only RGB565 can be drawn on. The others are for `blit` to read."""

    def __init__(self, buffer: bytearray, width: int, height: int, kind: int, /) -> None:
        if len(buffer) * 8 < width * height * _BITS[kind] or kind == GS2_HMSB and width % 4:
            raise ValueError
        self._pixels, self._width, self._height, self._kind = memoryview(buffer), width, height, kind

    def fill(self, colour: int, /) -> None:
        count = self._width * self._height
        self._pixels[: 2 * count] = colour.to_bytes(2, "little") * count

    def fill_rect(self, x: int, y: int, width: int, height: int, colour: int, /) -> None:
        left, right = max(x, 0), min(x + width, self._width)
        if left < right:
            run, pixels, stride = colour.to_bytes(2, "little") * (right - left), self._pixels, 2 * self._width
            for at in range(max(y, 0) * stride + 2 * left, min(y + height, self._height) * stride, stride):
                pixels[at : at + len(run)] = run

    def ellipse(self, x: int, y: int, radius: int, other_radius: int, colour: int, filled: bool, /) -> None:
        if radius != other_radius or radius < 0 or not filled:
            raise ValueError("only a disc is simulated")
        reaches, pixel = _reaches(radius), colour.to_bytes(2, "little")
        for row in range(max(y - radius, 0), min(y + radius + 1, self._height)):
            reach = reaches[abs(row - y)]
            self._put(x - reach, row, pixel * (2 * reach + 1))

    def blit(self, source: "FrameBuffer", x: int, y: int, key: int, palette: "FrameBuffer", /) -> None:
        shape = source._width, source._height, source._kind
        for across, down, run in _runs(bytes(source._pixels), *shape, bytes(palette._pixels), key):
            if 0 <= y + down < self._height:
                self._put(x + across, y + down, run)

    def _put(self, x: int, y: int, run: bytes) -> None:
        if x < 0:
            x, run = 0, run[-2 * x :]
        if 2 * x + len(run) > 2 * self._width:
            run = run[: 2 * max(self._width - x, 0)]
        at = 2 * (y * self._width + x)
        self._pixels[at : at + len(run)] = run


MEMBERS = {"FrameBuffer": FrameBuffer, "GS2_HMSB": GS2_HMSB, "MONO_VLSB": MONO_VLSB, "RGB565": RGB565}
