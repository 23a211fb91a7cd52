"""Tells what a Bikepacking move led to."""

from pyramid_rules.bikepacking import rules as bike

from ..._text.phrases import counted, escape
from ..account import Outcome
from .snapshot import GameSnapshot


def outcome(move: int, before: GameSnapshot, after: GameSnapshot) -> Outcome:
    kind = bike.kind_of(move)
    all_banked = kind == bike.BANK and after.phase != "tally"
    told: list[str] = []
    glosses: list[str] = []
    if kind == bike.ROLL:
        missed = (line for line in after.sheet if line.missed_turn)
        told += (
            f"{line.rider} missed a turn, and has {counted(line.spoon_pieces, 'spoon piece')}"
            for line in missed
        )
    elif kind == bike.ARRIVE and after.last_bonus:
        told.append(f"{after.first_in} is first into camp: +{after.last_bonus}")
    elif all_banked:
        late = [line.rider for line in before.sheet if line.status == "waiting"]
        banked = (f"{line.rider} {line.banked:+}" for line in after.sheet if line.rider not in late)
        glosses.append(escape(f"Banked at {before.camp}: {', '.join(banked)}"))
        told += (f"{name} joins the ride with the lowest score, {after.scores[name]}" for name in late)
    if after.phase == "goblin" and kind in (bike.STOP, bike.ARRIVE):
        told.append("Nobody can roll until a rider is freed or rides back")
    return Outcome([escape(line) for line in told], all_banked, glosses)
