"""Sasquatch's menu: ending play, the fixes, and the question about an unlikely count."""

from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK
from pyramid_rules.sasquatch import rules as core
from pyramid_rules.sasquatch.doubts import doubt
from pyramid_rules.sasquatch.rules import FIX, move_of

from ...menus.fixer import Fixer
from ...menus.widgets import NONE, Confirm, Menu, NumberEntry, call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ui.screen import Item

_PLACES = const((b"No slap", b"1st", b"2nd", b"3rd", b"4th", b"5th", b"6th", b"7th"))


class Fix(Fixer):
    rules: core.Rules

    def menu_items(self) -> "list[Item]":
        items: list[Item] = []
        counting = self.rules.phase() == core.COUNTING
        if not counting:
            items.append((b"Score the game", self.ask_first_out))
        if counting or self.rules.race_count():
            items.append((b"Fix", self.show))
        if counting and not self.rules.over():  # where the arrows count
            items.append((b"Scores so far", self.show_scores))
            if self.screen.match.draft:
                items.append((b"Clear this count", self.ask_clear))
        return items

    def show_scores(self) -> None:
        self.device.switcher.return_to_game()
        self.screen.open_standing()

    def show(self) -> None:
        items: list[Item]
        if self.rules.phase() == core.COUNTING:
            title = b"Fix the score sheet"
            items = [
                (label, call(self.ask_counter, verb))
                for label, verb in ((b"Sets collected", core.SETS), (b"Cards in hand", core.HAND))
                if any(self.has_counted(verb, seat) for seat in range(len(self.names)))
            ]
            went_out = self.rules.went_out() % (len(self.names) + 1)
            items.append((b"Who went out", call(self.ask_out, FIX, went_out)))
        else:
            title = b"Fix the last race"
            items = [(b"A player's slap", self.ask_slapper), (b"Who takes the pile", self.ask_taker)]
        Menu(self.device, title, items, self.device.switcher.open_menu)

    def fix(self, verb: int, seat: int = 0, number: int = 0) -> None:
        self.play(move_of(verb, seat, number))

    def ask_first_out(self) -> None:
        self.back = self.device.switcher.open_menu
        self.ask_out(0, NONE)

    def ask_out(self, fixing: int, present: int) -> None:
        def chosen(seat: int) -> None:
            self.play(move_of(fixing + core.OUT, seat) if seat < len(self.names) else fixing + core.END)

        self.ask_seat(b"Who went out first?", chosen, present, nobody=b"Nobody")

    def ask_slapper(self) -> None:
        self.ask_seat(b"Whose slap?", self.ask_place, listed=self.rules.may_slap)

    def ask_place(self, seat: int) -> None:
        self.ask_by_key(
            self.names[seat] + b" really was",
            [
                each
                for each in enumerate(_PLACES)
                if not self.rules.check(move_of(FIX + core.SLAP, seat, each[0]))
            ],
            lambda place: self.fix(FIX + core.SLAP, seat, place),
            self.rules.place(seat),
            1,
        )

    def ask_taker(self) -> None:
        self.ask_seat(
            b"Who takes the pile?", lambda seat: self.fix(FIX + core.TAKE, seat), self.rules.taker()
        )

    def has_counted(self, verb: int, seat: int) -> bool:
        rules = self.rules
        return rules.counted(verb, seat) != core.UNCOUNTED and (verb == core.SETS or seat != rules.went_out())

    def ask_counter(self, verb: int) -> None:
        """Those whose count is still to come are not listed, since the sheet will ask for it."""
        self.ask_seat(
            b"Count again for",
            lambda seat: self.recount(verb, seat),
            listed=lambda seat: self.has_counted(verb, seat),
        )

    def recount(self, verb: int, seat: int) -> None:
        counted = self.rules.counted(verb, seat)

        def ask_sasquatches(count: int) -> None:
            def done(sasquatches: int) -> None:
                tally = core.tally(count, sasquatches)
                move = move_of(FIX + verb, seat, tally)
                if tally == counted:
                    self.leave()
                elif count and doubt(self.rules, move):
                    self.ask_if_right(move)
                else:
                    self.play(move)

            among = min(core.sasquatches_of(counted), count)
            NumberEntry(self.device, b"with Sasquatches", among, 0, count, done, self.back)

        title = self.names[seat] + (b"'s sets" if verb == core.SETS else b"'s cards")
        NumberEntry(
            self.device, title, core.count_of(counted), 0, core.MOST_COUNTED, ask_sasquatches, self.back
        )

    def ask_if_right(self, move: int) -> None:
        things = b"sets" if move & KIND_MASK & ~FIX == core.SETS else b"cards"
        count = core.count_of(core.number_of(move))
        said = self.names[core.seat_of(move)] + b" has %d " % count + things + b". "
        Confirm(self.device, b"Is that right?", said + doubt(self.rules, move), call(self.play, move))

    def ask_clear(self) -> None:
        def clear() -> None:
            self.screen.match.draft = 0
            self.device.switcher.return_to_game()

        Confirm(
            self.device, b"Clear this count", b"Count again from 0?", clear, self.device.switcher.open_menu
        )
