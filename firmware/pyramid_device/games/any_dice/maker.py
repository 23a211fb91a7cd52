"""Making a set of like dice on the panel. It opens on the dice in use, so that a change takes few presses."""

from pyramid_rules.any_dice import dice_set
from pyramid_rules.any_dice.dice_set import (
    BAG_OF_RESULTS,
    MOST_DICE,
    MOST_MODIFIER,
    MOST_ROLLS,
    MOST_SIDES,
    set_move,
)

from ...menus.widgets import NONE, Menu, NumberEntry, call
from ...storage import saves
from .describe import describe, packed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...device import Device
    from ...ui.screen import Item

_UNUSED = "saves/made"  # a set that was left half made, after the dice that it began from


class Maker:
    def __init__(
        self, device: "Device", done: "Callable[[bytes], object]", back: "Callable[[], object]"
    ) -> None:
        self._device = device
        self._done = done
        self._back = back
        rules = device.match.rules
        move = rules.chosen() or set_move(1, 6)
        self._rolls = rules.most_rolls() if rules.chosen() else 0
        self._count = dice_set.count_of(move)
        self._sides = rules.sides(0) if rules.chosen() else 6
        self._modifier = dice_set.modifier_of(move)
        self._keep = dice_set.keep_of(move) * (
            -1 if dice_set.keeps_lowest(move) else 1
        )  # below 0, the lowest
        self._bag = dice_set.bag_of(move) == BAG_OF_RESULTS
        self._name = b""
        self._origin = b"%d" % move
        left = saves.read_sealed(_UNUSED).split(b" ")
        if left[0] == self._origin:
            self._rolls = int(left[7]) if left[7:] else self._rolls
            self._count, self._sides, self._modifier, self._keep, bag = (int(word) for word in left[1:6])
            self._bag, self._name = bool(bag), left[6]

    def show(self) -> None:
        numbers = b" %d %d %d %d %d " % (self._count, self._sides, self._modifier, self._keep, int(self._bag))
        saves.write_if_room(_UNUSED, self._origin + numbers + self._name + b" %d" % self._rolls)
        keep = (b"highest %d" if self._keep > 0 else b"lowest %d") % abs(self._keep) if self._keep else b"all"
        items: list[Item] = [
            (b"Use these dice", self._use),
            (b"How many: %d" % self._count, self._ask_count),
            (
                b"Sides: %d" % self._sides,
                call(self._ask, b"Sides", self._sides, 2, MOST_SIDES, self._set_sides),
            ),
            (b"Add to total: %d" % self._modifier, self._ask_modifier),
            (b"Keep: " + keep, self._ask_keep),
            (b"In a bag: yes" if self._bag else b"In a bag: no", self._change_bag),
            (b"Name: " + (self._name or b"none"), self._ask_name),
            (
                b"Rolls a turn: " + (b"%d" % self._rolls if self._rolls else b"any"),
                call(self._ask, b"Rolls, 0 for any", self._rolls, 0, MOST_ROLLS, self._set_rolls),
            ),
        ]
        title = b"%dd%d" % (self._count, self._sides) + (b"%+d" % self._modifier if self._modifier else b"")
        Menu(self._device, title + b" bag" * self._bag + b" " + self._name[:7], items, self._back, NONE)

    def _ask(
        self, title: bytes, now: int, lowest: int, highest: int, done: "Callable[[int], object]"
    ) -> None:
        NumberEntry(self._device, title, now, lowest, highest, done, self.show)

    def _ask_count(self) -> None:
        items = [
            (b"%d dice" % n if n > 1 else b"1 die", call(self._set_count, n)) for n in range(1, MOST_DICE + 1)
        ]
        Menu(self._device, b"How many dice?", items, self.show, self._count - 1, range(MOST_DICE))

    def _set_count(self, count: int) -> None:
        self._count = count
        self._set_keep(self._keep if abs(self._keep) < count else 0)

    def _set_sides(self, sides: int) -> None:
        self._sides = sides
        self.show()

    def _set_rolls(self, rolls: int) -> None:
        self._rolls = rolls
        self.show()

    def _ask_modifier(self) -> None:
        self._ask(b"Add to the total", self._modifier, -MOST_MODIFIER, MOST_MODIFIER, self._set_modifier)

    def _set_modifier(self, modifier: int) -> None:
        self._modifier = modifier
        self.show()

    def _ask_keep(self) -> None:
        items: list[Item] = [
            (b"All", call(self._set_keep, 0)),
            (b"The highest", call(self._ask_kept, 1)),
            (b"The lowest", call(self._ask_kept, -1)),
        ]
        Menu(self._device, b"Keep which dice?", items, self.show, NONE)

    def _ask_kept(self, sign: int) -> None:
        self._count = max(self._count, 2)  # as for advantage with the one die in use
        if self._count == 2:
            self._set_keep(sign)
            return
        items = [
            (b"%d of %d" % (n, self._count), call(self._set_keep, sign * n)) for n in range(1, self._count)
        ]
        Menu(self._device, b"Keep how many?", items, self._ask_keep, NONE, range(len(items)))

    def _set_keep(self, keep: int) -> None:
        self._keep = keep
        self.show()

    def _change_bag(self) -> None:
        self._bag = not self._bag
        self.show()

    def _ask_name(self) -> None:
        from ...menus.spelling import Spelling

        Spelling(self._device, self._set_name, self.show)

    def _set_name(self, name: bytes) -> None:
        self._name = name[:1] + name[1:].lower()
        self.show()

    def _use(self) -> None:
        dice = [(self._sides, 0, b"", ())] * self._count
        moves = describe(self._name, dice, self._rolls) if self._name or self._rolls else []
        sides = 0 if moves else self._sides
        moves.append(set_move(self._count, sides, self._modifier, abs(self._keep), self._keep < 0, self._bag))
        if self._bag and self._sides**self._count > dice_set.MOST_RESULTS:
            self._device.panel.screen.refuse(b"Too many for a bag, which holds 256")
        else:
            saves.write_if_room(_UNUSED, b"")
            self._done(packed(moves))
