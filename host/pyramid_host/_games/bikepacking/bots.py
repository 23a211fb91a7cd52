"""The two bots. They look at the open table and at their own Resources, never at another hand or the pack."""

from functools import cache
from random import Random

from .board import Path
from .choices import Answer, Decision, Terms, Topic
from .kit import Card, Kind, Kit
from .table import Rider, Table, points

_ASTRAY = 0.1  # how often `random` also considers staying put and going back
_USUAL_ROLL = 7
_AMBLE = 3  # squares a turn, once there is no bonus to race for: each move draws a card
_CARD_WORTH = 3.0  # roughly, in points
_USE_OF_A_POINT = 10  # a Resource's use adds up the whole deck, of which a rider draws about a tenth a day
_PRICELESS = 1000


def wander(decision: Decision, rng: Random) -> Answer:
    """Any choice, but mostly onward and back out of camp once a day at most, or no day would end."""
    choices, rider = [choice for choice in decision.choices if not choice.bargains], decision.rider
    if decision.topic is Topic.OFFER and len(choices) == 1:
        return choices[0]  # with no draw on the generator, which would change what a seed plays
    if decision.topic is Topic.MOVE and rng.random() >= _ASTRAY:
        choices = [choice for choice in choices if choice.path[-1] > rider.square] or choices
    elif decision.topic is Topic.RIDE_BACK and rider.rode_back:
        choices = [choice for choice in choices if choice.declines]
    return rng.choice(choices)


def sensible(table: Table, decision: Decision) -> Answer:
    if decision.topic is Topic.MOVE:
        road = _Road(table, decision.rider)
        return max(decision.choices, key=lambda choice: road.worth(choice.path))
    return max(decision.choices, key=lambda choice: 0 if choice.declines else _worth(table, decision, choice))


def _worth(table: Table, decision: Decision, choice: Answer) -> float:
    """More is better, and below 0 it is better to decline."""
    rider = decision.rider
    if choice.bargains:
        return -1
    card = choice.card if isinstance(choice.card, Card) else None
    if decision.topic is Topic.DROP_CRINGE:  # the worst card first, on whoever leads
        assert card and choice.other
        return 100_000 * card.points + table.rules.score(choice.other.seat) + points(choice.other.kept)
    cost = _use(table, rider, card)
    match decision.topic:
        case Topic.OFFER:
            return 1 / (1 + cost) if card and (rider.stopped_by or rider.resources.count(card) > 1) else -1
        case Topic.ANSWER_OFFER | Topic.BARGAIN | Topic.CLOSE_TRADE:
            return _trade_worth(table, decision, choice.terms)
        case Topic.RIDE_BACK:
            near = tuple(range(rider.square, rider.square - _USUAL_ROLL - 1, -1))
            return -1 if rider.rode_back else _Road(table, rider).gains(near) - 1
    return 1 / (1 + cost)  # yes to pairs and rescues, at the least cost


def _trade_worth(table: Table, decision: Decision, terms: Terms) -> float:
    """No trade may lose points. A Resource is welcome only in a swap, or as the new one that was sought."""
    rider = decision.rider
    won = _face_value(terms.gets) - _face_value(terms.gives)
    gives, gets = (
        [card for card in cards if card.kind is Kind.RESOURCE] for cards in (terms.gives, terms.gets)
    )
    if won < 0:
        return -1
    if decision.topic is Topic.CLOSE_TRADE:
        return 1 if won or any(card not in rider.resources for card in gets) else -1
    use = sum(_use(table, rider, card, extra=1) for card in gets) - sum(
        _use(table, rider, card) for card in gives
    )
    return won * _USE_OF_A_POINT + (use if gives else 0)


def _face_value(cards: tuple[Card, ...]) -> int:
    return sum(-card.points if card.kind is Kind.CRINGE else card.points for card in cards)


def _use(table: Table, rider: Rider, card: Card | None, extra: int = 0) -> float:
    """What a Resource is worth to this rider, shared among the copies held."""
    if not card:
        return 0
    if card.pouch or table.solves(card, rider):
        return _PRICELESS
    return _points_solved(table.kit, rider.card.name, card) / max(1, rider.resources.count(card) + extra)


@cache
def _points_solved(kit: Kit, rider_card: str, card: Card) -> int:
    """Of the deck's STOPs that this Resource solves and this rider's ability does not."""
    stops = (stop for stop in kit.cards if card.name in stop.solved_by or (card.filter and stop.thirst))
    return sum(stop.points for stop in stops if rider_card not in stop.solved_by)


class _Road:
    """What lies in one rider's way."""

    def __init__(self, table: Table, rider: Rider) -> None:
        co_rider = table.co_rider(rider)
        others = [
            other for other in table.riders if other not in (rider, co_rider) and table.on_the_road(other)
        ]
        self._camp = table.stage.camp
        self._bonus = table.rules.bonus()
        self._racing = self._bonus and all(other.square <= rider.square + _USUAL_ROLL for other in others)
        self._cringe = points(rider.cringe)
        self._victims = {other.square for other in others} - {rider.square}
        self._rescues = [
            (other.square, other.stopped_by.points)
            for other in others
            if other.stopped_by and not co_rider and table.remedies(rider, other)
        ]

    def gains(self, path: Path) -> int:
        """The points to be had from those met on the way, by rescues and by losing Cringe."""
        gains = self._cringe if self._cringe and not self._victims.isdisjoint(path) else 0
        return (
            gains + sum(reward for square, reward in self._rescues if square in path)
            if self._rescues
            else gains
        )

    def worth(self, path: Path) -> float:
        advance = path[-1] - path[0]
        gains = self.gains(path)
        if advance <= 0:
            # Turning back on the road only to drop Cringe invites the same in return, for ever.
            worthwhile = gains > (0 if path[0] == self._camp else self._cringe)
            return gains + advance / 2 if worthwhile else advance - _PRICELESS
        if path[-1] == self._camp:
            return gains + self._bonus - _CARD_WORTH / 2
        if self._racing:
            return gains + advance * self._bonus / self._camp
        return gains + (_CARD_WORTH - (advance - _AMBLE) / 2 if advance >= _AMBLE else -_CARD_WORTH)
