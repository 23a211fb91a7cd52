"""The two bots. They look at the open table and at their own Resources, never at another hand or the pack."""

from random import Random

from .board import Path
from .choices import Choice, Decision, Topic
from .kit import Card
from .table import Rider, Table, points

_ASTRAY = 0.1  # how often `random` also considers staying put and going back
_USUAL_ROLL = 7
_AMBLE = 3  # squares a turn, once there is no bonus to race for: each move draws a card
_CARD_WORTH = 3.0  # roughly, in points


def wander(decision: Decision, rng: Random) -> Choice:
    """Any choice, but mostly onward and back out of camp once a day at most, or no day would end."""
    choices, rider = decision.choices, decision.rider
    if decision.topic is Topic.MOVE and rng.random() >= _ASTRAY:
        choices = [choice for choice in choices if choice.path[-1] > rider.square] or choices
    elif decision.topic is Topic.RIDE_BACK and rider.rode_back:
        choices = [choice for choice in choices if choice.declines]
    return rng.choice(choices)


def sensible(table: Table, decision: Decision) -> Choice:
    return max(decision.choices, key=lambda choice: _worth(table, decision, choice))


def _worth(table: Table, decision: Decision, choice: Choice) -> float:
    """More is better, and declining is worth nothing."""
    rider = decision.rider
    if choice.declines:
        return 0
    card = choice.card if isinstance(choice.card, Card) else None
    cost = _use(table, rider, card)
    match decision.topic:
        case Topic.MOVE:
            return _route_worth(table, rider, choice.path)
        case Topic.DROP_CRINGE:
            assert card and choice.other
            return 100_000 * card.points + table.rules.score(choice.other.seat) + points(choice.other.kept)
        case Topic.OFFER:
            spare = card and rider.resources.count(card) > 1
            return 1 / (1 + cost) if spare or (card and rider.trouble) else -1
        case Topic.ANSWER_OFFER:
            return _use(table, rider, decision.offered, extra=1) - cost - 0.01 if card else -1
        case Topic.CLOSE_TRADE:
            return 1 if decision.offered and decision.offered not in rider.resources else -1
        case Topic.RIDE_BACK:
            near = tuple(range(table.stage.camp - _USUAL_ROLL, table.stage.camp))
            return -1 if rider.rode_back else _gains(table, rider, (rider.square, *near)) - 1
    return 1 / (1 + cost)  # yes to pairs and rescues, at the least cost


def _use(table: Table, rider: Rider, card: Card | None, extra: int = 0) -> float:
    """What a Resource is worth to this rider: the points of the STOPs it solves, shared among its copies."""
    if not card:
        return 0
    if card.pouch or table.solves(card, rider):
        return 1000
    stops = (stop for stop in table.kit.cards if card.name in stop.solved_by or (card.filter and stop.thirst))
    worth = sum(stop.points for stop in stops if rider.card.name not in stop.solved_by)
    return worth / max(1, rider.resources.count(card) + extra)


def _gains(table: Table, rider: Rider, path: Path) -> int:
    """The points to be had from those met on the way, by rescues and by losing Cringe."""
    met = [other for other in table.others_on(path, rider) if other is not table.co_rider(rider)]
    gains = points(rider.cringe) if any(other.square != path[0] for other in met) else 0
    if not table.co_rider(rider):
        gains += sum(other.trouble.points for other in met if other.trouble and table.remedies(rider, other))
    return gains


def _route_worth(table: Table, rider: Rider, path: Path) -> float:
    camp = table.stage.camp
    advance = path[-1] - rider.square
    gains = _gains(table, rider, path)
    if advance <= 0:
        # Going back only to drop Cringe invites the same in return, for ever.
        worthwhile = rider.square == camp or gains > points(rider.cringe)
        return gains + advance / 2 if gains and worthwhile else advance - 100
    bonus = table.rules.bonus()
    if path[-1] == camp:
        return gains + bonus - _CARD_WORTH / 2
    lead = max(other.square for other in table.riders)
    if bonus and lead - rider.square <= _USUAL_ROLL:
        return gains + advance * bonus / camp
    return gains + _CARD_WORTH - abs(advance - _AMBLE) / 2 if advance >= _AMBLE else gains - _CARD_WORTH
