"""Camper Damper's actions in words."""

from collections.abc import Iterable

from pyramid_rules.camper_damper import rules as core
from pyramid_rules.camper_damper.actions import ACTIONS
from pyramid_rules.game import KIND_MASK, NOBODY

from ..._text.phrases import listed
from ..actions import Actions, Wording, fixed
from ..offer import Number
from .cards import CAMPING, KINDS, PRICE
from .notation import GameNotation


class GameActions(Actions[core.Rules]):
    ACTIONS = ACTIONS
    NOTATION = GameNotation
    ABOUT = {
        "game": "Collect the food, shelter and fun that the dice ask for, before a rival takes them.",
        "dice": "Just the three dice, which stay lit.",
        "referee": "The dice, everyone's collection and the win. Hands of cards stay on the table.",
        "five-players": "With five players, a 3 counts as 2.",
    }
    FIXES = {
        core.FIX_DICE: "Enter the real dice",
        core.FIX_TURN: "Whose turn it is",
        core.FIX_CARDS: "A collection",
        core.FIX_SOLD: "Who has a Store card",
        core.FIX_UNSOLD: "Put a Store card back on sale",
        core.FIX_DAMPERS: "Dampers played",
    }
    VALUE_WORDS = {b"kind": KINDS}

    def word(self, move: int) -> Wording:
        rules, verb = self.rules, move & KIND_MASK
        if verb in (core.ROLL, core.FIX_DICE):
            needs = listed(
                [f"{rules.counted(core.face_of(move, at))} {kind}" for at, kind in enumerate(KINDS)]
            )
            return Wording(NOBODY, "By the real dice, " * (verb == core.FIX_DICE) + f"everyone needs {needs}")
        at, other, count = core.kind_of(move), core.seat_of(move), core.count_of(move)
        seat, kind, card, name = rules.turn(), KINDS[at], CAMPING[at], self.names[other]
        match verb:
            case core.PLACE:
                label = f"Place a {kind} card"
                return Wording(
                    seat, f"placed a {kind} card", "place", label, {"kind": kind}, typed=f"place {card}"
                )
            case core.DAMPER:
                return Wording(
                    seat,
                    f"took {name}'s {kind} with a Damper",
                    "damper",
                    f"Take {name}'s {kind}",
                    {"kind": kind, "player": name},
                    stakes=f"Costs a {card} Damper.",
                    typed=f"take {name}'s {card} with a Damper",
                )
            case core.BUY:
                return Wording(
                    seat,
                    f"bought the Store's {kind}",
                    "buy",
                    f"Buy the Store's {kind}",
                    {"kind": kind},
                    stakes=f"Costs {PRICE} Money, and no Damper can take it.",
                    typed=f"buy the Store's {card} for {PRICE} Money",
                )
            case core.PASS:
                return Wording(seat, "passed", "pass", "Pass")
            case core.FIX_TURN:
                return fixed("the turn", self.names[seat], name)
            case core.FIX_CARDS:
                return fixed(f"{name}'s {kind} cards", rules.cards(other, at), count)
            case core.FIX_DAMPERS:
                return fixed(f"the {kind} Dampers played", rules.dampers_played(at), count)
        whose = f"{name}'s" if verb == core.FIX_SOLD else "for sale"
        return Wording(NOBODY, f"Fixed: the Store's {kind} is {whose}")

    def candidates(self, seat: int) -> Iterable[int | Number]:
        return super().candidates(seat) if self.rules.rolled() and self.names else ()

    def roll_label(self) -> str:
        return "" if self.rules.rolled() and self.names else "Roll the dice"
