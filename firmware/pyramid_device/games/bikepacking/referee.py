"""Bikepacking at the Referee level: what the keys do on the ride, at a tally and on the score sheet."""

from pyramid_rules.bikepacking import rules as bike
from pyramid_rules.compat import const
from pyramid_rules.game import NOBODY

from ...drivers.sound import CHIME
from ...ui.keys import BACK, CAPSTONE, LEFT, OK, RIGHT, ROW_KEYS
from ...ui.lights import GREEN, OFF, RED, SAND, SEAT_COLOURS
from ...ui.number_keys import STEPS, offer_steps
from ...ui.paged_screen import PagedScreen, light_count
from . import words
from .dice import DICE_COLOURS, NOT_ASKED, ask_die, draw_dice, enter_die, offer_faces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...device import Device
    from ...ui.legend import Legend
    from ...ui.lights import Lights
    from ...ui.text import Text

_DICE_KEY = const(6)  # or, when nobody can roll, the key that frees all
_SCORES_KEY = const(7)
_KEY_KINDS = bytes((bike.STOP, bike.SOLVE, bike.RESCUE, bike.PAIR, bike.ARRIVE, bike.RIDE_BACK))
_LABELS = {
    bike.STOP: b"stop",
    bike.SOLVE: b"solved",
    bike.RESCUE: b"rescued",
    bike.PAIR: b"pair",
    bike.SPLIT: b"split",
    bike.ARRIVE: b"camp",
    bike.RIDE_BACK: b"ride back out",
}
_STATUS_KEYS = const((b"\x00\x03\x04", b"\x01\x02", b"\x05", b""))  # those that may work, by status
_STATUS_WORDS = const((b"riding", b"stopped", b"in camp", b"waiting"))
_CARDS = const(0)  # the two lines of a tally
_CRINGE = const(1)
_LINE_BITS = const(10)  # of a draft, for each line's points
_LINE_MASK = const(1023)


