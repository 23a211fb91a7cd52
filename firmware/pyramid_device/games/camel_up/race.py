"""Camel Up at the Track and Referee levels: what the keys do, the pages, and what happens by itself."""

from pyramid_rules.camel_up import bets, track
from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.rules import RACING, REVEALING, SETTING, move_of
from pyramid_rules.camel_up.track import CAMELS, RACERS, SPACES
from pyramid_rules.compat import const
from pyramid_rules.game import GAME_OVER, NOBODY

from ...drivers.clock import ticks_add, ticks_diff, ticks_ms
from ...drivers.pins import BACK, CAPSTONE, LEFT, OK, RIGHT
from ...drivers.sound import CHIME, CLICK, DONE, FANFARE
from ...ui.game_screen import GameScreen
from . import CARD_KEY, DIE_COLOURS, PARTNER_KEY, TILE_KEY, pages, words
from .coach import Coach
from .lights import draw_keys, draw_race, hops

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...device import Device
    from ...drivers.lights import Lights
    from ...drivers.text import Text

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


class Home(GameScreen):
    COLOURS = DIE_COLOURS
    gives_way = True
    REFUSALS = {
        track.DIE_IS_OUT: b"That die is out",
        track.CAMEL_THERE: b"A camel is there",
        track.TILE_THERE: b"A tile is there",
        track.BESIDE_TILE: b"Next to a tile",
        track.NOT_A_TILE_SPACE: b"No tile on space 1",
        track.NO_TILE: b"No tile is there",
        bets.NO_TICKET: b"No tickets left for that camel",
        bets.CARD_USED: b"Used twice. Pick again or hold Back",
        bets.NO_CARDS: b"All 5 cards are laid",
        bets.TOO_FEW_TO_PARTNER: b"Partners need 6 or more players",
        bets.HAS_PARTNER: b"Nobody can have two partners",
        bets.OWN_PARTNER: b"Pick someone else",
        core.NOT_STARTED: b"Start the race first",
        core.STARTED: b"The race has started",
        core.RACE_OVER: b"The race is over",
        core.RACE_NOT_OVER: b"The race is not over",
        core.SAME_SPACE: b"The tile must move",
    }

    def __init__(self, device: "Device") -> None:
        super().__init__(device)
        self.rules: core.Rules = self.match.rules
        self._coach = Coach(device)
        self._cursor = 1  # the space that the arrows have reached
        self.refresh()

    def refresh(self) -> None:
        self._entry = 0  # the key that began an action which needs another press
        self._hop = -1  # how many spaces the moving unit has come, while it hops
        self._turning_pages = False  # whether the pages of a leg's end are turning by themselves
        self._open(_RACE)
        self._wait(_READING_MS)

    def _open(self, page: int) -> None:
        self._page = page
        self._coach.hinted = False
        self._first = self._more = 0  # of a long page's items, the first shown and the first that is not

    def _wait(self, length_ms: int) -> None:
        self._due = ticks_add(ticks_ms(), length_ms)
        self._waiting = True

    def _bots_turn(self) -> bool:
        rules = self.rules
        return rules.phase() == RACING and rules.seats() > 0 and self.match.bots >> rules.turn() & 1 == 1

    def _bot_is_near(self) -> bool:
        """Whether a bot made the last move, or makes the next."""
        return self.match.bots >> self.rules.last_mover() & 1 == 1 or self._bots_turn()

    def _cursor_shows(self) -> bool:
        return self._entry == TILE_KEY or self.rules.phase() == SETTING

    def repeats(self) -> bool:
        return self._cursor_shows()

    def cancels(self) -> bool:
        return self._entry != 0

    def _card_is_covered(self) -> bool:
        """Whether a page hides the question of the next finish card's colour."""
        return self._page != _RACE and self.rules.phase() == REVEALING

    def press(self, key: int) -> None:
        phase = self.rules.phase()
        if self._hop >= 0:
            self._end_hops()
        if key == BACK:
            self.refresh()
        elif key == LEFT or key == RIGHT:
            step = 1 if key == RIGHT else -1
            self._turning_pages = False
            if self._cursor_shows():
                self._move_cursor(step)
            elif not self._entry:
                self._turn_page(step)
        elif self._entry:
            self._finish_entry(key)
        elif key == OK:
            self.device.switcher.open_menu()
        elif key == CAPSTONE and self._turning_pages and self._page == _RACE and self._bot_is_near():
            self._waiting = False  # it was meant to hurry a bot, so it brings on the payments
        elif self._bots_turn():
            self._press_at_bot(key)
        elif self._card_is_covered():
            self.refresh()
            self.refuse(b"First see whose card it is")
        elif key == CAPSTONE:
            self.roll()
        elif phase == SETTING and key < CAMELS:
            self.play(move_of(core.PLACE, key, self._cursor))
        elif phase == SETTING:
            self.report(core.NOT_STARTED)
        elif phase == REVEALING and key < RACERS:
            self.play(move_of(core.REVEAL, key, 0))
        elif phase != RACING:
            self.report(core.RACE_OVER if phase == REVEALING else GAME_OVER)
        elif key != TILE_KEY and not self.rules.seats():
            self.refuse(b"At this level, bets stay on the table")
        elif key < RACERS:
            self.play(move_of(core.TICKET, key, 0))
        else:
            self._begin_entry(key)

    def _press_at_bot(self, key: int) -> None:
        if key != CAPSTONE:
            self.refuse(b"It is a bot's turn")
        if not self._turning_pages:  # payments stay to be read
            self._open(_RACE)
            self._wait(0 if key == CAPSTONE else _READING_MS)  # so that an action's second key is refused too

    def play(self, move: int, joined: bool = False) -> bool:
        played = super().play(move, joined)
        if played:
            self.refresh()
            self._announce_any_end()
        return played

    def _announce_any_end(self) -> None:
        rules = self.rules
        if rules.over() or rules.leg_over():
            self.device.sound.play(CHIME if rules.phase() == RACING else FANFARE)
            self._turning_pages = rules.seats() > 0

    def _begin_entry(self, key: int) -> None:
        rules = self.rules
        seat = rules.turn()
        if key == CARD_KEY and not rules.cards_left(seat):
            self.report(bets.NO_CARDS)
        elif key == PARTNER_KEY and not rules.open_partners(seat):
            self.report(rules.partner_refusal(seat, 0 if seat else 1))
        elif key == TILE_KEY and not self._cursor_stops():
            self.refuse(b"No space for a tile")
        else:
            self.refresh()
            self._entry = key
            if key == TILE_KEY:
                self._cursor = rules.space(rules.behind(NOBODY))
                self._move_cursor(1)

    def _cursor_stops(self) -> int:
        """A bit for each space that the arrows visit."""
        rules = self.rules
        if not self._entry and rules.phase() == SETTING:
            return -1
        return rules.open_spaces() | (0 if rules.seats() else rules.tile_spaces())

    def _move_cursor(self, step: int) -> None:
        stops = self._cursor_stops()
        while True:
            self._cursor = (self._cursor + step - 1) % SPACES + 1
            if stops >> self._cursor & 1:
                return

    def _finish_entry(self, key: int) -> None:
        rules = self.rules
        if self._entry == PARTNER_KEY and key < rules.seats():
            self.play(move_of(core.PARTNER, key, 0))
        elif self._entry == CARD_KEY and key < 2:
            self.play(move_of(core.CARD, bets.FACE_DOWN, key))
        elif self._entry == TILE_KEY and key < 2:
            self.play(move_of(core.TILE, 1 - key, self._cursor))
        elif self._entry == TILE_KEY and key == 2 and not rules.seats():
            self.play(move_of(core.LIFT, 0, self._cursor))
        else:
            self.refuse(b"Press a lit key")

    def _has_page(self, page: int) -> bool:
        rules = self.rules
        if page == _RACE or page == _TRACK:
            return True
        if _COACH <= page <= _HINT:  # a hint for a bot could give its finish card away
            hidden = rules.phase() != RACING or page == _HINT and self._bots_turn()
            return page - _COACH < self._coach.pages and not hidden
        if page == _PILES and (rules.phase() == RACING or not rules.pile_size(0) + rules.pile_size(1)):
            return False
        return rules.seats() > 0 and (page != _LEG or rules.legs_ended() > 0)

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
        if hops(self.rules):
            self._hop = 0
            self._wait(_HOP_MS)

    def tick(self, now: int) -> bool:
        if self._waiting and ticks_diff(now, self._due) >= 0:
            self._waiting = False
        if self._hop >= 0 or self._turning_pages:
            if not self._waiting:
                if self._turning_pages:
                    self.device.panel.redraw()
                    self._turn_by_itself()
                else:
                    self.device.panel.relight()
                    self._hop_on()
        elif _COACH <= self._page <= _HINT:
            return self._coach.tick(self._page - _COACH)
        elif self._page == _RACE and self._bots_turn():
            if not self._coach.bot.think():
                return True
            if not self._waiting:
                self._wait(_READING_MS)
                move = self._coach.bot.decide()
                if move == core.ROLL:
                    self.roll(True)
                else:
                    self.play(move, True)
        return False

    def _hop_on(self) -> None:
        self._hop += 1
        self.device.sound.play(CLICK)
        self._wait(_HOP_MS)
        if self._hop == hops(self.rules):
            self._end_hops()

    def _end_hops(self) -> None:
        self.refresh()
        self._announce_any_end()

    def _turn_by_itself(self) -> None:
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
            self._turning_pages = False
            if rules.over():
                self._open(_MONEY)
            elif rules.phase() == REVEALING or self._bots_turn():
                self._open(_RACE)
        self._wait(_PAGE_MS if self._turning_pages else _READING_MS)

    def draw(self, text: "Text", lights: "Lights") -> None:
        rules = self.rules
        names = self.names
        page = self._page
        if page == _RACE:
            if self._entry:
                words.ask_entry(rules, names, text, self._entry, self._cursor)
            elif rules.phase() == SETTING:
                words.ask_start(rules, text, self._cursor)
            else:
                words.draw_race(rules, names, text, self._bots_turn())
            return
        if page == _MONEY:
            pages.draw_money(rules, names, text)
        elif page == _TRACK:
            pages.draw_track(rules, text)
        elif page == _LEG:
            self._more = pages.draw_leg(rules, names, text, self._first)
        elif page == _PILES:
            self._more = pages.draw_piles(rules, names, text, self._first)
        else:
            self._coach.draw(page - _COACH, text)
        pages.draw_footer(rules, names, text, self._more > 0)

    def light(self, lights: "Lights") -> None:
        if not (self._bots_turn() or self._card_is_covered()):
            draw_keys(self.rules, lights, self._entry, self._cursor)
        if _COACH <= self._page <= _HINT:
            self._coach.light(self._page - _COACH, lights)
        else:
            draw_race(self.rules, lights, self._cursor if self._cursor_shows() else 0, self._hop)
