"""The totals so far against those expected (A6): bars on the matrix, and their numbers on the display."""

from pyramid_rules.any_dice.dice_set import BAG_OF_DICE, modifier_of
from pyramid_rules.any_dice.pool import throw
from pyramid_rules.compat import const
from pyramid_rules.dice import Dice

from ...menus.widgets import Confirm, Dialog
from ...ui.keys import BACK, CAPSTONE
from ...ui.lights import BLUE, DIM, LABEL_ROW, MATRIX_WIDTH, ORANGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pyramid_rules.any_dice import Rules

    from ...ui.legend import Legend
    from ...ui.lights import Lights
    from ...ui.text import Text
    from .fix import Fix

_MOST_THROWS = const(4096)  # dice with more ways to fall are sampled this often
_SLICE_DICE = const(24)  # worked through in one pass of the loop
_REDRAW_THROWS = const(512)
_ROWS = const(3)
_AFRESH_KEY = const(0)  # on which the question that follows has No


def _totals(rules: "Rules") -> "Iterator[tuple[int, int]]":
    """Totals with their weights: every way for the dice to fall, or a sample if there are too many."""
    sides = [rules.sides(die) for die in range(rules.count())]
    if rules.bag() == BAG_OF_DICE:
        for die, count in enumerate(sides):
            for face in range(1, count + 1):
                yield rules.value(die, face) + modifier_of(rules.chosen()), 100_000 // count
        return
    ways = 1
    for count in sides:
        ways = min(ways * count, _MOST_THROWS + 1)
    sampler = Dice(b"") if ways > _MOST_THROWS else None
    faces = sides[:]
    for way in range(min(ways, _MOST_THROWS)):
        for die, count in enumerate(sides):
            faces[die] = throw(sampler, count) if sampler else way % count + 1
            way //= count
        yield rules.total_of(faces), 1


class Chart(Dialog):
    def __init__(self, fix: "Fix") -> None:
        super().__init__(fix.device, b"", None)
        self._fix = fix
        rules = self._rules = fix.rules
        self._rolled = [rules.tally(bar) for bar in range(rules.bars())]
        self._weights = [0] * rules.bars()
        self._work: Iterator[tuple[int, int]] | None = _totals(rules)
        self._worked = 0
        self._top = 0  # the first bar on the display

    def tick(self, now: int) -> bool:
        if self._work is None:
            return False
        try:
            for _ in range(_SLICE_DICE // (self._rules.count() + 2)):
                total, weight = next(self._work)
                self._weights[self._rules.bar_of(total)] += weight
                self._worked += 1
                if self._worked % _REDRAW_THROWS == 0:
                    self.device.panel.redraw()
        except StopIteration:
            self._work = None
            self.device.panel.redraw()
        return True

    def press(self, key: int) -> None:
        if key == CAPSTONE:
            self.back()
            self._fix.screen.roll()
        else:
            super().press(key)

    def step(self, by: int) -> None:
        pages = (len(self._rolled) + _ROWS - 1) // _ROWS
        self._top = (self._top // _ROWS + by) % pages * _ROWS

    def press_row(self, key: int) -> None:
        if key == _AFRESH_KEY and not self._rules.over():
            question = b"Empty the chart, and fill any bag? Scores stay as they are."
            Confirm(self.device, b"Start afresh?", question, self._fix.start_afresh, self._fix.show_chart)

    def accept(self) -> None:
        self.back()

    def _tenths_expected(self) -> list[int]:
        rolls, whole = sum(self._rolled), sum(self._weights) or 1
        return [(20 * rolls * weight + whole) // (2 * whole) for weight in self._weights]

    def draw(self, text: "Text", lights: "Lights") -> None:
        rules, rolls = self._rules, sum(self._rolled)
        expected = self._tenths_expected()
        text.headline().put(b"%d roll" % rolls + b"s" * (rolls != 1))
        text.line(2).put(b"Total Rolled Expected")
        for row, bar in enumerate(range(self._top, min(self._top + _ROWS, len(expected)))):
            low = rules.least() + bar * rules.bar_width()
            high = min(low + rules.bar_width() - 1, rules.most())
            totals = b"%d" % low if low == high else b"%d-%d" % (low, high) if low >= 0 else b"%d up" % low
            text.line(3 + row).put(totals).number(self._rolled[bar], max(12 - len(totals), 6))
            if self._work is None or self._worked >= _REDRAW_THROWS:
                tenths = expected[bar]
                text.right(b"%d.%d" % divmod(tenths, 10) if tenths < 1000 else b"%d" % (tenths // 10))
        text.line(6).put(b"Blue dots: expected")

    def offer(self, legend: "Legend") -> None:
        legend.arrows(b"more")
        if not self._rules.over():
            legend.offer(_AFRESH_KEY, b"afresh")
            legend.offer(CAPSTONE, b"roll")
        legend.offer(BACK, b"close")

    def light(self, lights: "Lights") -> None:
        """The bars whose numbers are on the display are bright."""
        expected = self._tenths_expected()
        tallest = max(max(expected), 10 * max(self._rolled), 10 * LABEL_ROW)
        width = MATRIX_WIDTH // len(expected)
        x = (MATRIX_WIDTH - width * len(expected)) // 2
        for bar, tenths in enumerate(expected):
            height = (10 * self._rolled[bar] * LABEL_ROW + tallest // 2) // tallest or min(
                self._rolled[bar], 1
            )
            mark = (tenths * LABEL_ROW + tallest // 2) // tallest
            if mark == height == 1:  # the dot would cover the whole bar, so it sits on it
                mark = 2
            lights.box(
                x, LABEL_ROW - height, width, height, ORANGE if 0 <= bar - self._top < _ROWS else ORANGE | DIM
            )
            if mark:
                lights.box(x, LABEL_ROW - mark, width, 1, BLUE)
            x += width
