"""Bikepacking at the Referee level: what the keys do on the ride, at a tally and on the score sheet."""

from pyramid_rules import bikepacking as bike
from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK, NOBODY, TURN

from ..lights import DIM, GREEN, OFF, RED, SAND, SEAT_COLOURS, WHITE
from ..pins import BACK, CAPSTONE, LEFT, OK, RIGHT, ROW_KEYS
from ..screen import GameScreen
from ..sound import CHIME, FANFARE
from .bike_dice import DICE_COLOURS, draw_dice, put_roll
from .bike_sheet import CLOSED, Sheet, just_camped, put_camp, put_news

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device
    from ..lights import Lights
    from ..screen import Item
    from ..text import Text

_SHEET_KEY = const(7)
_KEY_KINDS = bytes(
    (bike.STOP, bike.SOLVE, bike.RESCUE, bike.PAIR, bike.ARRIVE, bike.RIDE_BACK, bike.FREE_ALL)
)
# By kind of move, from STOP.
_KEY_WORDS = const(
    (b"1:stop", b"2:solved", b"4:pair", b"4:split", b"5:arrive", b"6:back out", b"3:rescued", b"7:free all")
)
_KEY_PLACES = const(4)
_STATUS_WORDS = const((b"riding", b"stopped", b"in camp", b"waiting"))
_DIGIT_COLUMNS = b"\x0b\x05\x00"  # units, tens and hundreds on the matrix
_STEPS = const((-10, -5, -1, 0, 0, 1, 5, 10))  # by row key, as in the menus' number entry


