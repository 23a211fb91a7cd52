"""Dirty Filthy Bikepacking on the host: its record lines, its snapshot and pictures, and its dealer."""

from typing import TYPE_CHECKING

from ..registration import GameKind, Parts

if TYPE_CHECKING:
    from pyramid_rules.bikepacking import Rules

    from .dealer import GameDealer
    from .snapshot import GameSnapshot


def _parts() -> "Parts[Rules, GameSnapshot]":
    from pyramid_rules.bikepacking import Rules

    from . import account, actions, notation, picture, snapshot

    return Parts(
        Rules, notation.GameNotation, actions.GameActions, snapshot.take, picture.draw, account.outcome
    )


def _dealer() -> "type[GameDealer]":
    from .dealer import GameDealer

    return GameDealer


KIND = GameKind("bikepacking", _parts, _dealer)
