"""A game at one moment, as one seat or an onlooker may see it. Every picture and JSON is made from this.

A game's `snapshot` module exports `take(rules, names, viewer)`, which is the one place that decides what is
secret. A snapshot holds only plain values and shares nothing with the game, so it can be handed to anyone.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

from pyramid_rules.game import NOBODY, Game

from .entries import ENTRIES, level_word


@dataclass(frozen=True)
class Snapshot:
    """What every game has. Players go by their names, and whatever lists them is in seat order."""

    game: str
    level: str
    viewer: str | None  # None for an onlooker
    players: tuple[str, ...]
    turn: str | None
    scores: Mapping[str, int]
    over: bool
    winners: tuple[str, ...]

    def has_scores(self) -> bool:
        return True

    def facts(self) -> dict[str, object]:
        """What `replay --json` prints. A game adds its own keys."""
        return {
            "game": self.game,
            "over": self.over,
            "turn": self.turn,
            "scores": dict(self.scores) if self.has_scores() else dict.fromkeys(self.scores),
            "winners": list(self.winners),
        }


def standing(game: str, rules: Game, names: Sequence[str], viewer: int | None) -> Snapshot:
    """The part of a snapshot that all games share."""
    players = tuple(names[seat] for seat in range(rules.seats()))
    return Snapshot(
        game=game,
        level=level_word(ENTRIES[game].levels[rules.level()]),
        viewer=None if viewer is None else names[viewer],
        players=players,
        turn=name_of(names, rules.turn()),
        scores={name: rules.score(seat) for seat, name in enumerate(players)},
        over=bool(rules.over()),
        winners=tuple(name for seat, name in enumerate(players) if rules.won(seat)),
    )


def name_of(names: Sequence[str], seat: int) -> str | None:
    return None if seat == NOBODY else names[seat]


def as_json(value: object) -> Any:
    """A snapshot, or a part of one, as the dicts and lists that `json.dumps` takes."""
    if is_dataclass(value):
        return {field.name: as_json(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        return {key: as_json(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [as_json(item) for item in value]
    return value