class Panel(GameScreen):
    REFUSALS = (
        b"All are in. Bank the points first",
        b"Not all are in camp",
        b"Nobody can roll. Free a rider first",
        b"Not riding now. Pick a rider with < >",
        b"Not stopped. Pick a rider with < >",
        b"Not in camp. Pick a rider with < >",
        b"Only a lone roller or the co-rider rescues",
        b"No pairs in a game of three",
        b"Roll, then pick the rider met with < >",
        b"One of them is in a pair already",
        b"Not in a pair",
        b"Only when nobody can ride",
        b"Ten riders at most",
        b"No camp left for a late player",
        b"That camp is behind you",
    )

    def __init__(self, device: "Device") -> None:
        super().__init__(device)
        self.rules: bike.Rules = self.match.rules
        self._picked = 0  # the rider whom the row keys are about
        self._sheet = Sheet(self.match)
        self._entry = [0, 0]  # at a tally: the cards' points and the Cringe
        self._line = 0  # which of those the keys change

    def refresh(self) -> None:
        state = self.rules.state
        riding = state[bike.PHASE] == bike.RIDE
        self._picked = state[bike.ROLLER] if riding and state[bike.ROLLER] != NOBODY else state[TURN]
        self._sheet.page = CLOSED
        if just_camped(state) or self.rules.over():
            self._sheet.open()
        self._line = self._entry[0] = 0
        self._entry[1] = state[bike.CRINGE + state[TURN]]  # B16: carried over

    def menu_items(self) -> "list[Item]":
        from . import bike_fix

        return bike_fix.menu_items(self)

    def press(self, key: int) -> None:
        if key == CAPSTONE:
            if self.roll(DICE_COLOURS):
                self.refresh()
        elif self._sheet.page == CLOSED and self.rules.state[bike.PHASE] == bike.TALLY:
            self._press_at_tally(key)
        elif key == OK:
            self.device.open_menu()
        elif key == LEFT or key == RIGHT:
            if self._sheet.page == CLOSED:
                self._picked = (self._picked + (1 if key == RIGHT else -1)) % self.rules.seats()
            else:
                self._sheet.turn_page()
        elif self.rules.over():
            self.refuse(b"The game is over. OK for the menu")
        elif self._sheet.page != CLOSED:
            self._sheet.page = CLOSED
        elif key == BACK:
            self.refresh()
            self._sheet.page = CLOSED
        elif key == _SHEET_KEY:
            self._sheet.open()
        else:
            phase = self.rules.state[bike.PHASE]
            if self.play(self._key_move(key)):
                self._follow(phase)

    def _key_move(self, key: int) -> int:
        """What a row key would do to the picked rider."""
        state = self.rules.state
        kind = _KEY_KINDS[key]
        seat = self._picked
        co_rider = state[bike.CO_RIDER + seat]
        if kind == bike.FREE_ALL:
            return kind
        if kind == bike.RESCUE:
            rescuer = seat if state[bike.ROLLER] == NOBODY else state[bike.ROLLER]
            if co_rider != NOBODY and self.rules.refusal(kind, seat, rescuer):
                rescuer = co_rider
            return bike.encode(kind, seat, rescuer)
        return bike.encode(bike.SPLIT if kind == bike.PAIR and co_rider != NOBODY else kind, seat)

    def _follow(self, phase: int) -> None:
        """After a move that was made in `phase`."""
        state = self.rules.state
        if state[bike.PHASE] != bike.RIDE or phase == bike.TALLY:
            self.refresh()
        if self.rules.over():
            self.device.sound.play(FANFARE)
        elif state[bike.PHASE] != phase or state[bike.LAST_MOVE] & KIND_MASK == bike.ARRIVE:
            self.device.sound.play(CHIME)

    def _press_at_tally(self, key: int) -> None:
        entry = self._entry
        if key == OK:
            state = self.rules.state
            changed = entry[1] != state[bike.CRINGE + state[TURN]]
            if changed and not self.play(bike.encode(bike.HOLD_CRINGE, 0, entry[1])):
                return
            if self.play(bike.encode(bike.BANK, 0, entry[0]), changed):
                self._follow(bike.TALLY)
        elif key == BACK:
            self._sheet.open()
        elif key < ROW_KEYS:
            entry[self._line] = min(max(entry[self._line] + _STEPS[key], 0), bike.MOST_POINTS)
        else:
            self._line ^= 1

    def draw(self, text: "Text", lights: "Lights") -> None:
        if self._sheet.page != CLOSED:
            self._sheet.draw(text, lights)
        elif self.rules.state[bike.PHASE] == bike.TALLY:
            self._draw_tally(text, lights)
        else:
            self._draw_ride(text, lights)
        text.invert(0)

    def light(self, lights: "Lights") -> None:
        state = self.rules.state
        if self._sheet.page != CLOSED or state[bike.PHASE] == bike.TALLY:
            return
        roller = state[bike.ROLLER]
        colour = SEAT_COLOURS[state[TURN] if roller == NOBODY else roller]
        roll = 0 if roller == NOBODY else state[bike.LAST_ROLL]
        co_roller = state[bike.CO_ROLLER]
        draw_dice(lights, roll, colour, colour if co_roller == NOBODY else SEAT_COLOURS[co_roller])

    def _draw_ride(self, text: "Text", lights: "Lights") -> None:
        match = self.match
        state = self.rules.state
        if state[bike.PHASE] == bike.GOBLIN:
            text.line(0).put(b"WOOD GOBLIN RESCUE")
            text.line(7).put(b"Nobody rolls  OK:menu")
        else:
            if state[bike.ROLLER] == NOBODY:
                put_camp(text.line(0).put(b"To "), state[bike.DAY])
            else:
                put_roll(text.line(0).put(match.name(state[bike.ROLLER])).put(b" "), state[bike.LAST_ROLL])
            text.column(16).put(b"day ").number(state[bike.DAY] + 1)
            text.line(7).put(b"Roll:").put(match.name(state[TURN])).right(b"OK:menu")
        put_news(text, match)
        self._draw_picked(text)
        self._draw_keys(text, lights)

    def _draw_picked(self, text: "Text") -> None:
        match = self.match
        state = self.rules.state
        seat = self._picked
        text.line(3).put(b"<").put(match.name(seat)).put(b"> ").put(_STATUS_WORDS[state[bike.STATUS + seat]])
        pieces = state[bike.PIECES + seat]
        text.line(4)
        if state[bike.PHASE] == bike.GOBLIN:
            text.put(match.name(state[TURN])).put(b" draws first")
        elif state[bike.CO_RIDER + seat] != NOBODY:
            text.put(b"with ").put(match.name(state[bike.CO_RIDER + seat]))
        elif pieces:
            text.put(b"Spoon pieces: ").number(pieces)

    def _draw_keys(self, text: "Text", lights: "Lights") -> None:
        """Those that would work, two to a row. A pair stopped for the Goblin leaves no room to name 8."""
        place = 0
        for key in range(ROW_KEYS):
            words = b"8:scores"
            colour = SAND | DIM
            if key != _SHEET_KEY:
                move = self._key_move(key)
                kind = move & KIND_MASK
                words = _KEY_WORDS[kind - bike.STOP]
                colour = RED if kind == bike.STOP else GREEN
                if self.rules.refusal(kind, bike.seat_of(move), bike.value_of(move)):
                    colour = OFF
            lights.label(key, colour)
            if colour and place < _KEY_PLACES:
                text.line(5 + place // 2).column(place % 2 * 11).put(words)
                place += 1

    def _draw_tally(self, text: "Text", lights: "Lights") -> None:
        rules = self.rules
        seat = rules.state[TURN]
        entry = self._entry
        put_camp(text.line(0).put(self.match.name(seat)).put(b" at "), rules.state[bike.DAY])
        if seat:
            text.line(1).put(self.match.name(seat - 1)).put(b" banked ").number(
                rules.state[bike.BANKED + seat - 1]
            )
        else:
            text.line(1).put(b"All are in. Tally:")
        text.line(2).put(b" Story+Situation").number(entry[0], 5)
        text.line(3).put(b" Cringe held").number(-entry[1], 9)
        text.line(2 + self._line).put(b">")
        text.line(4).put(b" Spoons ").number(rules.spoon_points(seat))
        text.column(15).put(b"=").number(rules.day_points(seat, entry[0], entry[1]), 5)
        text.line(5).put(b"Keys 1-3: -10 -5 -1")
        text.line(6).put(b"Keys 6-8: +1 +5 +10")
        text.line(7).put(b"<>line OK:bank Back")
        lights.pips(3, SEAT_COLOURS[seat])
        value = entry[self._line]
        for place in range(3):
            if value or not place:
                lights.glyph(
                    _DIGIT_COLUMNS[place], 48 + value % 10, WHITE if place == 2 else SEAT_COLOURS[seat]
                )
            value //= 10
        for key in range(ROW_KEYS):
            if _STEPS[key]:
                lights.label(key, GREEN if _STEPS[key] > 0 else RED)
