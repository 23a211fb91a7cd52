"""Sasquatch's score sheet: takes each player's counts, then shows the final table (S13)."""

from pyramid_rules import sasquatch as core
from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK

from ...drivers.lights import BLINK, DIM, LABEL_ROW, SAND, SEAT_COLOURS
from ...drivers.pins import BACK, CAPSTONE, LEFT, OK, RIGHT, ROW_KEYS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...drivers.lights import Lights
    from ...drivers.text import Text
    from ...ui.game_screen import GameScreen

_TABLE_ROWS = const(6)


class Sheet:
    def __init__(self, screen: "GameScreen") -> None:
        """`screen` plays the counts, and clears the sheet once the rules have taken one."""
        self._screen = screen
        self._rules: core.Rules = screen.match.rules
        self._scores = [0] * core.MOST_SEATS
        self.clear()

    def clear(self) -> None:
        self._count = self._sasquatches = self._first_rank = 0
        self._fix = 0  # the count being corrected, as a move with no number

    def correct(self, verb: int, seat: int) -> None:
        self._fix = core.move_of(core.FIX + verb, seat)

    def press(self, key: int) -> None:
        asked = self._fix or self._rules.next_count()
        device = self._screen.device
        if not asked:
            if key == OK:
                device.switcher.open_menu()
            elif key == LEFT or key == RIGHT:
                self._first_rank = _TABLE_ROWS - self._first_rank if self._rules.seats() > _TABLE_ROWS else 0
            elif key != BACK:
                self._screen.refuse(b"The game is over")
        elif key == OK:
            self._screen.play(asked | core.move_of(0, 0, core.tally(self._count, self._sasquatches)))
        elif key == BACK:
            if self._count:
                self._count = self._sasquatches = 0
            elif self._fix:
                self.clear()
            else:
                device.switcher.open_menu()
        elif key != CAPSTONE:
            step = key + 1 if key < ROW_KEYS else 1 if key == RIGHT else -1
            self._count = min(max(self._count + step, 0), core.MOST_COUNTED)
            self._sasquatches = min(self._sasquatches, self._count)
        elif self._count:
            self._sasquatches = (self._sasquatches + 1) % (self._count + 1)
        else:
            self._screen.refuse(b"First count them all, Sasquatches included")

    def draw(self, text: "Text", lights: "Lights") -> None:
        asked = self._fix or self._rules.next_count()
        if asked:
            self._draw_entry(text, lights, asked & KIND_MASK & ~core.FIX, core.seat_of(asked))
        else:
            self._draw_table(text, lights)
        text.invert(0)

    def _draw_entry(self, text: "Text", lights: "Lights", verb: int, seat: int) -> None:
        count = self._count
        sets = verb == core.SETS
        text.line(0).put(self._screen.names[seat]).put(b" collected" if sets else b" still holds")
        text.line(1).put(b"Sets of three:" if sets else b"Cards in all:").column(17).number(count, 4)
        text.line(2).put(b"with Sasquatches:").number(self._sasquatches, 4)
        points = core.points(verb, core.tally(count, self._sasquatches))
        text.line(3).put(b"Points:").column(16).number(points, 5, True)
        text.line(5).put(b"Keys 1-8 add  <> -/+1")
        text.line(6).put(b"Top adds a Sasquatch")
        text.line(7).put(b"OK done   Back ").put(b"clear" if count else b"cancel" if self._fix else b"menu")
        for key in range(ROW_KEYS):
            lights.label(key, SAND | DIM)
        lights.pips(3, SEAT_COLOURS[seat])
        digits = 3 if count > 99 else 2 if count > 9 else 1
        for digit in range(digits):
            lights.glyph(2 + 3 * digits - (11 * digit + 1) // 2, 48 + count % 10, SEAT_COLOURS[seat])
            count //= 10

    def _draw_table(self, text: "Text", lights: "Lights") -> None:
        rules = self._rules
        seats = rules.seats()
        scores = self._scores
        best = worst = rules.score(0)
        for seat in range(seats):
            score = scores[seat] = rules.score(seat)
            best = max(best, score)
            worst = min(worst, score)
        winners = 0
        for seat in range(seats):
            score = scores[seat]
            ahead = level_before = 0
            for other in range(seats):
                ahead += scores[other] > score
                level_before += scores[other] == score and other < seat
            colour = SEAT_COLOURS[seat]
            lights.label(seat, colour)
            if not ahead:
                winners += 1
                text.line(0).put(self._screen.names[seat]).put(b" wins!")
                lights.pips(3, colour if winners == 1 else SAND)
            top = (best - score) * (LABEL_ROW - 1) // max(best - worst, 1)
            lights.box(2 * seat, top, 2, LABEL_ROW - top, colour | (DIM if ahead else BLINK))
            row = ahead + level_before - self._first_rank
            if 0 <= row < _TABLE_ROWS:
                text.line(1 + row).number(ahead + 1).put(b" ").put(self._screen.names[seat])
                text.column(11).number(score, 5)
                if seat == rules.went_out():
                    text.right(b"out")
        if winners > 1:
            text.line(0).number(winners).put(b" share the win!")
        text.line(7).put(b"<> more      OK: menu" if seats > _TABLE_ROWS else b"OK: menu, play again")
