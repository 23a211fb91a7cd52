"""Camper Damper as a seat or an onlooker may see it. The hands and the draw pile are secret."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pyramid_rules.camper_damper.rules import DAMPERS_OF_A_KIND, Rules

from ..snapshot import Snapshot, name_of, standing
from .cards import KINDS


@dataclass(frozen=True)
class Supply:
    """How one kind of card stands: food, shelter or fun."""

    kind: str
    die: int  # 0 before the roll
    need: int  # with five players a die's 3 counts as 2 (D3)
    cards: Mapping[str, int]  # the camping cards in each player's collection
    store_card_owner: str | None  # None while it is for sale
    dampers_left: int

    def held(self, player: str) -> int:
        return self.cards[player] + (self.store_card_owner == player)


@dataclass(frozen=True)
class GameSnapshot(Snapshot):
    rolled: bool
    supplies: tuple[Supply, ...]
    missing: Mapping[str, int]  # how many more cards each player needs

    def facts(self) -> dict[str, object]:
        return {
            **super().facts(),
            "needs": {supply.kind: supply.need for supply in self.supplies} if self.rolled else None,
            "collections": {
                name: {supply.kind: supply.held(name) for supply in self.supplies} for name in self.players
            },
        }


@dataclass(frozen=True)
class DealtSnapshot(GameSnapshot):
    hand_sizes: Mapping[str, int]
    pile_size: int
    hand: tuple[str, ...] | None  # the viewer's, sorted
    drawn: str | None  # the card that the viewer drew, during their own turn


def take(rules: Rules, names: Sequence[str], viewer: int | None) -> GameSnapshot:
    shared = standing("camper-damper", rules, names, viewer)
    supplies = tuple(
        Supply(
            kind=word,
            die=rules.face(kind),
            need=rules.need(kind),
            cards={name: rules.cards(seat, kind) for seat, name in enumerate(shared.players)},
            store_card_owner=name_of(names, rules.owner(kind)),
            dampers_left=DAMPERS_OF_A_KIND - rules.dampers_played(kind),
        )
        for kind, word in enumerate(KINDS)
    )
    missing = {name: rules.missing(seat) for seat, name in enumerate(shared.players)}
    return GameSnapshot(**vars(shared), rolled=rules.rolled(), supplies=supplies, missing=missing)


def take_dealt(
    rules: Rules,
    names: Sequence[str],
    viewer: int | None,
    *,
    hands: Sequence[Sequence[str]],
    pile_size: int,
    drawn: str,
) -> DealtSnapshot:
    return DealtSnapshot(
        **vars(take(rules, names, viewer)),
        hand_sizes={name: len(hand) for name, hand in zip(names, hands, strict=True)},
        pile_size=pile_size,
        hand=None if viewer is None else tuple(sorted(hands[viewer])),
        drawn=drawn if drawn and viewer == rules.turn() else None,
    )
