"""The menus of Any dice, and all else that may allocate: choosing a set, and moving to a new journal."""

from pyramid_rules.any_dice import Rules
from pyramid_rules.any_dice import rules as core
from pyramid_rules.any_dice.dice_set import MOST_BARS, modifier_of
from pyramid_rules.any_dice.rules import MOST_POINTS, move_of, points_move

from ...drivers.lights import DIM, SAND
from ...drivers.pins import RIGHT, ROW_KEYS
from ...drivers.text import Text
from ...menus.fixer import Fixer
from ...menus.widgets import NONE, Confirm, Menu, NumberEntry, call
from ...storage import journal
from ...storage.match import AT_LIMIT
from . import sets
from .dice import MOST_DICE_MOVES
from .lights import sides_needed
from .words import USUAL_NAMES, put_set_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...drivers.lights import Lights
    from ...ui.screen import Item


class _Usual(Menu):
    def __init__(self, fix: "Fix") -> None:
        items = [(name, call(fix.use_usual, key)) for key, name in enumerate(USUAL_NAMES)]
        super().__init__(
            fix.device, b"Which dice?", items, fix.device.switcher.open_menu, NONE, range(ROW_KEYS)
        )
        self._fix = fix

    def repeats(self) -> bool:
        return False

    def press(self, key: int) -> None:
        if key == RIGHT:
            self._fix.show_more(call(_Usual, self._fix))
        else:
            super().press(key)

    def draw(self, text: Text, lights: "Lights") -> None:
        super().draw(text, lights)
        text.clear(7)
        text.line(7).put(b"Back      more dice >")


class _Points(NumberEntry):
    """Scores can run to thousands, so the two spare keys take larger steps."""

    def press_row(self, key: int) -> None:
        if key == 3 or key == 4:
            self.step(100 if key == 4 else -100)
        else:
            super().press_row(key)

    def draw_keys(self, text: Text, lights: "Lights") -> None:
        super().draw_keys(text, lights)
        text.line(6).put(b"Keys 4, 5: -100 +100")
        lights.label(3, SAND | DIM)
        lights.label(4, SAND | DIM)


