"""Camel Up at the Track and Referee levels: what the keys do, the pages, and what happens by itself."""

from pyramid_rules import camel_up as core
from pyramid_rules.camel_purse import FACE_DOWN
from pyramid_rules.camel_track import CAMELS, RACERS, SPACES
from pyramid_rules.camel_up import RACING, REVEALING, SETTING, make
from pyramid_rules.compat import const
from pyramid_rules.game import NOBODY

from .. import modules
from ..clock import ticks_add, ticks_diff, ticks_ms
from ..pins import BACK, CAPSTONE, LEFT, OK, RIGHT
from ..screen import GameScreen
from ..sound import CHIME, CLICK, DONE, FANFARE
from . import camel_lights, camel_pages, camel_words
from .camel_odds import Coach
from .camel_words import CARD_KEY, PARTNER_KEY, TILE_KEY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device
    from ..lights import Lights
    from ..screen import Item
    from ..text import Text

# The pages, in the order that Right turns them. The coach has up to four.
_RACE = const(0)
_MONEY = const(1)
_COACH = const(2)
_HINT = const(5)
_TRACK = const(6)
_LEG = const(7)
_PILES = const(8)

_HOP_MS = const(170)
_READING_MS = const(3500)  # to read a move and make it on the table, before a bot or a page follows
_PAGE_MS = const(6000)
_DIE_COLOURS = b"\x01\x02\x03\x04\x05\x07"


