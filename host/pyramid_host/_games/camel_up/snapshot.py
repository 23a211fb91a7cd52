"""Camel Up as a seat or an onlooker may see it. The only secret is the colours of the finish cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pyramid_rules.camel_up import bets
from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.rules import Rules
from pyramid_rules.camel_up.track import CAMELS, FIRST, LAST, RACERS, SECOND
from pyramid_rules.game import KIND_MASK

from ..snapshot import Snapshot, name_of, standing
from .position import COLOURS, DICE, PILES, Position

_PHASES = {core.SETTING: "setting", core.RACING: "racing", core.REVEALING: "revealing"}
_TICKETS_A_PILE = 4


@dataclass(frozen=True)
class Stack:
    space: int  # past the line it is above 16 or below 1
    camels: tuple[str, ...]  # from the bottom up


@dataclass(frozen=True)
class Tile:
    space: int
    cheers: bool
    owner: str | None  # None at a level with no players


@dataclass(frozen=True)
class Course:
    stacks: tuple[Stack, ...]
    tiles: tuple[Tile, ...]
    dice_in: tuple[str, ...]  # those that the next roll may bring out


@dataclass(frozen=True)
class Face:
    die: str
    colour: str  # the grey die shows black or white
    steps: int


@dataclass(frozen=True)
class Ticket:
    colour: str
    value: int


@dataclass(frozen=True)
class Holdings:
    """What a player has on the table. Money is the player's score."""

    player: str
    tickets: tuple[Ticket, ...]
    pyramid_tickets: int
    partner: str | None
    cards_in_hand: int


@dataclass(frozen=True)
class FinishCard:
    pile: str
    owner: str
    colour: str | None  # only for its owner until it is turned up, and only if the rules were told
    paid: int | None  # what it did to its owner's money; None while it lies face down


@dataclass(frozen=True)
class Run:
    """What a roll did on the track."""

    camel: str  # the grey die does not always move the colour that it shows (C11)
    carried: tuple[str, ...]  # from the bottom up
    from_space: int
    to_space: int
    tile: str | None  # "cheer" or "boo" if it landed on one
    tile_owner: str | None  # who got 1 for that (C12)


@dataclass(frozen=True)
class Roll:
    player: str | None
    face: Face
    run: Run | None  # None at the Pyramid level, which follows no camels
    ended_leg: bool


@dataclass(frozen=True)
class Payment:
    player: str
    on_first: int
    on_second: int
    on_others: int
    for_rolls: int
    from_partner: int
    change: int  # their sum, unless that would take the money below 0 (C16)


@dataclass(frozen=True)
class Leg:
    number: int
    first: str
    second: str
    last: str
    payments: tuple[Payment, ...]


@dataclass(frozen=True)
class GameSnapshot(Snapshot):
    phase: str  # "setting", "racing", "revealing" or "over"
    position: str  # the course as `pyramid odds` reads it
    course: Course
    dice_out: tuple[Face, ...]  # at the Pyramid level a leg's five stay on show until the next roll
    tickets_left: tuple[Ticket, ...]  # by colour, each pile from its top
    holdings: tuple[Holdings, ...]
    finish_cards: tuple[FinishCard, ...]  # in the order of turning up: the winner pile first (C19)
    hand: tuple[str, ...] | None  # the viewer's finish cards, less those whose colour was told when laid
    last_roll: Roll | None  # only while it is the latest move
    last_leg: Leg | None

    def facts(self) -> dict[str, object]:
        return {**super().facts(), "position": self.position}


def take(rules: Rules, names: Sequence[str], viewer: int | None) -> GameSnapshot:
    seats = range(rules.seats())
    position = Position.of(rules)
    taken = sum(rules.tickets(seat) for seat in seats)
    return GameSnapshot(
        **vars(standing("camel-up", rules, names, viewer)),
        phase="over" if rules.over() else _PHASES[rules.phase()],
        position=str(position),
        course=course_of(position, {rules.tile_of(seat): names[seat] for seat in seats}),
        dice_out=tuple(_face(rules.shown(die)) for die in range(len(DICE)) if rules.shown(die)),
        tickets_left=_tickets(rules, ~taken) if seats else (),
        holdings=tuple(_holdings(rules, names, seat) for seat in seats),
        finish_cards=tuple(_finish_cards(rules, names, viewer)) if seats else (),
        hand=_hand(rules, viewer) if viewer is not None and seats else None,
        last_roll=_last_roll(rules, names) if rules.last_move() & KIND_MASK == core.ROLL else None,
        last_leg=_last_leg(rules, names) if rules.legs_ended() else None,
    )


