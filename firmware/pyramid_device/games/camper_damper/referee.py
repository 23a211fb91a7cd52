"""Camper Damper at the Referee level: the keys, and the words that go with the lights."""

from pyramid_rules.camper_damper import rules as core
from pyramid_rules.camper_damper.rules import BUY, DAMPER, KINDS, PASS, PLACE, move_of
from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK, NOBODY

from ...ui.keys import BACK, CAPSTONE, LEFT, OK, RIGHT
from ...ui.lights import DIM, RED, SEAT_COLOURS, WHITE
from ...ui.paged_screen import PagedScreen
from .dice import KIND_COLOURS, KIND_NAMES, draw_pips, draw_stacks, put_dice
from .lights import STORE_COLOUR, draw_collections

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...device import Device
    from ...ui.lights import Lights
    from ...ui.text import Text

_BUY_KEY = const(3)
_DAMPER_KEY = const(4)
_PASS_KEY = const(7)
_NO_KIND = const(-1)
_DEEDS = const((b" placed ", b" took ", b" bought ", b" passed"))  # by verb, from PLACE


class Home(PagedScreen):
    COLOURS = KIND_COLOURS
    REFUSALS = {
        core.NO_DICE_YET: b"First roll the dice with the capstone",
        core.ALREADY_ROLLED: b"The dice are rolled once a game",
        core.NO_ROOM: b"No room for more of that kind",
        core.NO_CARDS_LEFT: b"All 11 of that kind are already placed",
        core.OWN_COLLECTION: b"Take it from another player",
        core.NOTHING_TO_TAKE: b"They have no card of that kind",
        core.STORE_CARD_IS_SAFE: b"A Damper cannot take a Store card",
        core.NO_DAMPERS_LEFT: b"All 4 Dampers of that kind are used",
        core.SOLD: b"That Store card is already sold",
    }

    def __init__(self, device: "Device") -> None:
        super().__init__(device)
        self.rules: core.Rules = self.match.rules
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        self._verb = PLACE  # what the next choice of a kind does
        self._kind = _NO_KIND  # a Damper's, while it waits for the player robbed

    def cancels(self) -> bool:
        return self.turned or self._verb != PLACE

    def is_fix(self, move: int) -> bool:
        return move & KIND_MASK > core.FIX_DICE  # which also stands for real dice

    def announce(self, move: int) -> None:
        self.say_turn()

    def tell(self, move: int, note: int, text: "Text", before: bool) -> None:
        verb, kind = move & KIND_MASK, core.kind_of(move)
        if verb == core.ROLL or verb == core.FIX_DICE:
            put_dice(self.rules, move, text.put(b"Rolled " if verb == core.ROLL else b"Dice set to "))
        elif verb <= PASS:
            text.put(self.names[note]).put(_DEEDS[verb - PLACE])
            if verb == DAMPER:
                text.put(self.names[core.seat_of(move)]).put(b"'s ")
            if verb != PASS:
                text.put(KIND_NAMES[kind])
        elif verb == core.FIX_CARDS or verb == core.FIX_DAMPERS:
            self._tell_count(move, text, before)
        else:
            if verb == core.FIX_TURN:
                text.put(b"the turn")
            else:
                text.put(b"Store ").put(KIND_NAMES[kind])
            if before:
                old = note if verb == core.FIX_TURN else self.rules.owner(kind)
                text.put(b" from ").put(b"unsold" if old == NOBODY else self.names[old])
            text.put(b" to ").put(b"unsold" if verb == core.FIX_UNSOLD else self.names[core.seat_of(move)])

    def _tell_count(self, move: int, text: "Text", before: bool) -> None:
        kind, seat = core.kind_of(move), core.seat_of(move)
        if move & KIND_MASK == core.FIX_CARDS:
            text.put(self.names[seat]).put(b"'s ").put(KIND_NAMES[kind])
            old = self.rules.cards(seat, kind)
        else:
            text.put(KIND_NAMES[kind]).put(b" Dampers used")
            old = self.rules.dampers_played(kind)
        if before:
            text.put(b" from ").number(old)
        text.put(b" to ").number(core.count_of(move))

    def press(self, key: int) -> None:
        if key == BACK:
            self.refresh()
        elif self._kind != _NO_KIND:
            if key < self.rules.seats():
                self.play(move_of(DAMPER, self._kind, key))
            else:
                self.refuse(b"Press that player's number, or Back")
        elif self._verb != PLACE and key >= KINDS:
            self.refuse(b"Press 1 to 3, or Back")
        elif key == OK:
            self.device.switcher.open_menu()
        elif key == CAPSTONE:
            self.roll()
        elif key == LEFT or key == RIGHT:
            self.turn_page(key)
        elif refusal := self.rules.check(PASS):  # before the dice and after the win, no play is possible
            self.report(refusal)
        elif key < KINDS:
            self._choose_kind(key)
        elif key == _BUY_KEY or key == _DAMPER_KEY:
            self.refresh()
            self._verb = BUY if key == _BUY_KEY else DAMPER
        elif key == _PASS_KEY:
            self.play(PASS)
        else:
            self.refuse(b"Use keys 1 to 5, or 8")

    def _choose_kind(self, kind: int) -> None:
        rules = self.rules
        move = move_of(self._verb, kind, (rules.turn() + 1) % rules.seats() if self._verb == DAMPER else 0)
        refusal = rules.check(move)
        if self._verb == DAMPER and refusal != core.NO_ROOM and refusal != core.NO_DAMPERS_LEFT:
            self._kind = kind  # any other refusal depends on who is robbed
        else:
            self.refresh()  # even if it is refused, since the same keys place a card
            self.play(move)

    def tick(self, now: int) -> bool:
        if self.rules.rolled() and not self.rules.over():
            self.turn_pips(now)
        return False

    def light(self, lights: "Lights") -> None:
        rules = self.rules
        if not rules.rolled():
            draw_stacks(rules, lights)
            return
        draw_collections(rules, lights, self._kind)
        if not rules.over():
            draw_pips(rules, lights, self.pips_turned)

    def put_title(self, text: "Text") -> None:
        text.put(b"Food, Shelter, Fun")

    def put_standing(self, text: "Text", seat: int) -> None:
        for kind in range(KINDS):
            text.column(10 + 4 * kind).number(self.rules.held(seat, kind)).char(47).number(
                self.rules.need(kind)
            )

    def draw(self, text: "Text", lights: "Lights") -> None:
        rules = self.rules
        if self._kind != _NO_KIND:
            self._draw_robbery(text, lights)
        elif self.page:
            self.draw_page(text)
            if rules.rolled() and not rules.over():
                self._label_keys(lights)
        elif rules.rolled():
            self._draw_turn(text, lights)
        else:
            text.headline().put(b"Camper Damper")
            text.line(2, 3).put(b"Deal 6 cards each. Press the capstone to see what all need.")
            text.line(7).put(b"OK: menu, real dice")

    def _label_keys(self, lights: "Lights") -> None:
        if self._verb == PLACE:
            lights.label(_BUY_KEY, STORE_COLOUR)
            lights.label(_DAMPER_KEY, RED)
            lights.label(_PASS_KEY, WHITE)
        if self.page:
            for kind in range(KINDS):
                lights.label(kind, KIND_COLOURS[kind] | DIM)

    def _draw_turn(self, text: "Text", lights: "Lights") -> None:
        rules = self.rules
        verb, turn = self._verb, rules.turn()
        self._label_keys(lights)
        for kind in range(KINDS):
            held, need = rules.held(turn, kind), rules.need(kind)
            sold = verb == BUY and rules.owner(kind) != NOBODY
            spent = verb == DAMPER and rules.dampers_played(kind) == core.DAMPERS_OF_A_KIND
            text.line(2 + kind).number(kind + 1).put(b":add " if verb == PLACE else b":").put(
                KIND_NAMES[kind]
            )
            if sold or spent or held == need:
                text.right(b"sold" if sold else b"all used" if spent else b"full")
                lights.label(kind, KIND_COLOURS[kind] | DIM)
            else:
                text.column(15).number(held).put(b" of ").number(need)
                lights.label(kind, KIND_COLOURS[kind])
        if verb == PLACE:
            text.headline().put(self.names[turn]).put(b"'s turn")
            text.line(5).put(b"4:buy 5:Damper 8:pass")
            self.tell_made(self.match.count - 1, text.line(6, 2))
            if text.next_row() == 7:
                text.line(7).put(b"< > more     OK: menu")
        else:
            text.headline().put(b"Buy which?" if verb == BUY else b"Which Damper?")
            text.line(5).put(self.names[turn]).put(b" pays 2 Money" if verb == BUY else b" takes a card")
            text.line(7).put(b"Back: cancel")

    def _draw_robbery(self, text: "Text", lights: "Lights") -> None:
        rules = self.rules
        text.headline().put(b"Take whose ").put(KIND_NAMES[self._kind]).put(b"?")
        row = 2
        for seat in range(rules.seats()):
            if seat != rules.turn():
                cards = rules.cards(seat, self._kind)
                lights.label(seat, SEAT_COLOURS[seat] | (0 if cards else DIM))
                text.line(row).number(seat + 1).put(b":").put(self.names[seat])
                if cards:
                    text.column(16).put(b"has ").number(cards)
                else:
                    text.right(b"Store card" if rules.owner(self._kind) == seat else b"has none")
                row += 1
        text.line(7).put(b"Back: cancel")