class Panel(GameScreen):
    REFUSALS = (
        b"That die is out",
        b"A camel is there",
        b"A tile is there",
        b"Next to a tile",
        b"No tile on space 1",
        b"No tile is there",
        b"No tickets left for that camel",
        b"Used twice. Pick again or hold Back",
        b"All 5 cards are laid",
        b"Partners need 6 or more players",
        b"Nobody can have two partners",
        b"Pick someone else",
        b"Start the race first",
        b"The race has started",
        b"The race is over",
        b"The race is not over",
        b"The tile must move",
    )

    def __init__(self, device: "Device") -> None:
        super().__init__(device)
        self.rules: core.Rules = self.match.rules
        self.coach = Coach(device)
        self.cursor = 1  # the space that the arrows have reached
        self.refresh()

    def refresh(self) -> None:
        self.entry = 0  # the key that began an action which needs another press
        self.hop = -1  # how many spaces the moving unit has come, while it hops
        self.repeats = self.rules.phase() == SETTING
        self._showing = False  # whether the pages of a leg's end are turning by themselves
        self._open(_RACE)
        self._wait(_READING_MS)

    def _open(self, page: int) -> None:
        self._page = page
        self.coach.hinted = False
        self._first = self._more = 0  # of a long page's items, the first shown and the first that is not

    def _wait(self, length_ms: int) -> None:
        self._due = ticks_add(ticks_ms(), length_ms)
        self._waiting = True

    def bots_turn(self) -> bool:
        rules = self.rules
        return rules.phase() == RACING and rules.seats() > 0 and self.match.bots >> rules.turn() & 1 == 1

    def menu_items(self) -> "list[Item]":
        items: list[Item] = modules.load_screen("camel_fix").menu_items(self)
        return items

    def press(self, key: int) -> None:
        phase = self.rules.phase()
        self.hop = -1
        self._showing = False
        if key == BACK:
            self.refresh()
        elif key == LEFT or key == RIGHT:
            step = 1 if key == RIGHT else -1
            if self.repeats:
                self._move_cursor(step)
            elif not self.entry:
                self._turn_page(step)
        elif self.entry:
            self._finish_entry(key)
        elif key == OK:
            self.device.open_menu()
        elif self.bots_turn():
            self._open(_RACE)
            self._waiting = False
            if key != CAPSTONE:
                self.refuse(b"It is a bot's turn")
        elif key == CAPSTONE:
            self.roll(_DIE_COLOURS)
        elif phase == SETTING and key < CAMELS:
            self.make(make(core.PLACE, key, self.cursor))
        elif phase != RACING:
            self.make(make(core.REVEAL, key, 0) if key < RACERS else core.TICKET)
        elif key != TILE_KEY and not self.rules.seats():
            self.refuse(b"At this level, bets stay on the table")
        elif key < RACERS:
            self.make(make(core.TICKET, key, 0))
        else:
            self._begin_entry(key)

    def make(self, move: int, joined: bool = False) -> None:
        if self.play(move, joined):
            self.refresh()
            self._mark_the_end()

    def _mark_the_end(self) -> None:
        rules = self.rules
        if rules.over() or rules.leg_over():
            self.device.sound.play(CHIME if rules.phase() == RACING else FANFARE)
            self._showing = rules.seats() > 0

    def _begin_entry(self, key: int) -> None:
        rules = self.rules
        seat = rules.turn()
        if key == CARD_KEY and not rules.cards_left(seat):
            self.make(make(core.CARD, FACE_DOWN, 0))  # for the rules to say why not
        elif key == PARTNER_KEY and not rules.open_partners(seat):
            self.make(make(core.PARTNER, 0 if seat else 1, 0))
        elif key == TILE_KEY and not self._stops():
            self.refuse(b"No space for a tile")
        else:
            self._open(_RACE)
            self.entry = key
            if key == TILE_KEY:
                self.repeats = True
                self.cursor = rules.space(rules.behind(NOBODY))
                self._move_cursor(1)

    def _stops(self) -> int:
        """A bit for each space that the arrows visit."""
        rules = self.rules
        if not self.entry and rules.phase() == SETTING:
            return -1
        return rules.open_spaces() | (0 if rules.seats() else rules.tile_spaces())

    def _move_cursor(self, step: int) -> None:
        stops = self._stops()
        while True:
            self.cursor = (self.cursor + step - 1) % SPACES + 1
            if stops >> self.cursor & 1:
                return

    def _finish_entry(self, key: int) -> None:
        rules = self.rules
        if self.entry == PARTNER_KEY and key < rules.seats():
            self.make(make(core.PARTNER, key, 0))
        elif self.entry == CARD_KEY and key < 2:
            self.make(make(core.CARD, FACE_DOWN, key))
        elif self.entry == TILE_KEY and key < 2:
            self.make(make(core.TILE, 1 - key, self.cursor))
        elif self.entry == TILE_KEY and key == 2 and not rules.seats():
            self.make(make(core.LIFT, 0, self.cursor))
        else:
            self.refuse(b"Press a lit key")

    def _has_page(self, page: int) -> bool:
        rules = self.rules
        if page == _RACE or page == _TRACK:
            return True
        if _COACH <= page <= _HINT:  # a hint for a bot could give its finish card away
            hidden = rules.phase() != RACING or page == _HINT and self.bots_turn()
            return page - _COACH < self.coach.pages and not hidden
        if page == _PILES and (rules.phase() == RACING or not rules.pile_size(0) + rules.pile_size(1)):
            return False
        return rules.seats() > 0 and (page != _LEG or rules.state[core.LEGS] > 0)

    def _turn_page(self, step: int) -> None:
        if self._more and step > 0:
            self._first = self._more
            self._more = 0
            return
        page = self._page if self._first and step < 0 else (self._page + step) % (_PILES + 1)
        while not self._has_page(page):
            page = (page + step) % (_PILES + 1)
        self._open(page)
        self._wait(_READING_MS)

    def landed(self) -> None:
        self.refresh()
        self.device.sound.play(DONE)
        if camel_lights.hops(self.rules):
            self.hop = 0
            self._wait(_HOP_MS)

    def tick(self, now: int) -> bool:
        if self._waiting and ticks_diff(now, self._due) >= 0:
            self._waiting = False
        if self.hop >= 0 or self._showing:
            if not self._waiting:
                if self._showing:
                    self.device.redraw()
                    self._show_on()
                else:
                    self.device.relight()
                    self._hop_on()
        elif _COACH <= self._page <= _HINT:
            return self.coach.tick(self._page - _COACH)
        elif self._page == _RACE and self.bots_turn():
            if not self.coach.bot.think():
                return True
            if not self._waiting:
                self._wait(_READING_MS)
                move = self.coach.bot.decide()
                if move == core.ROLL:
                    self.roll(_DIE_COLOURS, True)
                else:
                    self.make(move, True)
        return False

    def _hop_on(self) -> None:
        self.hop += 1
        self.device.sound.play(CLICK)
        self._wait(_HOP_MS)
        if self.hop == camel_lights.hops(self.rules):
            self.refresh()
            self._mark_the_end()

    def _show_on(self) -> None:
        """From the roll to the leg's payments, and after the race on to the piles and the final table."""
        rules = self.rules
        page = self._page
        if self._more:
            self._turn_page(1)
        elif page == _RACE and rules.leg_over():
            self._open(_LEG)
        elif rules.over() and page != _PILES and self._has_page(_PILES):
            self._open(_PILES)
        else:
            self._showing = False
            if rules.over():
                self._open(_MONEY)
            elif rules.phase() == REVEALING or self.bots_turn():
                self._open(_RACE)
        self._wait(_PAGE_MS if self._showing else _READING_MS)

    def draw(self, text: "Text", lights: "Lights") -> None:
        page = self._page
        if page == _RACE:
            camel_words.draw(self, text)
        elif page == _MONEY:
            camel_pages.draw_money(self, text)
        elif page == _TRACK:
            camel_pages.draw_track(self, text)
        elif page == _LEG:
            self._more = camel_pages.draw_leg(self, text, self._first)
        elif page == _PILES:
            self._more = camel_pages.draw_piles(self, text, self._first)
        elif page >= _COACH:
            self.coach.draw(page - _COACH, text)
        if page != _RACE:
            camel_pages.draw_footer(self, text, self._more > 0)

    def light(self, lights: "Lights") -> None:
        camel_lights.draw_keys(self, lights)
        if _COACH <= self._page <= _HINT:
            self.coach.light(self._page - _COACH, lights)
        else:
            camel_lights.draw_race(self, lights)
