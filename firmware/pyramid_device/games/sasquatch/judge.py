"""Camping with Sasquatch: opens slap races, and says who takes the pile. A seat's key has its number."""

from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK, NOBODY
from pyramid_rules.sasquatch import rules as core
from pyramid_rules.sasquatch.rules import move_of

from ...drivers.clock import ticks_add, ticks_diff, ticks_ms
from ...drivers.sound import CHIME, REFUSED, UNDONE
from ...ui.keys import BACK, CAPSTONE, LEFT, OK, RIGHT, ROW_KEYS
from ...ui.lights import BLINK, DIM, GREEN, LABEL_ROW, RED, SAND, SEAT_COLOURS
from ...ui.paged_screen import PagedScreen, put_place
from . import words
from .sheet import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...device import Device
    from ...ui.legend import Legend
    from ...ui.lights import Lights
    from ...ui.text import Text

_TELLING = const(-1)  # the players say who slapped, on a board that cannot time them
_IDLE = const(0)
_WAITING = const(1)  # for the signal, with two players
_OPEN = const(2)
_JUST_CLOSED = const(3)  # a late slap must not open the next race

_SHORTEST_WAIT_MS = const(1000)
_WAIT_SPREAD_MS = const(2000)
_QUIET_MS = const(1000)  # for which the players' keys must rest between races
_DOUBLE_TAP_MS = const(400)
_BOTH = const(3)
_FRESH_MS = const(12000)  # for which a result is news
_FOOTER_ROW = const(7)
_PILE_NOTES = const((b"\x01", b"\x02", b"\x03", b"\x04", b"\x05", b"\x06", b"\x07", b"\x08"))  # by seat
_TICKS_PER_MS = 1000 // core.TICK_US
_FOOTPRINT = b"\x1c\x3e\x3e\x3c\x3c\x3e\x7f\x7f\x3e\x00\x55"  # columns, heel first


