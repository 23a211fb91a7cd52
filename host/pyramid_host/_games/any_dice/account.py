"""Tells what a move of Any dice led to."""

from pyramid_rules.any_dice import rules as core
from pyramid_rules.game import KIND_MASK

from ..._text.phrases import escape
from ..account import Outcome
from .snapshot import GameSnapshot


def outcome(move: int, before: GameSnapshot, after: GameSnapshot) -> Outcome:
    lines = [f"{name} has {score}" for name, score in after.scores.items() if score != before.scores[name]]
    if move & KIND_MASK in (core.ROLL, core.DRAW) and after.rolls != before.rolls:
        alone = len(after.dice) == 1 or (after.bag and after.bag.of == "dice")
        if after.total is not None and (after.modifier or not alone):
            lines.append(f"total {after.total}")
        if after.bag and not after.bag.left:
            lines.append("the bag is empty")
    return Outcome([escape(line) for line in lines])