class Fix(Fixer):
    rules: Rules

    def menu_items(self) -> "list[Item]":
        if self.rules.over():
            return []
        items: list[Item] = [(b"Change dice", call(_Usual, self))]
        if self.rules.drawn():
            items.append((b"Refill the bag", self.refill))
        if self.names:
            items += [
                (b"Points for anyone", self.ask_gainer),
                (b"End the game", self.ask_end),
                (b"Fix", self.show),
            ]
        return items

    # Sets

    def show_more(self, back: "Callable[[], object]") -> None:
        from .maker import Maker

        items: list[Item] = [(b"Make your own", Maker(self, call(self.show_more, back)).show)]
        if self.screen.choosing() and self.names:
            items.append((b"No dice, just score", self.score_only))
        spare, label = Rules(), Text(1)
        listed: list[list[int]] = []
        for moves in sets.last_used() + sets.others():
            if moves not in listed and sets.tried(moves, spare):
                listed.append(moves)
                label.clear()
                put_set_name(label.line(0), spare, 19)
                items.append((bytes(label.cells).strip(), call(self.use, moves)))
        Menu(self.device, b"More dice", items, back, NONE)

    def score_only(self) -> None:
        self.device.switcher.return_to_game()
        self.screen.end_turn()

    def use_usual(self, key: int) -> None:
        self.use(sets.usual(key))

    def use_last(self) -> bool:
        spare = Rules()
        return self.use(
            ([moves for moves in sets.last_used() if sets.tried(moves, spare)] + [sets.usual(1)])[0]
        )

    def next_for_pips(self) -> None:
        """Go round the sets that the pips alone can show."""
        spare = Rules()
        shown = []
        for moves in [sets.usual(key) for key in range(ROW_KEYS)] + sets.others():
            if (
                moves not in shown
                and sets.tried(moves, spare)
                and sides_needed(spare)
                and not modifier_of(moves[-1])
            ):
                shown.append(moves)
        present = sets.in_use(self.rules)
        self.use(shown[(shown.index(present) + 1) % len(shown) if present in shown else 0])

    def use(self, moves: list[int]) -> bool:
        """Choosing the set in use begins it afresh."""
        match = self.device.match
        full = match.count + len(moves) > MOST_DICE_MOVES
        if full and not self.names:
            self._begin_journal(lambda: None)
        code = AT_LIMIT if full and self.names else self._play_all(moves)
        if not code:
            match.put_back()  # other dice's rolls would not be fair for these
            sets.remember(moves)
        self.device.switcher.return_to_game()
        if self.screen.report(code) and self.names:
            put_set_name(self.device.panel.notice(b"Dice: "), self.rules, 21)
        return not code

    def _play_all(self, moves: list[int]) -> int:
        """As one action, which one undo takes back."""
        for at, move in enumerate(moves):
            if code := self.device.match.play(move, at > 0):
                return code
        return 0

    def refill(self) -> None:
        if self.play(core.REFILL):
            self.device.panel.notice(b"The bag is full again")

    def show_chart(self) -> None:
        from .chart import Chart

        Chart(self)

    # A new journal

    def carry_on(self) -> None:
        """The new journal has the set, the counts and the last throw, which undo can still take back."""
        rules, match = self.rules, self.device.match
        throw = [match.move(-1)]
        while not rules.bag() and core.place_of(throw[0]):
            throw.insert(0, match.move(-1 - len(throw)))
        counts = [
            (bar, rules.tally(bar) - (bar == rules.bar_of(rules.total()))) for bar in range(rules.bars())
        ]
        counts.append((MOST_BARS, rules.rolls() - 1))
        opening = sets.in_use(rules) + [move_of(core.CARRY, place, count) for place, count in counts if count]

        def repeat() -> None:
            self._play_all(opening)
            self._play_all(throw)
            match.note(journal.PUSHED, match.count)

        self._begin_journal(repeat)
        self.device.switcher.drop_extras()

    def _begin_journal(self, prepare: "Callable[[], None]") -> None:
        store, match = self.device.store, self.device.match
        self.device.sound.tone(0)
        match.save()
        store.make_room(True)
        store.begin(journal.Header(match.game, match.level, 0, 0), self.rules, prepare)

    # Scores

    def ask_gainer(self) -> None:
        self.back = self.device.switcher.open_menu
        self.ask_seat(b"Points for whom?", lambda seat: self.ask_points(b"Points for ", core.ADD, seat, 0))

    def ask_points(self, title: bytes, verb: int, seat: int, present: int) -> None:
        def done(points: int) -> None:
            if points == present:
                self.leave()
            else:
                self.play(points_move(verb, seat, points))

        _Points(self.device, title + self.names[seat], present, -MOST_POINTS, MOST_POINTS, done, self.back)

    def ask_end(self) -> None:
        question = b"The lowest score wins. " if self.rules.lowest_wins() else b"The highest score wins. "
        question += (
            b"The points entered last are not added yet." if self.device.match.draft else b"Is every score in?"
        )
        Confirm(
            self.device, b"End the game?", question, call(self.play, core.END), self.device.switcher.open_menu
        )

    def show(self) -> None:
        self.back = self.show
        items: list[Item] = [
            (b"Whose turn", call(self.ask_seat, b"Whose turn is it?", self.fix_turn, self.rules.turn())),
            (b"A score", call(self.ask_seat, b"Whose score?", self.ask_score)),
        ]
        Menu(self.device, b"Fix", items, self.device.switcher.open_menu)

    def fix_turn(self, seat: int) -> None:
        self.play(move_of(core.FIX_TURN, seat))

    def ask_score(self, seat: int) -> None:
        self.ask_points(b"Score of ", core.FIX_SCORE, seat, self.rules.score(seat))
