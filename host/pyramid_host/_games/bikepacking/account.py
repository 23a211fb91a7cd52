"""Tells what a Bikepacking move led to."""

from pyramid_rules.bikepacking import rules as bike

from ..._text.phrases import escape
from ..account import Outcome
from .snapshot import GameSnapshot


def outcome(move: int, before: GameSnapshot, after: GameSnapshot) -> Outcome:
    kind = bike.kind_of(move)
    all_banked = kind == bike.BANK and after.phase != "tally"
    told: list[str] = []
    if kind == bike.ROLL:
        missed = (line for line in after.sheet if line.missed_turn)
        told += (f"{line.rider} missed a turn: spoon piece {line.spoon_pieces}" for line in missed)
    elif kind == bike.ARRIVE and after.last_bonus:
        told.append(f"{after.first_in} is first into camp: +{after.last_bonus}")
    elif all_banked:
        banked = (f"{line.rider} {line.banked:+}" for line in after.sheet)
        told.append(f"Banked at {before.camp}: {', '.join(banked)}")
    if after.phase == "goblin" and kind in (bike.STOP, bike.ARRIVE):
        told.append("Nobody can roll until a rider is freed or rides back (B9)")
    return Outcome([escape(line) for line in told], worth_a_picture=all_banked)