def course_of(position: Position, tile_owners: dict[int, str]) -> Course:
    return Course(
        tuple(Stack(space, _colours(camels)) for space, camels in sorted(position.stacks.items())),
        tuple(
            Tile(space, sign > 0, tile_owners.get(space)) for space, sign in sorted(position.tiles.items())
        ),
        tuple(name for die, name in enumerate(DICE) if position.dice >> die & 1),
    )


def _colours(camels: Sequence[int]) -> tuple[str, ...]:
    return tuple(COLOURS[camel] for camel in camels)


def _face(roll: int) -> Face:
    camel = core.roll_camel(roll)
    return Face(DICE[min(camel, RACERS)], COLOURS[camel], core.roll_steps(roll))


def _tickets(rules: Rules, bits: int) -> tuple[Ticket, ...]:
    return tuple(
        Ticket(COLOURS[racer], rules.ticket_value(depth))
        for racer in range(RACERS)
        for depth in range(_TICKETS_A_PILE)
        if bits >> racer * _TICKETS_A_PILE + depth & 1
    )


def _holdings(rules: Rules, names: Sequence[str], seat: int) -> Holdings:
    return Holdings(
        player=names[seat],
        tickets=_tickets(rules, rules.tickets(seat)),
        pyramid_tickets=rules.pyramid_tickets(seat),
        partner=name_of(names, rules.partner(seat)),
        cards_in_hand=rules.cards_left(seat),
    )


def _hand(rules: Rules, seat: int) -> tuple[str, ...]:
    return _colours([racer for racer in range(RACERS) if rules.hand(seat) >> racer & 1])


def _finish_cards(rules: Rules, names: Sequence[str], viewer: int | None) -> Iterator[FinishCard]:
    laid = [(pile, index) for pile in (bets.WINNER, bets.LOSER) for index in range(rules.pile_size(pile))]
    for order, (pile, index) in enumerate(laid):
        card = rules.card(pile, index)
        seat, colour = bets.card_seat(card), bets.card_colour(card)
        turned_up = order < rules.turned()
        known = turned_up or (seat == viewer and colour != bets.FACE_DOWN)
        paid = bets.card_change(card) if turned_up else None
        yield FinishCard(PILES[pile], names[seat], COLOURS[colour] if known else None, paid)


def _last_roll(rules: Rules, names: Sequence[str]) -> Roll:
    return Roll(
        player=names[rules.last_mover()] if rules.seats() else None,
        face=_face(rules.last_move()),
        run=None if rules.level() == core.PYRAMID else _last_run(rules, names),
        ended_leg=bool(rules.leg_over()),
    )


def _last_run(rules: Rules, names: Sequence[str]) -> Run:
    mover = rules.mover()
    carried = [camel for camel in range(CAMELS) if rules.unit() >> camel & 1 and camel != mover]
    return Run(
        camel=COLOURS[mover],
        carried=_colours(sorted(carried, key=rules.height)),
        from_space=rules.origin(),
        to_space=rules.space(mover),
        tile={1: "cheer", -1: "boo"}.get(rules.nudge()),
        tile_owner=name_of(names, rules.tipped()),
    )


def _last_leg(rules: Rules, names: Sequence[str]) -> Leg:
    first, second, last = (COLOURS[rules.ranked(rank)] for rank in (FIRST, SECOND, LAST))
    payments = tuple(
        Payment(
            player=names[seat],
            on_first=rules.gain(seat, bets.BY_FIRST),
            on_second=rules.gain(seat, bets.BY_SECOND),
            on_others=rules.gain(seat, bets.BY_OTHERS),
            for_rolls=rules.gain(seat, bets.BY_ROLLS),
            from_partner=rules.gain(seat, bets.BY_PARTNER),
            change=rules.gain(seat, bets.BY_LEG),
        )
        for seat in range(rules.seats())
    )
    return Leg(rules.legs_ended(), first, second, last, payments)
