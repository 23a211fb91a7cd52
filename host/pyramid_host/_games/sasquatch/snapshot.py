"""Camping with Sasquatch as a seat or an onlooker may see it. The hands and the deck are secret."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pyramid_rules.sasquatch import rules as core
from pyramid_rules.sasquatch.rules import Rules

from ..snapshot import Snapshot, name_of, standing
from .deck import Card, tally_of
from .wording import TICKS_PER_MS

_PHASES = {core.PLAYING: "playing", core.RACING: "racing", core.COUNTING: "counting"}


@dataclass(frozen=True)
class Slap:
    player: str
    time_ms: float | None  # since the race opened, if it was timed
    behind_ms: float | None  # since the slap before, if both were timed; 0 is a tie


@dataclass(frozen=True)
class Race:
    opener: str  # whose Sasquatch began it
    slaps: tuple[Slap, ...]  # the first first
    silent: int  # how many of those who race have not slapped
    loser: str | None  # who must take the pile by the slaps so far; None where the drawer says (S8)
    taker: str | None  # who took it, once that is settled


@dataclass(frozen=True)
class Tally:
    count: int  # of sets collected, or of cards in hand
    sasquatches: int
    points: int


@dataclass(frozen=True)
class SheetLine:
    player: str
    out_points: int
    collected: Tally | None  # None until it is counted, as is the next
    in_hand: Tally | None


@dataclass(frozen=True)
class GameSnapshot(Snapshot):
    phase: str  # "playing", "racing", "counting" or "over"
    races: int
    last_race: Race | None
    went_out: str | None
    sheet: tuple[SheetLine, ...]

    def facts(self) -> dict[str, object]:
        return {**super().facts(), "races": self.races, "out": self.went_out}


@dataclass(frozen=True)
class ShownCard:
    category: str
    picture: str


@dataclass(frozen=True)
class DealtSnapshot(GameSnapshot):
    playing: str  # whose turn it is, which the rules do not follow
    plays_left: int
    deck_size: int
    hand_sizes: Mapping[str, int]
    collected: Mapping[str, Tally]
    piles: Mapping[str, tuple[str, ...]]  # the pictures on the table, for every category
    slapped: tuple[ShownCard, ...]  # the Sasquatch and the cards on it, while a race is open
    hand: tuple[ShownCard, ...] | None  # the viewer's, sorted


def take(rules: Rules, names: Sequence[str], viewer: int | None) -> GameSnapshot:
    sheet = tuple(
        SheetLine(
            player=names[seat],
            out_points=core.OUT_POINTS if seat == rules.went_out() else 0,
            collected=_counted(rules, core.SETS, seat),
            in_hand=_counted(rules, core.HAND, seat),
        )
        for seat in range(rules.seats())
    )
    return GameSnapshot(
        **vars(standing("sasquatch", rules, names, viewer)),
        phase="over" if rules.over() else _PHASES[rules.phase()],
        races=rules.race_count(),
        last_race=_last_race(rules, names) if rules.race_count() else None,
        went_out=name_of(names, rules.went_out()),
        sheet=sheet,
    )


def take_dealt(
    rules: Rules,
    names: Sequence[str],
    viewer: int | None,
    *,
    playing: int,
    plays_left: int,
    deck_size: int,
    hands: Sequence[Sequence[Card]],
    collected: Sequence[Sequence[Card]],
    piles: Mapping[str, Sequence[Card]],
    slapped: Sequence[Card],
) -> DealtSnapshot:
    return DealtSnapshot(
        **vars(take(rules, names, viewer)),
        playing=names[playing],
        plays_left=plays_left,
        deck_size=deck_size,
        hand_sizes={name: len(hand) for name, hand in zip(names, hands, strict=True)},
        collected={
            name: _tally(core.SETS, tally_of(cards, core.SET_SIZE))
            for name, cards in zip(names, collected, strict=True)
        },
        piles={category: tuple(card.picture for card in pile) for category, pile in piles.items()},
        slapped=_shown(slapped),
        hand=None if viewer is None else _shown(sorted(hands[viewer])),
    )


def _last_race(rules: Rules, names: Sequence[str]) -> Race:
    slaps = []
    for index in range(rules.slap_count()):
        time, gap = rules.slap_time(index), rules.gap(index) if index else core.UNTIMED
        time_ms = time / TICKS_PER_MS if time else None
        behind_ms = None if gap == core.UNTIMED else gap / TICKS_PER_MS
        slaps.append(Slap(names[rules.slapper(index)], time_ms, behind_ms))
    return Race(
        opener=names[rules.opener()],
        slaps=tuple(slaps),
        silent=rules.silent(),
        loser=name_of(names, rules.loser()),
        taker=name_of(names, rules.taker()),
    )


def _counted(rules: Rules, verb: int, seat: int) -> Tally | None:
    tally = rules.counted(verb, seat)
    return None if tally == core.UNCOUNTED else _tally(verb, tally)


def _tally(verb: int, tally: int) -> Tally:
    return Tally(core.count_of(tally), core.sasquatches_of(tally), core.points(verb, tally))


def _shown(cards: Sequence[Card]) -> tuple[ShownCard, ...]:
    return tuple(ShownCard(card.category, card.picture) for card in cards)
