"""Camel Up at the Track and Referee levels: what the keys do, the pages, and what happens by itself."""

from pyramid_rules.camel_up import bets, track
from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.rules import RACING, REVEALING, SETTING, move_of, move_who
from pyramid_rules.camel_up.track import CAMELS, FIRST, GREY, RACERS, SPACES
from pyramid_rules.compat import const, once
from pyramid_rules.game import GAME_OVER, NOBODY

from ...drivers.clock import ticks_add, ticks_diff, ticks_ms
from ...drivers.sound import CHIME, CLICK, DONE, FANFARE
from ...ui.banner import FIREWORKS
from ...ui.game_screen import GameScreen
from ...ui.keys import BACK, CAPSTONE, LEFT, OK, RIGHT
from ...ui.lights import SAND
from . import CARD_KEY, DIE_COLOURS, NAMES, PARTNER_KEY, REAL_DIE, TILE_KEY, pages, words
from .coach import Coach
from .history import AFRESH, History
from .keys import offer_entry, offer_real_dice, offer_turn
from .lights import draw_race, hops
from .telling import UNKNOWN, old_value, tell_dice, tell_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...device import Device
    from ...ui.legend import Legend
    from ...ui.lights import Lights
    from ...ui.text import Text

# The pages, in the order that Right turns them. The coach has up to four.
_RACE = const(0)
_MONEY = const(1)
_TICKETS = const(2)
_COACH = const(3)
_HINT = const(6)
_DICE = const(7)
_TRACK = const(8)
_LEG = const(9)
_HISTORY = const(10)
_HOLDINGS = const(11)
_PILES = const(12)
_DIE = const(13)  # asks for a real die's colour. Only Left leads there, since the row keys change their job

