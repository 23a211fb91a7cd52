"""Tells who takes a slapped pile and why, and what a count scores."""

from pyramid_rules.game import KIND_MASK
from pyramid_rules.sasquatch import rules as core

from ..._text.phrases import escape
from ..account import Outcome
from .snapshot import GameSnapshot
from .wording import milliseconds, race_rule


def outcome(move: int, before: GameSnapshot, after: GameSnapshot) -> Outcome:
    verb = move & KIND_MASK & ~core.FIX
    if verb in (core.SLAP, core.TAKE) and after.phase == "playing" and after.last_race:
        return Outcome([escape(f"{after.last_race.taker} takes the pile: {verdict(after)}")])
    line = after.sheet[core.seat_of(move)]
    if tally := {core.SETS: line.collected, core.HAND: line.in_hand}.get(verb):
        return Outcome([f"scores {tally.points:+}"])
    return Outcome([f"scores {line.out_points:+}"] if verb == core.OUT else [])


def verdict(snapshot: GameSnapshot) -> str:
    """Why the latest race's taker takes the pile."""
    race = snapshot.last_race
    assert race
    rule = race_rule(len(snapshot.players), race.silent)
    if race.loser is None:
        return "neither could slap, so the drawer chose (S8)"
    if race.loser != race.taker:
        return "the table said so"
    if race.silent > 1:
        return f"{race.silent} could not slap, so it goes left (S7)"
    if race.silent:
        return f"could not slap ({rule})"
    behind_ms = race.slaps[-1].behind_ms
    if behind_ms == 0:
        return "tied for last, and drawn by lot (S7)"
    margin = "" if behind_ms is None else f" by {milliseconds(behind_ms)}"
    return f"slapped last{margin} ({rule})"
