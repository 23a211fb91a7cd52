"""Tells what a Camper Damper move led to."""

from pyramid_rules.camper_damper import rules as core
from pyramid_rules.game import KIND_MASK

from ..._text.phrases import escape
from ..account import Outcome
from .picture import draw_needs
from .snapshot import GameSnapshot


def outcome(move: int, before: GameSnapshot, after: GameSnapshot) -> Outcome:
    verb = move & KIND_MASK
    if after.over:
        return Outcome([escape(f'{name} calls "Camper Damper!"') for name in after.winners])
    if verb in (core.ROLL, core.FIX_DICE):
        return Outcome(glosses=[draw_needs(after)])
    if verb in (core.PLACE, core.DAMPER, core.BUY) and before.turn and after.missing[before.turn] == 1:
        return Outcome([escape(f"{before.turn} needs one more card")])
    return Outcome()
