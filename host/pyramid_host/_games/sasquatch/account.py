"""Tells who takes a slapped pile and why, and what a count scores."""

from pyramid_rules.game import KIND_MASK
from pyramid_rules.sasquatch import rules as core

from ..._text.phrases import escape
from ..account import Outcome
from .snapshot import GameSnapshot
from .wording import milliseconds


def outcome(move: int, before: GameSnapshot, after: GameSnapshot) -> Outcome:
    verb = move & KIND_MASK & ~core.FIX
    if verb in (core.SLAP, core.TAKE) and after.phase == "playing" and after.last_race:
        told = [escape(f"{after.last_race.taker} takes the pile: {verdict(after)}")]
        return Outcome(glosses=told) if verb == core.TAKE else Outcome(told)
    line = after.sheet[core.seat_of(move)]
    if tally := {core.SETS: line.collected, core.HAND: line.in_hand}.get(verb):
        return Outcome(glosses=[f"scores {tally.points:+}"])
    return Outcome(glosses=[f"scores {line.out_points:+}"] if verb == core.OUT else [])


def verdict(snapshot: GameSnapshot) -> str:
    """Why the latest race's taker takes the pile."""
    race = snapshot.last_race
    assert race
    if race.loser is None:
        return "neither could slap, so the drawer chose"
    if race.loser != race.taker:
        return "the table said so"
    if race.silent > 1:
        return f"{race.silent} could not slap, so it goes left"
    if race.silent:
        return "could not slap"
    behind_ms = race.slaps[-1].behind_ms
    if behind_ms == 0:
        return "tied for last, and drawn by lot"
    margin = "" if behind_ms is None else f" by {milliseconds(behind_ms)}"
    return f"slapped last{margin}"
