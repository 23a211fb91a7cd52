"""Any dice on the host: sets, their files, and the game's records and pictures."""

from typing import TYPE_CHECKING

from ..registration import GameKind, Parts

if TYPE_CHECKING:
    from pyramid_rules.any_dice import Rules

    from .snapshot import GameSnapshot


def _parts() -> "Parts[Rules, GameSnapshot]":
    from pyramid_rules.any_dice import Rules

    from . import account, actions, notation, picture, snapshot

    return Parts(
        Rules, notation.GameNotation, actions.GameActions, snapshot.take, picture.draw, account.outcome
    )


KIND = GameKind("any-dice", _parts)
