"""Bikepacking as a seat or an onlooker may see it. Each rider's Resources and the pack are secret."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyramid_rules.bikepacking import rules as bike
from pyramid_rules.bikepacking.rules import Rules

from ..snapshot import Snapshot, name_of, standing
from .board import Water
from .kit import Card, Kit
from .table import Rider, Table
from .wording import camp_name

_PHASES = {bike.RIDE: "ride", bike.GOBLIN: "goblin", bike.TALLY: "tally"}
_STATUSES = {bike.RIDING: "riding", bike.STOPPED: "stopped", bike.IN_CAMP: "in camp", bike.WAITING: "waiting"}


@dataclass(frozen=True)
class SheetLine:
    rider: str
    status: str  # "riding", "stopped", "in camp", or "waiting" to join at the next camp (B18)
    co_rider: str | None
    spoon_pieces: int
    missed_turn: bool  # whether the last roll passed this rider by, for a spoon piece (B7)
    cringe: int  # the points held at the last tally
    banked: int  # what the last tally came to


@dataclass(frozen=True)
class GameSnapshot(Snapshot):
    phase: str  # "ride", "goblin" (nobody can roll), "tally" or "over"
    day: int  # from 1
    camp: str  # where that day ends
    camps: tuple[str, ...]  # where each day of this ride ends
    dice: tuple[int, int] | None  # the last roll
    roller: str | None  # who rolled last today
    first_in: str | None  # who reached today's camp first
    last_bonus: int  # what the latest arrival earned (B15)
    sheet: tuple[SheetLine, ...]

    def facts(self) -> dict[str, object]:
        if not self.players:
            return super().facts()
        riders = {
            line.rider: {
                "status": line.status,
                "co_rider": line.co_rider,
                "spoon_pieces": line.spoon_pieces,
                "cringe": line.cringe,
            }
            for line in self.sheet
        }
        return {**super().facts(), "day": self.day, "phase": self.phase, "riders": riders}


@dataclass(frozen=True)
class OpenCard:
    label: str
    points: int


@dataclass(frozen=True)
class Stop:
    label: str
    solved_by: tuple[str, ...]  # the names of Resources and rider cards
    thirst: bool  # whether the Filter also solves it, beside a lake (B13)


@dataclass(frozen=True)
class RiderOnRoute:
    name: str
    rider_card: str
    crosses_water: bool
    solves: tuple[str, ...]  # the Situations that the rider card solves
    square: int
    kept: tuple[OpenCard, ...]  # Stories and solved Situations
    cringe: tuple[OpenCard, ...]
    stopped_by: Stop | None
    resource_count: int
    resources: tuple[str, ...] | None  # only for the viewer


@dataclass(frozen=True)
class DealtSnapshot(GameSnapshot):
    camp_square: int
    waters: tuple[Water, ...]
    pack_size: int
    riders: tuple[RiderOnRoute, ...]


def take(rules: Rules, names: Sequence[str], viewer: int | None) -> GameSnapshot:
    day, roll = min(rules.day(), rules.last_day()), rules.last_roll()
    sheet = tuple(
        SheetLine(
            rider=names[seat],
            status=_STATUSES[bike.IN_CAMP if rules.over() else rules.status(seat)],
            co_rider=name_of(names, rules.co_rider(seat)),
            spoon_pieces=rules.pieces(seat),
            missed_turn=bool(rules.missed() >> seat & 1),
            cringe=rules.cringe(seat),
            banked=rules.banked(seat),
        )
        for seat in range(rules.seats())
    )
    return GameSnapshot(
        **vars(standing("bikepacking", rules, names, viewer)),
        phase="over" if rules.over() else _PHASES[rules.phase()],
        day=day + 1,
        camp=camp_name(day),
        camps=tuple(map(camp_name, range(rules.first_day(), rules.last_day() + 1))),
        dice=(bike.seat_of(roll), bike.value_of(roll)) if roll else None,
        roller=name_of(names, rules.roller()),
        first_in=name_of(names, rules.first_in()),
        last_bonus=rules.bonus_won(),
        sheet=sheet,
    )


def take_dealt(table: Table, viewer: int | None) -> DealtSnapshot:
    return DealtSnapshot(
        **vars(take(table.rules, [rider.name for rider in table.riders], viewer)),
        camp_square=table.stage.camp,
        waters=table.stage.waters,
        pack_size=len(table.pack),
        riders=tuple(_on_route(rider, table.kit, viewer) for rider in table.riders),
    )


def _on_route(rider: Rider, kit: Kit, viewer: int | None) -> RiderOnRoute:
    stop = rider.stopped_by
    return RiderOnRoute(
        name=rider.name,
        rider_card=rider.card.name,
        crosses_water=rider.card.boat,
        solves=tuple(dict.fromkeys(card.name for card in kit.cards if rider.card.name in card.solved_by)),
        square=rider.square,
        kept=_open_cards(rider.kept),
        cringe=_open_cards(rider.cringe),
        stopped_by=Stop(str(stop), stop.solved_by, stop.thirst) if stop else None,
        resource_count=len(rider.resources),
        resources=tuple(map(str, rider.resources)) if rider.seat == viewer else None,
    )


def _open_cards(cards: Sequence[Card]) -> tuple[OpenCard, ...]:
    return tuple(OpenCard(str(card), card.points) for card in cards)
