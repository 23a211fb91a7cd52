"""A fair generator that never leaves the board's small integers.

A lagged Fibonacci generator, x[n] = x[n-24] + x[n-55] mod 2**28, of which draws use the top bits.
It needs no multiplication, and its 55 words take in entropy without losing what they hold.
"""

from .compat import const

_LONG_LAG = const(55)
_SHORT_LAG = const(24)
_WORD_MASK = const(0xFFFFFFF)
_DRAW_SHIFT = const(12)
DRAWS = const(0x10000)  # how many different values `draw` gives


class Dice:
    def __init__(self, seed: bytes) -> None:
        self._words = [1] * _LONG_LAG
        self._at = 0
        for _ in range(4):  # repeated, so that a short seed reaches every word
            for byte in seed:
                self.stir(byte)
            for index in range(_LONG_LAG):
                self.stir(index)

    def stir(self, noise: int) -> None:
        """Mix in a small integer, such as the microsecond of a press. It already changes the next draw."""
        words = self._words
        at = self._at
        mixed = (words[at - 1] ^ noise) & _WORD_MASK
        for _ in range(3):  # xorshift with a carry; each step can be reversed, so no entropy is lost
            mixed = mixed + ((mixed & 0x7FFF) << 13) & _WORD_MASK
            mixed ^= mixed >> 9
            mixed = mixed + ((mixed & 0x7FFFFF) << 5) + 0x9E3779B & _WORD_MASK
        words[at] = words[at] + mixed & _WORD_MASK
        self.draw()
        words[self._at] = words[self._at] + mixed & _WORD_MASK | 1  # one odd word keeps the full period

    def draw(self) -> int:
        words = self._words
        at = self._at
        word = words[at] = words[at] + words[at - _SHORT_LAG] & _WORD_MASK
        self._at = at + 1 if at < _LONG_LAG - 1 else 0
        return word >> _DRAW_SHIFT

    def below(self, count: int) -> int:
        """0 to count - 1, each equally likely: draws past the last whole multiple are thrown away."""
        limit = DRAWS - DRAWS % count
        while True:
            value = self.draw()
            if value < limit:
                return value % count