_HOP_MS = const(170)
_READING_MS = const(3500)  # to read a move and make it on the table, before a bot or a page follows
_PAGE_MS = const(6000)
_GLANCE_MS = const(2000)  # for which payments stay, however hard a bot is hurried
_HURRY_MS = const(700)  # the capstone this soon after a bot's move was meant to hurry it
_SAID = const(-1)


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
        bets.CARD_USED: b"Used twice. Pick again, or undo",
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

    @once
    def __init__(self, device: "Device") -> None:
        super().__init__(device)
        self.rules: core.Rules = self.match.rules
        self._coach = Coach(device)
        self._history = History(self.match)
        self._old = UNKNOWN  # the last move's `old_value`
        self._undone = 0  # how many moves an undo has taken back, until it is told
        self._hurried_at = ticks_add(ticks_ms(), -_HURRY_MS)
        self._cursor = 1  # the space that the arrows have reached
        self.refresh()

    def refresh(self) -> None:
        self._entry = 0  # the key that began an action which needs another press
        self._hop = -1  # how many spaces the moving unit has come, while it hops
        self._turning_pages = False  # whether the pages of a leg's end are turning by themselves
        self._saying = _SAID  # the seat whose gain the matrix is given next
        self._open(_RACE)
        self._wait(_READING_MS)

    def _open(self, page: int) -> None:
        self._page = self._left_from = page
        self._coach.hinted = self.turned = False
        self._first = self._more = 0  # of a long page's items, the first shown and the first that is not

    def _wait(self, length_ms: int) -> None:
        self._due = ticks_add(ticks_ms(), length_ms)
        self._waiting = True

    def _bots_turn(self) -> bool:
        rules = self.rules
        return rules.phase() == RACING and rules.seats() > 0 and self.match.bots >> rules.turn() & 1 == 1

    def _bot_is_near(self) -> bool:
        """Whether a bot made the last move, or makes the next."""
        rules = self.rules
        return rules.seats() > 0 and self.match.bots >> rules.last_mover() & 1 == 1 or self._bots_turn()

    def _cursor_shows(self) -> bool:
        return self._entry == TILE_KEY or self.rules.phase() == SETTING

    def repeats(self) -> bool:
        return self._cursor_shows()

    def cancels(self) -> bool:
        return self.turned or self._entry != 0

    def _card_is_covered(self) -> bool:
        """Whether the last roll or a page hides the question of the next finish card's colour."""
        return (
            self._page != _RACE or self._turning_pages or self._hop >= 0
        ) and self.rules.phase() == REVEALING

    def press(self, key: int) -> None:
        phase = self.rules.phase()
        if self._hop >= 0:
            self._announce()
            self.banner.hush()
        if key == BACK:
            self.refresh()
        elif key == LEFT or key == RIGHT:
            step = 1 if key == RIGHT else -1
            self._turning_pages = False
            if self._cursor_shows():
                self._move_cursor(step)
            elif not self._entry:
                self._turn_page(step)
                self.turned = self._page != _RACE
        elif self._entry:
            self._finish_entry(key)
        elif key == OK:
            self.device.switcher.open_menu()
        elif key == CAPSTONE and self._turning_pages and self._page == _RACE and self._bot_is_near():
            self._announce()  # it was meant to hurry a bot, so it brings on the payments
            self._turn_by_itself()
            self._hurried_at = ticks_ms()
        elif self._bots_turn():
            self._press_at_bot(key)
        elif key == CAPSTONE and 0 <= ticks_diff(ticks_ms(), self._hurried_at) < _HURRY_MS:
            self._hurried_at = ticks_ms()  # so that no run of taps gets through
            self.refuse(b"The bot has moved")
        elif self._card_is_covered():
            self.refresh()
            self.refuse(b"First see whose card it is")
        elif key == CAPSTONE:
            self.roll()
        elif self._page == _DIE:
            self._pick_die(key)
        elif phase == SETTING and key < CAMELS:
            self.play(move_of(core.PLACE, key, self._cursor))
        elif phase == SETTING:
            self.report(core.NOT_STARTED)
        elif phase == REVEALING and key < RACERS:
            self.play(move_of(core.REVEAL, key, 0))
        elif phase != RACING:
            self.report(core.RACE_OVER if phase == REVEALING else GAME_OVER)
        elif key != TILE_KEY and not self.rules.seats():
            self.refuse(b"Bets stay on the table. For a real die, pick that first")
        elif key < RACERS:
            self.play(move_of(core.TICKET, key, 0))
        else:
            self._begin_entry(key)

    def _press_at_bot(self, key: int) -> None:
        hurried = key == CAPSTONE
        if not hurried:
            self.refuse(b"It is a bot's turn")
        if not self._turning_pages or hurried and ticks_diff(self._due, ticks_ms()) < _PAGE_MS - _GLANCE_MS:
            self.refresh()
            self._wait(0 if hurried else _READING_MS)  # so that an action's second key is refused too

    def _pick_die(self, key: int) -> None:
        if key >= CAMELS:
            self.refuse(b"Not one of the choices")
        elif self.rules.dice_out() >> min(key, GREY) & 1:
            self.report(track.DIE_IS_OUT)
        else:
            self.refresh()
            self._entry = REAL_DIE + key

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
        elif self._entry >= REAL_DIE and key < 3:
            self.play(move_of(core.REAL_ROLL, self._entry - REAL_DIE, key + 1))
        else:
            self.refuse(b"Not one of the choices")

    def _has_page(self, page: int) -> bool:
        rules = self.rules
        phase = rules.phase()
        if page == _RACE or page == _TRACK or page == _HISTORY:
            return True
        if _COACH <= page <= _HINT:  # a hint for a bot could give its finish card away
            hidden = phase != RACING or page == _HINT and self._bots_turn()
            return page - _COACH < self._coach.pages and not hidden
        if page == _DICE or page == _DIE:
            return phase == RACING and (page == _DICE or not self._bots_turn())
        if not rules.seats():
            return False
        if page == _LEG:
            return rules.legs_ended() > 0
        if page == _PILES:
            return phase != RACING and rules.pile_size(0) + rules.pile_size(1) > 0
        return phase == RACING or page == _MONEY and phase == REVEALING  # at the end it is the race page

    def _turn_page(self, step: int) -> None:
        if self._more and step > 0:
            self._first = self._more
            self._more = 0
            return
        count = _DIE + 1 if step < 0 else _DIE
        page = min(self._page + 1, count) if step > 0 else self._page if self._first else self._left_from - 1
        page %= count
        while not self._has_page(page):
            page = (page + step) % count
        self._open(page)
        self._wait(_READING_MS)

    def play(self, move: int, joined: bool = False) -> bool:
        old = old_value(self.rules, move)
        played = super().play(move, joined)
        if played:
            self._old = old
            self.landed()  # a real die hops with no tumble, and other moves are announced at once
        return played

    def landed(self) -> None:
        self.device.sound.play(DONE)
        if self._bot_is_near():
            self._hurried_at = ticks_ms()
        if hops(self.rules):
            self.refresh()
            self._hop = 0
            self._wait(_HOP_MS)
        else:
            self._announce()

    def _announce(self) -> None:
        """Say what the last move has led to, now that the camels stand still."""
        self.refresh()
        rules = self.rules
        banner = self.banner
        racing = rules.phase() == RACING
        if not (rules.over() or rules.leg_over()):
            if racing:
                self.say_turn()
            return
        self.device.sound.play(CHIME if racing else FANFARE)
        banner.say(SAND).put(b"LEG END" if racing else b"RACE END")
        leader = rules.ranked(FIRST)
        if rules.seats():
            self._saying = 0
            self._turning_pages = rules.leg_over()
            if not self._turning_pages:
                self.device.panel.notice(b"Last card: ").put(NAMES[move_who(rules.last_move())])
        elif racing:
            banner.say(leader + 1).put(NAMES[leader]).put(b" LEADS")
        else:
            banner.say(leader + 1).put(NAMES[leader]).put(b" WINS ").char(FIREWORKS)

    def _say_on(self) -> None:
        """One seat's gain, or after them all what comes next. All at once would hold up a press."""
        rules = self.rules
        seat = self._saying
        self._saying = _SAID
        if not self.banner.busy:  # a press has ended it
            return
        if seat == rules.seats():
            self.say_turn()
            self.say_winners()
            return
        gain = rules.gain(seat, bets.BY_LEG) if rules.leg_over() else 0
        self.say_gain(seat, gain + rules.card_gains(seat) if rules.over() else gain)
        self._saying = seat + 1

    def undone(self, move: int) -> None:
        self._history.count = AFRESH
        self._old = UNKNOWN
        self._undone += 1

    def tell_undone(self, move: int, text: "Text") -> None:
        tell_move(text, self.names, move, self.rules.turn(), old_value(self.rules, move))
        if self._undone > 1 and text.next_row() < 3:  # or else the notice could run out of rows
            text.put(b" and later moves")
        self._undone = 0

    def tick(self, now: int) -> bool:
        page = self._page
        if self._waiting and ticks_diff(now, self._due) >= 0:
            self._waiting = False
        if self._saying != _SAID:
            self._say_on()
        elif self._hop >= 0:
            if not self._waiting:
                self._hop_on()
        elif self._turning_pages:
            if not (self._waiting or page == _LEG and self.banner.busy and not self.rules.over()):
                self._turn_by_itself()
        elif _COACH <= page <= _HINT:
            return self._coach.tick(page - _COACH)
        elif _LEG <= page <= _HISTORY and self._history.count < self.match.count:
            self._history.follow()
            if self._history.count == self.match.count:
                self.device.panel.redraw()
            return True
        elif page == _RACE and self._bots_turn():
            if not self._coach.bot.think():
                return True
            if not (self._waiting or self.banner.busy):
                self._wait(_READING_MS)
                move = self._coach.bot.decide()
                if move == core.ROLL:
                    self.roll(True)
                else:
                    self.play(move, True)
        return False

    def _hop_on(self) -> None:
        self._hop += 1
        self.device.panel.relight()
        self.device.sound.play(CLICK)
        self._wait(_HOP_MS)
        if self._hop == hops(self.rules):
            self._announce()

    def _turn_by_itself(self) -> None:
        """From the roll to the leg's payments, and after the race on to the piles and the final table."""
        rules = self.rules
        page = self._page
        if page == _RACE:
            self._open(_LEG)
            self._left_from = _RACE  # nobody asked for this page, so a real die is still one press away
        elif page == _PILES and self._more:
            self._turn_page(1)
        elif page == _LEG and rules.over() and self._has_page(_PILES):
            self._open(_PILES)
        else:
            self._turning_pages = False
            if rules.phase() != RACING or self._bots_turn():
                self._open(_RACE)
        self._wait(_PAGE_MS if self._turning_pages else _READING_MS)
        self.device.panel.redraw()

    def draw(self, text: "Text", lights: "Lights") -> None:
        rules = self.rules
        names = self.names
        page = self._page
        if page == _DIE:
            words.ask_die(text)
        elif page != _RACE:
            self._draw_page(text, page)
        elif self._entry:
            words.ask_entry(rules, names, text, self._entry, self._cursor)
        elif rules.phase() == SETTING:
            words.ask_start(rules, names, text, self._old, self._cursor, self.device.board.CAPSTONE)
        elif self._hop >= 0 or self._turning_pages or not rules.seats():
            words.draw_race(rules, names, text, self._old, self._bots_turn(), False)
        elif rules.phase() == RACING:
            words.draw_race(rules, names, text, self._old, self._bots_turn(), rules.leg_over())
        elif rules.over():
            self._draw_page(text, _MONEY)
        else:
            words.ask_colour(rules, names, text, self._old)

    def _draw_page(self, text: "Text", page: int) -> None:
        rules = self.rules
        names = self.names
        first = self._first
        more = 0
        if _COACH <= page <= _HINT:
            self._coach.draw(page - _COACH, text)
        elif page == _MONEY:
            more = pages.draw_money(rules, names, text, first)
        elif page == _TICKETS:
            pages.draw_tickets(rules, text)
        elif page == _DICE:
            text.headline().put(b"Dice")
            tell_dice(text, self.match, 2)
        elif page == _TRACK:
            pages.draw_track(rules, text)
        elif page == _LEG:
            more = (first + 1) % (rules.seats() + 1)
            if first:
                pages.draw_reasons(rules, names, text, first - 1, self._history.tips(first - 1))
            else:
                pages.draw_payments(rules, names, text)
        elif page == _HISTORY:
            more = self._history.draw(text, first)
        elif page == _HOLDINGS:
            more = pages.draw_holdings(rules, names, text, first)
        else:
            more = pages.draw_piles(rules, names, text, first)
        self._more = more
        seat = rules.turn()
        if text.next_row() < 8 and seat >= 0:
            if self._bot_waits():
                text.line(7).put(b"Bot waits")
            else:
                text.line(7).put(b"next ").put(names[seat])

    def _bot_waits(self) -> bool:
        return self._page != _RACE and self._bots_turn() and not self._turning_pages

    def offer(self, legend: "Legend") -> None:
        rules = self.rules
        page = self._page
        if self._entry:
            offer_entry(rules, self.names, legend, self._entry, self._cursor)
            legend.offer(BACK, b"cancel")
            return
        if page == _DIE:
            offer_real_dice(rules, legend)
        elif self._bot_waits():
            legend.offer(BACK, b"go on")
        if page != _RACE or rules.over() and rules.seats() and not self._turning_pages:
            if self._more:
                legend.offer(RIGHT, b"why?" if page == _LEG and not self._first else b"more")
            else:
                legend.arrows(b"pages")
        if page == _DIE:
            legend.offer(BACK, b"to race")
            legend.enough()
            legend.offer(CAPSTONE, b"roll")
            legend.offer(OK, b"menu")
            return
        if not (self._bots_turn() or self._card_is_covered()):
            offer_turn(rules, legend)
        elif page == _RACE and self._bots_turn():
            legend.offer(CAPSTONE, b"hurry it")
        if self._cursor_shows():
            legend.arrows(b"space")
        elif page == _RACE and self._has_page(_DIE):
            legend.offer(LEFT, b"real dice")
        if self.turned and not self._bot_waits():
            legend.offer(BACK, b"to race")
        legend.offer(OK, b"menu")
        if not legend.offered >> RIGHT & 1:
            legend.offer(RIGHT, b"pages")
        elif page != _RACE and self._more:
            legend.enough()
            legend.offer(LEFT, b"pages")

    def light(self, lights: "Lights") -> None:
        rules = self.rules
        page = self._page
        if _COACH <= page <= _HINT:
            self._coach.light(page - _COACH, lights)
        else:
            draw_race(rules, lights, self._cursor if self._cursor_shows() else 0, self._hop)