class Home(PagedScreen):
    REFUSALS = {
        core.RACE_IS_OPEN: b"First say who takes the pile",
        core.NO_RACE: b"There has been no race yet",
        core.OWN_SASQUATCH: b"It is that player's own Sasquatch",
        core.SLAPPED_TWICE: b"That player has slapped already",
        core.OUT_OF_ORDER: b"Slaps out of order",
        core.WRONG_TAKER: b"Pick a player listed",
        core.PLAY_HAS_ENDED: b"Play has ended",
        core.STILL_PLAYING: b"First say who is out",
        core.ALREADY_COUNTED: b"Counted already",
        core.TOO_MANY_SASQUATCHES: b"Too many Sasquatches",
        core.OUT_WITH_CARDS: b"That player is out, and holds nothing",
        core.NO_SUCH_PLACE: b"Too few slapped",
    }

    def __init__(self, device: "Device") -> None:
        super().__init__(device)
        self.rules: core.Rules = self.match.rules
        self._sheet = Sheet(self)
        self._race: Any = device.board.slap_timer(device, core.TICK_US)
        self._timed = self._race is not None
        if not self._timed:
            from .told import ToldRace

            self._race = ToldRace(self.names)
        self._opener = self._due = self._ending = self._opened_at = self._closed_at = self._stale_at = 0
        self._too_early = self._last = 0  # seats that pressed before the signal, and those of them put last
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        self.match.typing = self.match.phone_waits = False
        self._asked = self.rules.next_count()  # the count that the draft is for
        self._step = _IDLE
        self._too_early = 0
        self._fresh = False  # whether the last race's pages show it as news

    def repeats(self) -> bool:
        return self.rules.phase() == core.COUNTING and not self.page

    def cancels(self) -> bool:
        return self.turned or self._step in (_WAITING, _TELLING) or self.match.phone_waits

    def note(self, rules: "Any", move: int) -> int:
        """As a race opens the pile before it is settled for good, so that notes its taker, from 1."""
        return int(rules.taker()) + 1 if move & KIND_MASK == core.RACE and rules.race_count() else 0

    def tell(self, move: int, note: int, text: "Text", before: bool) -> None:
        words.tell(self.rules, self.names, move, text, before)

    def is_fix(self, move: int) -> bool:
        return bool(move & core.FIX)

    def is_listed(self, move: int) -> bool:
        return move & KIND_MASK != core.SLAP

    def announce(self, move: int) -> None:
        rules = self.rules
        if rules.phase() == core.COUNTING:
            self._sheet.announce(move)
        elif rules.phase() == core.PLAYING:
            self.page = 1
            self._fresh = True
            self._stale_at = ticks_add(ticks_ms(), _FRESH_MS)
            self.device.sound.play(CHIME)
            self._say_taker()

    def _say_taker(self) -> None:
        """At once, since the table is waiting for it."""
        taker = self.rules.taker()
        self.banner.say(SEAT_COLOURS[taker], 0).put(self.names[taker]).put(b" TAKES")

    def own_pages(self) -> int:
        """Those of the last race."""
        rules = self.rules
        if rules.phase() != core.PLAYING or not rules.race_count():
            return 0
        return (rules.slap_count() + rules.silent() - 1) // (_FOOTER_ROW - self._first_slap_row()) + 1

    def _first_slap_row(self) -> int:
        return 4 if self.rules.silent() > 1 else 3

    def figure(self, seat: int) -> int:
        rules = self.rules
        if rules.phase() == core.COUNTING:
            return rules.score(seat)
        latest = rules.race_count() > 0 and rules.taker() == seat
        return self.notes.count(_PILE_NOTES[seat], 0, self.match.count) + latest

    def put_title(self, text: "Text") -> None:
        text.put(b"Scores so far" if self.rules.phase() == core.COUNTING else b"Piles taken")

    def play(self, move: int, joined: bool = False) -> bool:
        """A race is undone as a whole, whoever enters its parts."""
        asked = self._asked
        played = super().play(move, joined or core.SLAP <= move & KIND_MASK <= core.TAKE)
        if self.rules.next_count() != asked:
            self.match.draft = 0
        return played

    def undone(self, move: int) -> None:
        """Phones count in any order, so the count undone may not be the one that the sheet asks for."""
        asked = self.rules.next_count()
        if asked != self._asked:
            number = core.number_of(move)
            self.match.draft = number if move == asked | move_of(0, 0, number) else 0

    def press(self, key: int) -> None:
        if self._step == _JUST_CLOSED and self._fresh:
            self._say_taker()  # a late slap has just hushed it
        if self.rules.phase() == core.COUNTING:
            self._sheet.press(key)
        elif self._step == _TELLING:
            self._press_told(key)
        elif self._step == _WAITING:
            if key == BACK or key == OK:
                self._call_off()
                self._await_quiet(BACK)
            elif key < self.rules.seats():
                self._press_early(key)
        elif key < ROW_KEYS:
            self._press_seat(key)
        elif key == OK:
            if self._step != _JUST_CLOSED:  # or it was meant to close the race
                self.device.switcher.open_menu()
        elif key == LEFT or key == RIGHT:
            self.turn_page(key)
            self._stale_at = ticks_add(ticks_ms(), _FRESH_MS)
        elif key == BACK and self._step == _IDLE:
            self.refresh()
        elif key == CAPSTONE and self.rules.phase() == core.PLAYING:
            hint = b" Hit your own key" if self.device.text.numbered else b""
            self.device.panel.notice(b"Whose Sasquatch?").put(hint)

    def _press_seat(self, seat: int) -> None:
        rules = self.rules
        if seat >= rules.seats():
            self.refuse(b"Nobody has that seat")
        elif self._step == _JUST_CLOSED:
            self._due = ticks_add(ticks_ms(), _QUIET_MS)
            if ticks_diff(ticks_ms(), self._closed_at) > _QUIET_MS:
                self.refuse(b"Hands off for a second")
            elif self._ending != BACK and rules.may_slap(seat) and not rules.place(seat):
                self.refuse(b"Too late to slap")
        elif rules.phase() == core.RACING:
            if self.play(move_of(core.TAKE, seat)):
                self._await_quiet(BACK)
        else:
            self.refresh()
            self._opener = seat
            self._opened_at = ticks_ms()
            self._last = 0
            if not self._timed:
                self._step = _TELLING
                self._race.begin(self._racers())
            elif rules.seats() == 2:
                self._await_signal()
            else:
                self._run_race()

    def _press_told(self, key: int) -> None:
        race = self._race
        if key == self._opener and ticks_diff(ticks_ms(), self._opened_at) <= _DOUBLE_TAP_MS:
            return
        if race.waiting >> key & 1:
            race.add(key)
        if key == BACK or key == OK or not race.waiting:
            self._close_race(key)

    def _await_signal(self) -> None:
        self._step = _WAITING
        self._due = ticks_add(ticks_ms(), _SHORTEST_WAIT_MS + self.device.dice.below(_WAIT_SPREAD_MS))

    def _press_early(self, seat: int) -> None:
        """Such a slap counts, but as the last, so that drumming never wins. If both do it, they wait anew."""
        self.device.sound.play(REFUSED)
        self._too_early |= 1 << seat
        if seat != self._opener or ticks_diff(ticks_ms(), self._opened_at) > _DOUBLE_TAP_MS:
            self._last |= 1 << seat
        if self._last == _BOTH:
            self._too_early = self._last = 0
            self._await_signal()
            self.device.panel.notice(b"Both too early")

    def tick(self, now: int) -> bool:
        if self._step > _IDLE and ticks_diff(now, self._due) >= 0:
            if self._step == _WAITING:
                self._run_race()
            else:
                self._step = _IDLE
        elif self._fresh and ticks_diff(now, self._stale_at) >= 0:
            self._fresh = False
            if not self.turned:
                self.page = 0
            self.device.panel.redraw()
        return False

    def _call_off(self) -> None:
        self.refresh()
        self.device.sound.play(UNDONE)
        self.device.panel.notice(b"Race called off")

    def _racers(self) -> int:
        seats = self.rules.seats()
        return (1 << seats) - 1 - (self._last if seats == 2 else 1 << self._opener)

    def _run_race(self) -> None:
        self._step = _OPEN
        self._close_race(self._race.run(self._racers()))

    def _close_race(self, ending: int) -> None:
        too_early = self._too_early | self._race.pressed_early
        if ending == BACK:
            self._call_off()
        elif self.play(move_of(core.RACE, self._opener)):
            self._record_slaps(too_early)
        self._await_quiet(ending)

    def _await_quiet(self, ending: int) -> None:
        """After an `ending` of BACK, a key is no late slap."""
        self._step = _JUST_CLOSED
        self._ending = ending
        self._closed_at = ticks_ms()
        self._due = ticks_add(self._closed_at, _QUIET_MS)

    def _record_slaps(self, too_early: int) -> None:
        race = self._race
        for index in range(race.count):
            seat = race.order[index]
            self.play(move_of(core.SLAP, seat, race.times[seat]))
            too_early &= ~(1 << seat)
        if self._last:
            self.play(move_of(core.SLAP, self._last >> 1))
        loser = self.rules.loser()
        if loser != NOBODY:
            self.play(move_of(core.TAKE, loser))
        self._too_early = too_early

    def offer(self, legend: "Legend") -> None:
        rules = self.rules
        phase = rules.phase()
        if self._step == _TELLING:
            self._race.offer(legend, rules.seats())
            return
        racing = self._step == _WAITING or self._step == _OPEN
        if racing:
            legend.offer(OK, b"close")
            legend.offer(BACK, b"cancel")
        elif self.page or phase == core.RACING:
            self.offer_pages(legend)
        elif phase == core.COUNTING:
            self._sheet.offer(legend)
        else:
            legend.arrows(b"pages")
            legend.offer(OK, b"scoring")
        legend.enough()
        taker = rules.loser() if phase == core.RACING else NOBODY
        for seat in range(0 if phase == core.COUNTING else rules.seats()):
            legend.tint(seat, SEAT_COLOURS[seat])
            sits_out = racing and seat == self._opener and rules.seats() > 2
            if not sits_out and (taker == NOBODY or taker == seat):
                legend.offer(seat, self.names[seat], SEAT_COLOURS[seat])

    def draw(self, text: "Text", lights: "Lights") -> None:
        rules = self.rules
        if self._step == _WAITING or self._step == _OPEN:
            self._draw_race(text, lights)
        elif self._step == _TELLING:
            self._race.draw(text, self._opener)
            lights.picture(3, _FOOTPRINT, SAND | DIM)
        elif self.page > self.own_pages():
            self.draw_page(text)
        elif self.page:
            self._draw_result(text)
        elif rules.phase() == core.COUNTING:
            self._sheet.draw(text, lights)
        elif rules.phase() == core.RACING:
            self._draw_question(text)
        else:
            self._draw_keys(text, lights)

    def light(self, lights: "Lights") -> None:
        if not self.page:
            return
        rules = self.rules
        if self.page > self.own_pages():
            self.light_standing(lights)
            return
        taker = rules.taker()
        look = RED | (BLINK if self._fresh else DIM)
        lights.box(2 * taker, LABEL_ROW - 1, 2, 1, look)
        for index in range(rules.slap_count()):
            seat = rules.slapper(index)
            colour = look if seat == taker else SEAT_COLOURS[seat] | look & DIM
            lights.box(2 * seat, index, 2, LABEL_ROW - index, colour)

    def _draw_keys(self, text: "Text", lights: "Lights") -> None:
        text.headline().put(b"Sasquatch")
        if text.numbered:
            text.line(2).put(b"To slap, hit your key")
            for seat in range(self.rules.seats()):
                text.line(3 + seat // 2).column(seat % 2 * 11).key(seat).put(self.names[seat])
        else:
            text.line(2, 3).put(b"Slap on the table. Then say here: whose Sasquatch was it?")
        lights.picture(3, _FOOTPRINT, SAND | DIM)

    def _draw_race(self, text: "Text", lights: "Lights") -> None:
        # Only the headline changes at the signal, so that polling starts at once.
        if self._step == _OPEN:
            text.headline().put(b"SLAP!")
            lights.pips(3, GREEN)
            lights.glyph(2, 71, GREEN)  # G
            lights.glyph(9, 79, GREEN)  # O
        else:
            text.headline().put(b"Wait for GO...")
            lights.box(5, 3, 6, 1, RED)
        text.line(2).put(self.names[self._opener]).put(b"'s Sasquatch")
        if self._too_early:
            text.line(3).put(self.names[(self._last or self._too_early) >> 1]).put(b": too early")
        text.line(4, 2).put(b"Put down a card, then ").put(b"hit your own key" if text.numbered else b"slap")

    def _draw_question(self, text: "Text") -> None:
        rules = self.rules
        loser = rules.loser()
        text.headline().put(b"Who takes the pile?")
        if loser == NOBODY:
            text.line(2, 2).put(b"Neither slapped, so ").put(self.names[rules.opener()]).put(b" says:")
        row = 4
        for seat in range(rules.seats()):
            if loser == NOBODY or loser == seat:
                text.line(row).key(seat).put(self.names[seat])
                row += 1

    def _draw_result(self, text: "Text") -> None:
        rules = self.rules
        taker = self.names[rules.taker()]
        if self._fresh:
            text.headline().put(taker).put(b" takes pile")
        else:
            text.headline().put(b"Last pile: ").put(taker)
        words.put_reason(rules, self.names, text.line(2, 2), self._too_early)
        top = self._first_slap_row()
        row = top - (self.page - 1) * (_FOOTER_ROW - top)
        slaps = rules.slap_count()
        silent = (1 << rules.seats()) - 1 - (0 if rules.may_slap(rules.opener()) else 1 << rules.opener())
        for index in range(slaps):
            seat = rules.slapper(index)
            silent -= 1 << seat
            if top <= row < _FOOTER_ROW:
                put_place(text.line(row), index).column(4).put(self.names[seat])
                if self._too_early >> seat & 1:
                    text.right(b"early")
                else:
                    self._put_gap(text, index)
            row += 1
        for seat in range(rules.seats()):
            if silent >> seat & 1:
                if top <= row < _FOOTER_ROW:
                    text.line(row).column(4).put(self.names[seat])
                    text.right(b"early" if self._too_early >> seat & 1 else b"no slap")
                row += 1
        if not self.turned:
            text.line(_FOOTER_ROW).put(b"Play on")

    def _put_gap(self, text: "Text", index: int) -> None:
        ticks = self.rules.gap(index) if index else self.rules.slap_time(0) or core.UNTIMED
        if ticks == 0:
            text.right(b"tie")
        elif ticks != core.UNTIMED:
            whole = ticks // _TICKS_PER_MS
            if whole < 10:
                text.column(14).put(b"+" if index else b" ").number(whole).put(b".")
                text.number(ticks // 10 % 10).number(ticks % 10)
            else:
                text.column(13).number(whole, 6, index > 0)
            text.put(b"ms")
