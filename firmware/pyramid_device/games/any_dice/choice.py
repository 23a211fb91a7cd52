"""Choosing a set, and moving dice-only play to a new journal, which must begin with its set."""

from pyramid_rules.any_dice import Rules
from pyramid_rules.any_dice import rules as core
from pyramid_rules.any_dice.dice_set import MOST_BARS, modifier_of
from pyramid_rules.any_dice.rules import move_of

from ...drivers.sound import DONE
from ...menus.fixer import Fixer
from ...menus.widgets import NONE, Menu, call
from ...storage import journal
from ...ui.keys import RIGHT, ROW_KEYS
from ...ui.text import Text
from . import MOST_DICE_MOVES, sets
from .describe import defines_a_set, moves_in, packed
from .lights import sides_needed
from .words import USUAL_NAMES, put_set_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...ui.legend import Legend
    from ...ui.screen import Item


class _Usual(Menu):
    def __init__(self, choice: "Choice") -> None:
        items = [(name, call(choice.use_usual, key)) for key, name in enumerate(USUAL_NAMES)]
        super().__init__(
            choice.device, b"Which dice?", items, choice.device.switcher.open_menu, NONE, range(ROW_KEYS)
        )
        self._choice = choice

    def repeats(self) -> bool:
        return False

    def press(self, key: int) -> None:
        if key == RIGHT:
            self._choice.show_more(call(_Usual, self._choice))
        else:
            super().press(key)

    def offer_more(self, legend: "Legend") -> None:
        legend.offer(RIGHT, b"more dice")


class Choice(Fixer):
    rules: Rules

    def show(self) -> None:
        _Usual(self)

    def show_more(self, back: "Callable[[], object]") -> None:
        items: list[Item] = [(b"Make your own", call(self._make, back))]
        if self.names and self.screen and self.screen.choosing():
            items.append((b"No dice, just score", self.score_only))
        spare, label = Rules(), Text(1)
        listed: list[bytes] = []
        for moves in sets.last_used() + sets.others():
            if moves not in listed and defines_a_set(moves, spare):
                listed.append(moves)
                label.clear()
                put_set_name(label.line(0), spare, 19)
                items.append((bytes(label.cells).strip(), call(self.use, moves)))
        Menu(self.device, b"More dice", items, back, NONE)

    def _make(self, back: "Callable[[], object]") -> None:
        from .maker import Maker

        Maker(self.device, self.use, call(self.show_more, back)).show()

    def score_only(self) -> None:
        self.device.switcher.return_to_game()
        self.screen.end_turn()

    def use_usual(self, key: int) -> None:
        self.use(sets.usual(key))

    def use_last(self) -> bool:
        spare = Rules()
        return self.use(
            ([moves for moves in sets.last_used() if defines_a_set(moves, spare)] + [sets.usual(1)])[0]
        )

    def next_for_pips(self) -> None:
        """Go round the sets that the pips alone can show."""
        spare = Rules()
        shown = []
        for moves in [sets.usual(key) for key in range(ROW_KEYS)] + sets.others():
            if (
                moves not in shown
                and defines_a_set(moves, spare)
                and sides_needed(spare)
                and not modifier_of(spare.chosen())
            ):
                shown.append(moves)
        present = sets.in_use(self.rules)
        self.use(shown[(shown.index(present) + 1) % len(shown) if present in shown else 0])

    def use(self, moves: bytes) -> bool:
        """Choosing the set in use begins it afresh."""
        match = self.device.match
        full = match.count + len(moves) // 4 > MOST_DICE_MOVES
        if full and not self.names:
            self._begin_journal(lambda: None)
        done = not (full and self.names or self._play_all(moves))
        device = self.device
        device.switcher.return_to_game()
        if not done:
            device.panel.screen.refuse(b"This game takes no other dice")
            return False
        match.put_back()  # other dice's rolls would not be fair for these
        sets.remember(moves)
        device.sound.play(DONE)
        if self.names:
            put_set_name(device.panel.notice(b"Dice: "), self.rules, 21)
        return True

    def _play_all(self, moves: bytes) -> int:
        """As one action, which one undo takes back."""
        for at, move in enumerate(moves_in(moves)):
            if code := self.device.match.play(move, at > 0):
                return code
        return 0

    def carry_on(self) -> None:
        """The new journal has the set, the counts and the last throw, which undo can still take back."""
        rules, match = self.rules, self.device.match
        throw = [match.move(-1)]
        while len(throw) < rules.handful() or not rules.bag() and core.place_of(throw[0]):
            throw.insert(0, match.move(-1 - len(throw)))
        counts = [
            (bar, rules.tally(bar) - (bar == rules.bar_of(rules.total()))) for bar in range(rules.bars())
        ]
        counts.append((MOST_BARS, rules.rolls() - 1))
        opening = sets.in_use(rules) + packed(
            [move_of(core.CARRY, place, count) for place, count in counts if count]
        )

        def repeat() -> None:
            self._play_all(opening)
            self._play_all(packed(throw))
            match.note(journal.PUSHED, match.count)

        self._begin_journal(repeat)
        self.device.switcher.drop_extras()

    def _begin_journal(self, prepare: "Callable[[], None]") -> None:
        store, match = self.device.store, self.device.match
        self.device.sound.tone(0)
        match.save()
        store.make_room(True)
        store.begin(journal.Header(match.game, match.level, 0, 0), self.rules, prepare)
