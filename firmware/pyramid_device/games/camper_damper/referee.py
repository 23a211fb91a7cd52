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
    from ...ui.legend import Legend
    from ...ui.lights import Lights
    from ...ui.text import Text

_BUY_KEY = const(3)
_DAMPER_KEY = const(4)
_PASS_KEY = const(7)
_NO_KIND = const(-1)
_ADDING = const((b"add Food", b"add Shelter", b"add Fun"))
_DEEDS = const((b" placed ", b" took ", b" bought ", b" passed"))  # by verb, from PLACE


class Home(PagedScreen):
    COLOURS = KIND_COLOURS
    REFUSALS = {
        core.NO_DICE_YET: b"First roll the dice",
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
                self.refuse(b"First pick a player, or cancel")
        elif self._verb != PLACE and key >= KINDS:
            self.refuse(b"First pick a kind, or cancel")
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
            self.refuse(b"That does nothing here")

    def _may_choose(self, kind: int) -> bool:
        rules = self.rules
        if self._verb != DAMPER:
            return not rules.check(move_of(self._verb, kind))
        refusal = rules.check(move_of(DAMPER, kind, (rules.turn() + 1) % rules.seats()))
        return refusal != core.NO_ROOM and refusal != core.NO_DAMPERS_LEFT  # others depend on who is robbed

    def _choose_kind(self, kind: int) -> None:
        rules, verb = self.rules, self._verb
        if verb == DAMPER and self._may_choose(kind):
            self._kind = kind
        else:
            self.refresh()  # even if it is refused, since the same keys place a card
            self.play(move_of(verb, kind, (rules.turn() + 1) % rules.seats() if verb == DAMPER else 0))

    def offer(self, legend: "Legend") -> None:
        rules = self.rules
        playing = rules.rolled() and not rules.over()
        if self.page:
            self.offer_pages(legend)
        if self._kind != _NO_KIND:
            for seat in range(rules.seats()):
                if seat != rules.turn():
                    legend.tint(seat, SEAT_COLOURS[seat] | DIM)
                    if rules.cards(seat, self._kind):
                        legend.offer(seat, self.names[seat], SEAT_COLOURS[seat])
        elif playing:
            for kind in range(KINDS):
                legend.tint(kind, KIND_COLOURS[kind] | DIM)
                if self._may_choose(kind):
                    label = _ADDING[kind] if self._verb == PLACE else KIND_NAMES[kind]
                    legend.offer(kind, label, KIND_COLOURS[kind] | (DIM if self.page else 0))
        elif not rules.rolled():
            legend.offer(CAPSTONE, b"roll")
        if self._verb != PLACE:
            legend.offer(BACK, b"cancel")
        elif playing:
            legend.offer(_BUY_KEY, b"buy", STORE_COLOUR)
            legend.offer(_DAMPER_KEY, b"Damper", RED)
            legend.offer(_PASS_KEY, b"pass", WHITE)
        if self._verb == PLACE and not self.page:
            self.offer_pages(legend)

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
            self._draw_robbery(text)
        elif self.page:
            self.draw_page(text)
        elif rules.rolled():
            self._draw_turn(text)
        else:
            text.headline().put(b"Camper Damper")
            text.line(2, 4).put(b"Deal 6 cards each. Roll to see what all need. The menu takes real dice.")

    def _draw_turn(self, text: "Text") -> None:
        rules = self.rules
        verb, turn = self._verb, rules.turn()
        for kind in range(KINDS):
            held, need = rules.held(turn, kind), rules.need(kind)
            sold = verb == BUY and rules.owner(kind) != NOBODY
            spent = verb == DAMPER and rules.dampers_played(kind) == core.DAMPERS_OF_A_KIND
            text.line(2 + kind).key(kind)
            text.put(_ADDING[kind] if verb == PLACE and text.numbered else KIND_NAMES[kind])
            if sold or spent or held == need:
                text.right(b"sold" if sold else b"all used" if spent else b"full")
            else:
                text.column(15).number(held).put(b" of ").number(need)
        if verb == PLACE:
            text.headline().put(self.names[turn]).put(b"'s turn")
            self.tell_made(self.match.count - 1, text.line(5, 2))
        else:
            text.headline().put(b"Buy which?" if verb == BUY else b"Which Damper?")
            text.line(5).put(self.names[turn]).put(b" pays 2 Money" if verb == BUY else b" takes a card")

    def _draw_robbery(self, text: "Text") -> None:
        rules = self.rules
        text.headline().put(b"Take whose ").put(KIND_NAMES[self._kind]).put(b"?")
        row = 2
        for seat in range(rules.seats()):
            if seat != rules.turn():
                cards = rules.cards(seat, self._kind)
                text.line(row).key(seat).put(self.names[seat])
                if cards:
                    text.column(16).put(b"has ").number(cards)
                else:
                    text.right(b"Store card" if rules.owner(self._kind) == seat else b"has none")
                row += 1
