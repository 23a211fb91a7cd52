"""Tells what a move of Any dice led to."""

from pyramid_rules.any_dice import rules as core
from pyramid_rules.game import KIND_MASK

from ..._text.phrases import escape
from ..account import Outcome
from .snapshot import GameSnapshot


def outcome(move: int, before: GameSnapshot, after: GameSnapshot) -> Outcome:
    scores = [
        escape(f"{name} has {score}") for name, score in after.scores.items() if score != before.scores[name]
    ]
    if move & KIND_MASK == core.FIX_SCORE:
        return Outcome(glosses=scores)
    if move & KIND_MASK not in (core.ROLL, core.DRAW) or after.rolls == before.rolls:
        return Outcome(scores)
    alone = len(after.dice) == 1 or (after.bag and after.bag.of == "dice")
    summed = after.total is not None and (after.modifier or not alone)
    emptied = after.bag and not after.bag.left
    counts = ("out of the bag: " if after.bag and after.bag.of == "dice" else "") + after.counts_text()
    glosses = [f"total {after.total}"] if summed else [escape(counts)] if after.counts else []
    return Outcome(["the bag is empty"] if emptied else [], glosses=glosses)
