"""Any dice at the Scores level: the Dice level, with turns, a score sheet and a winner (A8, A9)."""

from pyramid_rules.any_dice.rules import (
    ADD,
    END,
    FIX_SCORE,
    FIX_TURN,
    MOST_POINTS,
    NEXT,
    SCORE,
    WIN,
    number_of,
    place_of,
    points_move,
    points_of,
)
from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK

from ...drivers.sound import FANFARE
from ...ui.keys import BACK, LEFT, OK, RIGHT, ROW_KEYS
from ...ui.lights import DIM, GREEN, MATRIX_WIDTH, OFF, RED, SEAT_COLOURS, WHITE
from ...ui.number_keys import STEPS
from . import dice
from .lights import draw_number
from .words import put_cut, width_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...device import Device
    from ...ui.legend import Legend
    from ...ui.lights import Lights
    from ...ui.text import Text

_DRAFTS = const(0x40000)  # the draft is the points so far, in two's complement
_TOTAL_KEY = const(3)
_SCALES = const((1, 10, 100))
_LESS = const((b"-10 -5 -1", b"-100 -50 -10", b"-1000 -500 -100"))  # by scale
_MORE = const((b"+1 +5 +10", b"+10 +50 +100", b"+100 +500 +1000"))


class Home(dice.Home):
    gives_way = True

    def __init__(self, device: "Device") -> None:
        super().__init__(device)
        self._entering = False
        self._scale = 0  # it outlasts the turn, since a game's scores are of one size

    def refresh(self) -> None:
        super().refresh()
        self._entering = False

    def choosing(self) -> bool:
        return not (self.match.count or self.match.draft or self.match.set_up or self._entering)

    def rolled(self) -> bool:
        return super().rolled() and not self.rules.over()

    def cancels(self) -> bool:
        return self._entering

    def _points(self) -> int:
        return (self.match.draft + _DRAFTS // 2) % _DRAFTS - _DRAFTS // 2

    def _step(self, key: int) -> int:
        if key == _TOTAL_KEY:
            return self.rules.total() if self.rolled() and self.summed else 0
        return STEPS[key] * _SCALES[self._scale]

    def press(self, key: int) -> None:
        if self.rules.over() and key != OK and key != LEFT:
            if key != BACK:
                self.refuse(b"The game is over. The menu has Again")
        elif not self._entering:
            super().press(key)
        elif key == OK:
            self.play(points_move(SCORE, 0, self._points()) if self.match.draft else NEXT)
        elif key == BACK:
            self._entering = False
        elif key == LEFT or key == RIGHT:
            self._scale = min(max(self._scale + (1 if key == RIGHT else -1), 0), len(_SCALES) - 1)
        elif key < ROW_KEYS:
            self.match.draft = min(max(self._points() + self._step(key), -MOST_POINTS), MOST_POINTS) % _DRAFTS
        else:
            self.refuse(b"First finish this score, or close it")

    def end_turn(self) -> None:
        self._entering = True

    def play(self, move: int, joined: bool = False) -> bool:
        if not super().play(move, joined):
            return False
        rules = self.rules
        verb = move & KIND_MASK
        seat = rules.last_mover() if verb == SCORE else place_of(move)
        if verb == SCORE or verb == ADD:
            self.say_gain(seat, points_of(move))
        if verb == SCORE or verb == ADD or verb == FIX_SCORE:
            text = self.device.panel.notice(b"Fixed: " if verb == FIX_SCORE else self.names[seat])
            if verb == FIX_SCORE:
                text.put(self.names[seat])
            else:
                text.put(b" ").number(points_of(move), 0, True).put(b",")
            text.put(b" has ").number(rules.score(seat))
        elif verb == FIX_TURN:
            self.device.panel.notice(b"Fixed: it is ").put(self.names[seat]).put(b"'s turn")
        elif verb == END or verb == WIN and number_of(move):
            self.device.sound.play(FANFARE)
            self.say_winners()
        if verb == SCORE or verb == NEXT or verb == FIX_TURN:
            self.match.draft = 0
            self._entering = False
            self.say_turn()
        return True

    def undone(self, move: int) -> None:
        super().undone(move)
        verb = move & KIND_MASK
        if verb == SCORE or verb == NEXT or verb == FIX_TURN:
            self.match.draft = points_of(move) % _DRAFTS if verb == SCORE else 0

    def tell_undone(self, move: int, text: "Text") -> None:
        verb = move & KIND_MASK
        name = self.names[place_of(move) if verb == ADD or verb == FIX_SCORE else self.rules.turn()]
        if verb == SCORE or verb == ADD:
            text.number(points_of(move), 0, True).put(b" for ").put(name)
        elif verb == FIX_SCORE:
            text.put(b"the fix of ").put(name).put(b"'s score")
        elif verb == FIX_TURN:
            text.put(b"the fix of whose turn it is")
        elif verb == END or verb == WIN:
            text.put(b"the end of the game")
        elif verb == NEXT:
            text.put(b"the end of ").put(name).put(b"'s turn")
        elif self.rules.is_roll(move):
            text.put(name).put(b"'s roll")
        else:
            super().tell_undone(move, text)

    def draw(self, text: "Text", lights: "Lights") -> None:
        if not self._entering:
            super().draw(text, lights)
            return
        seat = self.rules.turn()
        text.headline().put(self.names[seat]).put(b" ").number(self._points(), 0, True)
        text.line(2).put(b"New score: ").number(self.rules.score(seat) + self._points())

    def offer(self, legend: "Legend") -> None:
        if not self._entering:
            super().offer(legend)
            return
        legend.group(0, 2, _LESS[self._scale])
        legend.group(5, 7, _MORE[self._scale])
        for key in range(ROW_KEYS):
            step = self._step(key)
            if step and key == _TOTAL_KEY:
                legend.offer(key, b"the dice,", WHITE, step)
            elif step:
                legend.offer(
                    key, b"plus" if step > 0 else b"minus", (GREEN if step > 0 else RED) | DIM, abs(step)
                )
        if self._scale:
            legend.offer(LEFT, b"smaller")
        if self._scale < len(_SCALES) - 1:
            legend.offer(RIGHT, b"larger")
        legend.offer(OK, b"done")
        legend.offer(BACK, b"close")

    def draw_waiting(self, text: "Text") -> None:
        rules = self.rules
        seats = rules.seats()
        narrow = seats > 4
        if rules.over():
            self._draw_winners(text)
        else:
            text.headline().put(self.names[rules.turn()]).put(b"'s turn")
            if self.match.draft:
                text.line(6).put(b"Entered: ").number(self._points(), 0, True)
            elif not rules.chosen():
                text.line(6).put(b"To end, see the menu")
        scored = rules.scored()
        for seat in range(seats):
            score = rules.score(seat)
            row = 2 + seat % 4
            column = seat // 4 * 11
            width = 10 if narrow else 15
            room = width - width_of(score)
            put_cut(text.line(row).column(column), self.names[seat], room - 1)
            if scored:
                text.column(column + room).number(score)
            if rules.won(seat):
                text.invert(row, column, width)

    def _draw_winners(self, text: "Text") -> None:
        """The sheet below marks them all, should their names not fit."""
        rules = self.rules
        left = 15
        winners = 0
        text.headline()
        for seat in range(rules.seats()):
            if rules.won(seat):
                name = self.names[seat]
                if left > len(name):
                    text.put(name).put(b" ")
                elif left >= 0:
                    text.put(b"+ ")
                left -= len(name) + 1 if left > len(name) else 16
                winners += 1
        text.put(b"win" if winners > 1 else b"wins" if winners else b"Nobody wins")
        if not rules.named_winners():
            text.line(6).put(b"Lowest score wins" if rules.lowest_wins() else b"Highest score wins")

    def light(self, lights: "Lights") -> None:
        if not self._entering:
            super().light(lights)
            return
        draw_number(lights, self._points(), SEAT_COLOURS[self.rules.turn()])

    def light_waiting(self, lights: "Lights") -> None:
        """As much of the name as fits: whose turn it is, or at the end the first winner."""
        rules = self.rules
        seat = rules.turn()
        if rules.over():
            seat = 0
            while not rules.won(seat):
                seat += 1
                if seat == rules.seats():
                    return
        x = 0
        for code in self.names[seat]:
            if x + lights.letter(MATRIX_WIDTH, code, OFF) > 2 * MATRIX_WIDTH + 1:
                break
            x = lights.letter(x, code, SEAT_COLOURS[seat])
