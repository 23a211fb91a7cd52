"""The decisions of a Sasquatch game, and how the `sensible` bot ranks them."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from .deck import Card, Deck


class Act(Enum):
    """Each value is its label, to be filled with the choice's card and seat."""

    LAY = "lay {card}"
    COMPLETE = "lay {card} and take the set"
    CALL = "slap down {card} and call it out"
    SLAP = "slap down {card}"
    GIVE = "{name} takes it"
    ROAR = "roar"
    STAY_SILENT = "stay silent"
    CATCH = "catch {name} silent"
    LET_GO = "say nothing"


class Play(NamedTuple):
    act: Act
    card: Card | None = None
    seat: int = 0


class Sight(NamedTuple):
    """What the bot weighs, all of it open to its seat. A snapshot would cost more than the choice."""

    seat: int
    hand: Sequence[Card]
    table: dict[str, list[Card]]
    hand_sizes: Sequence[int]
    plays_left: int
    cards_to_draw: int


def worth(choice: Play, sight: Sight, deck: Deck) -> float:
    """Roughly the points that a choice gains."""
    card = choice.card
    if card is None:
        if choice.act is Act.GIVE:  # in hand it is a wild card, worth having unless the game is about to end
            return (choice.seat == sight.seat) == (sight.hand_sizes[1 - sight.seat] > 2)
        return choice.act in (Act.ROAR, Act.CATCH)
    rest = list(sight.hand)
    rest.remove(card)
    pile = [*sight.table[card.category], card]
    if choice.act is Act.SLAP:
        return -deck.is_set(pile) - rest.count(card) / 9  # keep what would take a set
    if choice.act is Act.CALL:
        # It hands a wild card to a rival, so it only pays as a way to empty the hand.
        return 1.5 if sight.cards_to_draw and len(rest) < 2 else -1
    if choice.act is Act.COMPLETE:
        return 3 + sum(laid.wild for laid in pile[:-1]) - card.wild / 2
    if len(pile) == 1:
        return -3 * card.wild - sum(held.category == card.category for held in rest) / 9
    if sight.plays_left > 1 and any(deck.is_set([*pile, held]) for held in rest):
        return 2.5 - card.wild / 2
    return -2 - 3 * any(laid.wild for laid in pile)  # a pair is a gift to the next player
