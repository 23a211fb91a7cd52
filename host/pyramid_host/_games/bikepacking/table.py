"""What the core is never told: where the riders are, what they hold, and the pack."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from pyramid_rules.bikepacking import rules as bike
from pyramid_rules.game import NOBODY

from ..._system.errors import InputError
from .board import Stage
from .kit import Card, Kind, Kit, RiderCard

_ROOM = 4  # the Resources that a rider can carry (B4)
_ROOM_WITH_POUCH = 6


@dataclass(eq=False)
class Rider:
    seat: int
    name: str
    card: RiderCard
    square: int = 0
    resources: list[Card] = field(default_factory=list)  # hidden from the others
    kept: list[Card] = field(default_factory=list)  # Stories and solved Situations
    cringe: list[Card] = field(default_factory=list)
    stopped_by: Card | None = None  # the STOP that halts this rider
    rode_back: bool = False  # whether this rider has left camp again today

    def cards(self) -> list[Card]:
        """All that this rider holds. A STOP is not held until it is solved."""
        return self.resources + self.kept + self.cringe

    def place_of(self, card: Card) -> list[Card]:
        return {Kind.RESOURCE: self.resources, Kind.CRINGE: self.cringe}.get(card.kind, self.kept)

    def surplus(self) -> list[Card]:
        """The Resources of which one must go, if any must. One Hip Pouch is worn, and takes no room."""
        pouches = [card for card in self.resources if card.pouch]
        if len(pouches) > 1:
            return pouches[-1:]
        carried = [card for card in self.resources if not card.pouch]
        return list(dict.fromkeys(carried)) if len(carried) > (_ROOM_WITH_POUCH if pouches else _ROOM) else []


def points(cards: list[Card]) -> int:
    return sum(card.points for card in cards)


class Table:
    def __init__(self, kit: Kit, rules: bike.Rules, names: list[str], rng: Random) -> None:
        """Deal each rider a rider card and a Resource (B1)."""
        self.kit = kit
        self.rules = rules
        resources = [card for card in kit.cards if card.kind is Kind.RESOURCE]
        self.check_room(len(names))
        cards = list(kit.cards)
        self.riders = []
        for seat, rider_card in enumerate(rng.sample(kit.riders, len(names))):
            resource = resources.pop(rng.randrange(len(resources)))
            cards.remove(resource)
            self.riders.append(Rider(seat, names[seat], rider_card, resources=[resource]))
        rng.shuffle(cards)
        self.pack = deque(cards)  # drawn from the left; "under the pack" is the right

    def check_room(self, seats: int) -> None:
        kit = self.kit
        resources = sum(card.kind is Kind.RESOURCE for card in kit.cards)
        for key, count in (("rider", len(kit.riders)), ("resource", resources)):
            if count < seats:
                raise InputError(
                    f"{kit.path}: {seats} riders need as many [[{key}]] cards, and it has {count} (B1)"
                )

    def seat_late(self, name: str, rng: Random) -> None:
        """A late player is dealt as the others were (B1). At a camp, every Resource is in the pack."""
        taken = [rider.card for rider in self.riders]
        rider_card = rng.choice([card for card in self.kit.riders if card not in taken])
        at = rng.choice([at for at, card in enumerate(self.pack) if card.kind is Kind.RESOURCE])
        self.riders.append(Rider(len(self.riders), name, rider_card, resources=[self.pack[at]]))
        del self.pack[at]

    @property
    def stage(self) -> Stage:
        return self.kit.stages[min(self.rules.day(), self.rules.last_day())]

    def in_camp(self, rider: Rider) -> bool:
        return self.rules.status(rider.seat) == bike.IN_CAMP

    def on_the_road(self, rider: Rider) -> bool:
        """Whether the rider is between camps. In one nobody trades, pairs or drops Cringe (B16, B17)."""
        return 0 < rider.square < self.stage.camp

    def co_rider(self, rider: Rider) -> Rider | None:
        seat = self.rules.co_rider(rider.seat)
        return None if seat == NOBODY else self.riders[seat]

    def party(self, rider: Rider) -> list[Rider]:
        """Those who move when this rider does (B10, B11)."""
        co_rider = self.co_rider(rider)
        return [rider, co_rider] if co_rider and not co_rider.stopped_by else [rider]

    def others_on(self, squares: tuple[int, ...], rider: Rider) -> list[Rider]:
        return [
            other
            for other in self.riders
            if other.square in squares and other is not rider and self.on_the_road(other)
        ]

    def remedies(self, helper: Rider, stopped: Rider) -> list[Card | RiderCard]:
        """The ability and the Resources with which `helper` could free `stopped`."""
        if not stopped.stopped_by:
            return []
        remedies: list[Card | RiderCard] = (
            [helper.card] if helper.card.name in stopped.stopped_by.solved_by else []
        )
        return remedies + [card for card in dict.fromkeys(helper.resources) if self.solves(card, stopped)]

    def solves(self, card: Card, stopped: Rider) -> bool:
        stop = stopped.stopped_by
        if not stop or card.kind is not Kind.RESOURCE:
            return False
        # Lake water solves thirst only with the Filter (B13).
        filtered = card.filter and stop.thirst and self.stage.beside_lake(stopped.square)
        return filtered or card.name in stop.solved_by

    def all_cards(self) -> Iterator[Card]:
        yield from self.pack
        for rider in self.riders:
            yield from rider.cards()
            if rider.stopped_by:
                yield rider.stopped_by
