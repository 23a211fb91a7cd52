"""What cards do: drawing, solving, rescuing, dropping Cringe and trading."""

from collections.abc import Callable

from pyramid_rules.bikepacking import rules as bike
from pyramid_rules.bikepacking.rules import move_of

from . import trading
from .board import Path
from .choices import Answer, Decision, Steps, Topic
from .kit import Card, Kind
from .table import Rider, Table


class CardPlay:
    def __init__(self, table: Table, feed: Callable[[int], None], tell: Callable[[str], None]) -> None:
        self._table = table
        self._feed = feed
        self._tell = tell

    def draw(self, rider: Rider) -> Steps[None]:
        """Draw a card and act on it (B4). No card acts on a stopped rider, who draws for help (B9)."""
        pack = self._table.pack
        if not pack:  # play goes on without drawing (B8)
            return
        card = pack.popleft()
        if card.kind is Kind.RESOURCE:
            self._tell(f"{rider.name} draws a Resource.")
            rider.resources.append(card)
            yield from self._use_resources(rider)
            return
        drew = f"{rider.name} draws the {card.kind.value} {card}"
        if card.kind is Kind.CRINGE or (card.kind is Kind.STORY and card.points):
            self._tell(f"{drew}.")
            rider.place_of(card).append(card)
        elif card.stop and not rider.stopped_by:
            self._tell(f"{drew}: STOP.")
            rider.stopped_by = card
            self._feed(move_of(bike.STOP, rider.seat))
            yield from self._use_resources(rider)
        else:
            pack.append(card)
            applies = not rider.stopped_by and (not card.only or rider.card.name in card.only)
            effects = self._act(rider, card) if applies else []
            self._tell(f"{drew}: {' and '.join(effects) or 'it does not apply'}.")
            yield from self._use_resources(rider)  # the card may have taken the Hip Pouch

    def _act(self, rider: Rider, card: Card) -> list[str]:
        table = self._table
        effects = []
        for name in card.lose:
            lost = next((held for held in rider.resources if held.name == name), None)
            if lost:
                rider.resources.remove(lost)
                table.pack.append(lost)
                effects.append(f"loses {lost}")
        square = max(1, min(rider.square + card.move, table.stage.camp - 1))
        if square != rider.square:
            party = table.party(rider)
            if len(party) == 1 and table.co_rider(rider):  # a stopped co-rider is left behind (B11)
                self._feed(move_of(bike.SPLIT, rider.seat))
            for mover in party:
                mover.square = square
            effects.append(f"moves to square {square}")
        return effects

    def _use_resources(self, rider: Rider) -> Steps[None]:
        """Solve the rider's own STOP if anything can, and then get down to the limit (B4)."""
        remedies = self._table.remedies(rider, rider)
        if remedies:
            choices = [Answer(f"Use {remedy.name}", remedy) for remedy in remedies]
            choice = yield from _pick(
                Decision(rider, Topic.SOLVE, f"How do you solve {rider.stopped_by}?", choices)
            )
            self._tell(f"{rider.name} solves {rider.stopped_by} with {remedies[choices.index(choice)].name}.")
            self._free(rider, rider, choice)
            self._feed(move_of(bike.SOLVE, rider.seat))
        while surplus := rider.surplus():
            choices = [Answer(f"Put {card} under the pack", card) for card in surplus]
            choice = yield from _pick(Decision(rider, Topic.DISCARD, "You carry too much.", choices))
            self._spend(rider, choice)
            self._tell(f"{rider.name} puts a Resource under the pack.")

    def _spend(self, rider: Rider, choice: Answer) -> None:
        if isinstance(choice.card, Card):  # an ability is never used up
            rider.resources.remove(choice.card)
            self._table.pack.append(choice.card)

    def _free(self, stopped: Rider, helper: Rider, remedy: Answer) -> None:
        assert stopped.stopped_by
        self._spend(helper, remedy)
        helper.kept.append(stopped.stopped_by)
        stopped.stopped_by = None

    def offer_rescue(self, helper: Rider, stopped: Rider) -> Steps[None]:
        """Once the two have met, a helper with the right Resource or ability may rescue (B6)."""
        remedies = self._table.remedies(helper, stopped)
        if not remedies:
            return
        choices = [Answer(f"Rescue {stopped.name} with {remedy.name}", remedy) for remedy in remedies]
        choices.append(Answer(f"Leave {stopped.name} there", declines=True))
        stop = stopped.stopped_by
        choice = yield Decision(helper, Topic.RESCUE, f"{stopped.name} is stopped by {stop}.", choices)
        if choice.card:
            self._tell(f"{helper.name} rescues {stopped.name} with {choice.card.name} and keeps {stop}.")
            self._free(stopped, helper, choice)
            self._feed(move_of(bike.RESCUE, stopped.seat, helper.seat))
            yield from self._use_resources(helper)

    def drop_cringe(self, rider: Rider, path: Path) -> Steps[None]:
        """Let the rider drop Cringe on anyone passed or landed on (B4)."""
        table = self._table
        met = [other for other in table.others_on(path[1:], rider) if other is not table.co_rider(rider)]
        while met and rider.cringe:
            choices = [
                Answer(f"Drop {card} on {other.name}", card, other)
                for card in dict.fromkeys(rider.cringe)
                for other in met
            ]
            choices.append(Answer("Keep your Cringe", declines=True))
            choice = yield Decision(rider, Topic.DROP_CRINGE, "Drop Cringe?", choices)
            if not isinstance(choice.card, Card) or not choice.other:
                return
            rider.cringe.remove(choice.card)
            choice.other.cringe.append(choice.card)
            self._tell(f"{rider.name} drops {choice.card} on {choice.other.name}.")

    def trade(self, rider: Rider, other: Rider) -> Steps[None]:
        if (yield from trading.trade(rider, other, self._tell)):
            yield from self._use_resources(rider)
            yield from self._use_resources(other)


def _pick(decision: Decision) -> Steps[Answer]:
    """Asks only if there is something to choose."""
    return decision.choices[0] if len(decision.choices) == 1 else (yield decision)