class Home(PagedScreen):
    COLOURS = DICE_COLOURS
    REFUSALS = {
        bike.TALLY_FIRST: b"All are in. Bank the points first",
        bike.NOT_ALL_IN: b"Not all are in camp",
        bike.ALL_STOPPED: b"Nobody can roll. Free a rider first",
        bike.NOT_RIDING: b"Not riding now. Pick another rider",
        bike.NOT_STOPPED: b"Not stopped. Pick another rider",
        bike.NOT_IN_CAMP: b"Not in camp. Pick another rider",
        bike.NO_RESCUER: b"Only a lone roller or the co-rider rescues",
        bike.NO_PAIRS: b"No pairs in a game of three",
        bike.NO_ROLLER: b"Roll, then pick the rider met",
        bike.ALREADY_PAIRED: b"One of them is in a pair already",
        bike.NOT_PAIRED: b"Not in a pair",
        bike.NO_GOBLIN: b"Only when nobody can ride",
        bike.TABLE_FULL: b"Ten riders at most",
        bike.NO_CAMP_LEFT: b"No camp left for a late player",
        bike.CAMP_PASSED: b"That camp is behind you",
    }

    def __init__(self, device: "Device") -> None:
        super().__init__(device)
        self.rules: bike.Rules = self.match.rules
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        self.match.typing = self.match.phone_waits = False
        rules = self.rules
        riding = rules.phase() == bike.RIDE
        # The rider whom the row keys are about.
        self._picked = rules.roller() if riding and rules.roller() != NOBODY else rules.turn()
        self._browsing = False  # whether the arrows picked them
        self._first = NOT_ASKED  # of two real dice
        self._line = _CARDS  # of a tally, the one that the keys change
        if self._just_camped() and not self.page:
            self.open_standing(False)

    def cancels(self) -> bool:
        return self.turned or self._first != NOT_ASKED or self.match.phone_waits

    def _just_camped(self) -> bool:
        return self.rules.phase() == bike.RIDE and bike.kind_of(self.rules.last_move()) == bike.BANK

    def note(self, rules: "Any", move: int) -> int:
        kind = bike.kind_of(move)
        return max(
            rules.roller() if kind == bike.PAIR else rules.seats() if kind == bike.JOIN else rules.turn(), 0
        )

    def tell(self, move: int, note: int, text: "Text", before: bool) -> None:
        words.tell(self.rules, self.names, move, note, text, before)

    def is_fix(self, move: int) -> bool:
        return bike.kind_of(move) >= bike.FIX_TURN

    def announce(self, move: int) -> None:
        rules = self.rules
        kind = bike.kind_of(move)
        if kind == bike.BANK:
            self.match.draft = 0
            self._say_banked()
        elif kind == bike.HOLD_CRINGE:
            self.match.draft &= _LINE_MASK
        elif kind == bike.ARRIVE and rules.bonus_won():
            self.say_gain(rules.first_in(), rules.bonus_won())
        if kind == bike.ARRIVE or self.page or kind == bike.STOP and rules.phase() == bike.GOBLIN:
            self.device.sound.play(CHIME)
        if rules.phase() == bike.RIDE:
            self.say_turn()
        else:
            self.banner.say(SAND).put(b"TALLY" if rules.phase() == bike.TALLY else b"GOBLIN")
            self.say(rules.turn())
        if kind == bike.ROLL:
            for seat in range(rules.seats()):
                if rules.missed() >> seat & 1:
                    self.say(seat).put(b" SPOON")

    def _say_banked(self) -> None:
        """Everyone's gain once a camp is done, but at the end the winners must not wait."""
        rules = self.rules
        last = self.notes[self.match.count - 1]
        for seat in range(0 if self.page and not rules.over() else last, last + 1):
            self.say_gain(seat, rules.banked(seat))

    def _entered(self, line: int) -> int:
        """A line of the tally. The draft has Cringe plus one, or 0 while it stands as it was kept (B16)."""
        points = self.match.draft >> line * _LINE_BITS & _LINE_MASK
        return points if line == _CARDS else points - 1 if points else self.rules.cringe(self.rules.turn())

    def _enter(self, line: int, points: int) -> None:
        shift = line * _LINE_BITS
        self.match.draft = self.match.draft & ~(_LINE_MASK << shift) | points + line << shift

    def undone(self, move: int) -> None:
        if bike.kind_of(move) == bike.BANK:
            self.match.draft = bike.value_of(move)
        elif bike.kind_of(move) == bike.HOLD_CRINGE:
            self._enter(_CRINGE, bike.value_of(move))

    def tick(self, now: int) -> bool:
        if not self.page and self.rules.phase() != bike.TALLY and self.rules.roller() != NOBODY:
            self.turn_pips(now)
        return False

    def press(self, key: int) -> None:
        rules = self.rules
        if self._first != NOT_ASKED:
            self._first = enter_die(self, self._first, key)
        elif key == CAPSTONE:
            self.roll()
        elif not self.page and rules.phase() == bike.TALLY:
            self._press_at_tally(key)
        elif key == OK:
            self.device.switcher.open_menu()
        elif key == LEFT or key == RIGHT:
            if self.page:
                self.turn_page(key, 1)
            else:
                self._picked = (self._picked + (1 if key == RIGHT else -1)) % rules.seats()
                self._browsing = True
        elif rules.over():
            self.refuse(b"The game is over")
        elif key == _DICE_KEY and rules.phase() == bike.RIDE:
            self._close()
            self._first = 0
        elif self.page or key == BACK:
            self._close()
        elif key == _SCORES_KEY:
            self.open_standing()
        elif key == _DICE_KEY:
            self.play(bike.FREE_ALL)
        elif _KEY_KINDS[key] == bike.RESCUE and self._rescuer_is_open():
            self.device.switcher.fixer().ask_helper(self._picked, self._may_rescue)
        else:
            self.play(self._key_move(key))

    def _close(self) -> None:
        self.refresh()
        self.page = 0

    def _may_rescue(self, seat: int) -> bool:
        """For the Wood Goblin only stopped riders draw (B9), though the rules also take the last roller."""
        rules = self.rules
        if rules.phase() == bike.GOBLIN and rules.status(seat) != bike.STOPPED:
            return False
        return not rules.refusal(bike.RESCUE, self._picked, seat)

    def _rescuer(self, after: int) -> int:
        """The next seat that may rescue the picked rider, or NOBODY."""
        rules = self.rules
        if rules.status(self._picked) == bike.STOPPED:
            for seat in range(after + 1, rules.seats()):
                if self._may_rescue(seat):
                    return seat
        return NOBODY

    def _rescuer_is_open(self) -> bool:
        first = self._rescuer(NOBODY)
        return first != NOBODY and (self.rules.phase() == bike.GOBLIN or self._rescuer(first) != NOBODY)

    def _key_move(self, key: int) -> int:
        """What a row key would do to the picked rider."""
        rules = self.rules
        kind = _KEY_KINDS[key]
        seat = self._picked
        if kind == bike.RESCUE:
            rescuer = self._rescuer(NOBODY)
            return bike.move_of(kind, seat, seat if rescuer == NOBODY else rescuer)
        if kind == bike.PAIR and rules.co_rider(seat) != NOBODY and rules.status(seat) == bike.RIDING:
            kind = bike.SPLIT
        return bike.move_of(kind, seat)

    def _press_at_tally(self, key: int) -> None:
        if key == OK:
            if self.match.draft:
                self._bank()
            else:  # perhaps the second half of a double tap
                self.device.switcher.fixer().ask_if_no_cards(self._bank)
        elif key == BACK and self.match.phone_waits:
            self.refresh()
        elif key == BACK:
            self.device.switcher.open_menu()
        elif key >= ROW_KEYS:
            self._line ^= 1
        elif STEPS[key]:
            self.match.typing = True
            self._enter(self._line, min(max(self._entered(self._line) + STEPS[key], 0), bike.MOST_POINTS))

    def _bank(self) -> None:
        cards, cringe = self._entered(_CARDS), self._entered(_CRINGE)
        changed = cringe != self.rules.cringe(self.rules.turn())
        if not changed or self.play(bike.move_of(bike.HOLD_CRINGE, 0, cringe)):
            self.play(bike.move_of(bike.BANK, 0, cards), changed)

    def draw(self, text: "Text", lights: "Lights") -> None:
        rules = self.rules
        if self._first != NOT_ASKED:
            ask_die(text, self._first)
            text.line(2).put(self.names[rules.turn()]).put(b"'s real dice")
        elif self.page:
            self.draw_page(text)
        elif rules.phase() == bike.TALLY:
            self._draw_tally(text)
        else:
            self._draw_news(text)
            self._draw_picked(text)

    def offer(self, legend: "Legend") -> None:
        rules = self.rules
        if self._first != NOT_ASKED:
            offer_faces(legend)
        elif self.page:
            riding = rules.phase() == bike.RIDE and not rules.over()
            if riding and not self.turned:
                legend.offer(CAPSTONE, b"roll")
            self.offer_pages(legend)
            if riding:
                legend.offer(_DICE_KEY, b"real dice")
                if self.turned:
                    legend.offer(CAPSTONE, b"roll")
                else:  # not Back, which would undo the last tally if it were held
                    legend.offer(_SCORES_KEY, b"close", OFF)
        elif rules.phase() == bike.TALLY:
            offer_steps(legend, RED, GREEN)
            legend.arrows(b"to cards" if self._line else b"to Cringe")
            legend.offer(OK, b"bank")
            legend.offer(BACK, b"phone first" if self.match.phone_waits else b"menu")
        else:
            self._offer_ride(legend)

    def _offer_ride(self, legend: "Legend") -> None:
        rules, seat = self.rules, self._picked
        for key in _STATUS_KEYS[rules.status(seat)]:
            move = self._key_move(key)
            kind = bike.kind_of(move)
            if not rules.refusal(kind, seat, bike.value_of(move)):
                finishing = kind == bike.ARRIVE and rules.day() == bike.FINISH_DAY
                legend.offer(
                    key, b"done" if finishing else _LABELS[kind], RED if kind == bike.STOP else GREEN
                )
        if rules.phase() == bike.GOBLIN:
            legend.offer(_DICE_KEY, b"free all", GREEN)
            legend.offer(_SCORES_KEY, b"scores")
            legend.arrows(b"who is freed")
            legend.offer(OK, b"menu")
        else:
            legend.offer(_DICE_KEY, b"real dice")
            legend.offer(_SCORES_KEY, b"scores")
            legend.offer(CAPSTONE, b"roll")
            legend.offer(OK, b"menu")
            legend.arrows(b"pick rider")

    def light(self, lights: "Lights") -> None:
        rules = self.rules
        if self.page:
            self.light_standing(lights)
        elif rules.phase() == bike.TALLY:
            light_count(lights, self._entered(self._line), SEAT_COLOURS[rules.turn()])
        elif self._first != NOT_ASKED or rules.roller() == NOBODY:
            colour = SEAT_COLOURS[rules.turn()]
            draw_dice(lights, bike.move_of(0, max(self._first, 0)), colour, colour, 0)
        else:
            colour = SEAT_COLOURS[rules.roller()]
            second = colour if rules.co_roller() == NOBODY else SEAT_COLOURS[rules.co_roller()]
            draw_dice(lights, rules.last_roll(), colour, second, self.pips_turned)

    def put_title(self, text: "Text") -> None:
        if self.turned:
            text.put(b"Scores, day ").number(self.rules.day() + 1)
        else:
            text.put(b"Next: ").put(self.names[self.rules.turn()])

    def put_standing(self, text: "Text", seat: int) -> None:
        rules = self.rules
        self.put_figure(text, seat)
        if rules.score(seat) < 10000 and rules.score(seat) > -1000:  # or the words would run into it
            if not self.turned:
                text.column(9).number(rules.banked(seat), 6, True)
            elif rules.status(seat) != bike.RIDING:
                text.column(9).put(_STATUS_WORDS[rules.status(seat)])

    def _draw_news(self, text: "Text") -> None:
        rules = self.rules
        move = rules.last_move()
        kind = bike.kind_of(move)
        turn = self.names[rules.turn()]
        if rules.phase() == bike.GOBLIN:
            text.headline().put(b"Wood Goblin Rescue")
            text.line(2).put(b"Draw in turn for help")
            text.line(3).put(turn).put(b" draws first")
            return
        if move and kind == bike.ROLL:
            self.tell(move, rules.roller(), text.headline(), False)
            text.line(3).put(b"Next: ").put(turn)
        else:
            text.headline().put(b"Next: ").put(turn)
        text.line(2, 2)
        if self._browsing:
            text.put(b"Spoon pieces: ").number(rules.pieces(self._picked))
        elif not move or kind == bike.BANK:
            text.put(b"Ride to ").put(words.camp(rules.day()))
        elif kind == bike.ROLL:
            self._put_roll_news(text)
        elif kind == bike.ARRIVE and rules.bonus_won():
            text.put(self.names[rules.first_in()]).put(b" is first into camp: +").number(rules.bonus_won())
        else:
            self.tell_made(self.match.count - 1, text)
            if kind == bike.RESCUE or kind == bike.SOLVE:
                text.put(b", gets card")
            elif kind == bike.ARRIVE and rules.day() == rules.last_day():
                text.put(b". Each crosses alone")
            elif kind == bike.JOIN and rules.status(rules.seats() - 1) == bike.WAITING:
                text.put(b" at the next camp")

    def _put_roll_news(self, text: "Text") -> None:
        missed = self.rules.missed()
        if not missed:
            text.put(b"Ride and draw a card" if self.rules.co_roller() == NOBODY else b"Both ride and draw")
        elif not self.put_names(text.put(b"Spoon piece: "), missed, 8):
            text.line(2).put(b"A piece for each STOP")

    def _draw_picked(self, text: "Text") -> None:
        rules = self.rules
        seat = self._picked
        status = rules.status(seat)
        text.line(4).put(b"<").put(self.names[seat]).put(b"> ")
        if status == bike.RIDING and rules.co_rider(seat) != NOBODY:
            text.put(b"& ").put(self.names[rules.co_rider(seat)])
        else:
            text.put(_STATUS_WORDS[status])

    def _draw_tally(self, text: "Text") -> None:
        rules = self.rules
        seat = rules.turn()
        cards, cringe = self._entered(_CARDS), self._entered(_CRINGE)
        text.headline().put(self.names[seat]).put(b" banks ").number(rules.day_points(seat, cards, cringe))
        text.line(2).put(b" Story+Situation").number(cards, 5)
        text.line(3).put(b" less Cringe").number(cringe, 9)
        text.line(4).put(b" plus spoons").number(rules.spoon_points(seat), 9)
        text.line(2 + self._line).put(b">")
        text.invert(2 + self._line)
