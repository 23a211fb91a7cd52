"""The people of a library across all its games: ratings, wins, streaks and who finished ahead of whom."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, groupby, permutations, takewhile
from typing import NamedTuple

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

from .._library import results
from .._library.summary import GameSummary
from .._text.words import fold

FIRST_RATING = 1000
SETTLING_GAMES = 5  # with fewer rated games than this, a rating is provisional

_POINTS_PER_MU = 10
# This model compares every pair, so a better place always gains more. Plackett-Luce does not, with ties.
# Beta is the luck in one result. `tests/bench/library.py` measures which multiple of the usual one is best.
_MODEL = BradleyTerryFull(beta=6 * 25 / 6)


@dataclass(eq=False)
class Person:
    skill: BradleyTerryFullRating = field(default_factory=_MODEL.rating)
    spellings: Counter[str] = field(default_factory=Counter)
    won: list[bool] = field(default_factory=list)  # for each game, oldest first
    shared_wins: int = 0
    ratings: list[float] = field(default_factory=list)  # after each game against another person
    met: defaultdict["Person", Counter[str]] = field(default_factory=lambda: defaultdict(Counter), repr=False)

    @property
    def name(self) -> str:
        return self.spellings.most_common(1)[0][0]

    @property
    def rating(self) -> int | None:
        return round(self.ratings[-1]) if self.ratings else None

    @property
    def provisional(self) -> bool:
        return len(self.ratings) < SETTLING_GAMES

    @property
    def played(self) -> int:
        return len(self.won)

    @property
    def wins(self) -> int:
        return sum(self.won)

    @property
    def streak(self) -> int:
        """Wins in a row, up to this person's latest game."""
        return sum(takewhile(bool, reversed(self.won)))

    @property
    def best_streak(self) -> int:
        return max(sum(run) for _, run in groupby(self.won))

    def against(self, other: "Person") -> "Meetings":
        return Meetings(**self.met.get(other, Counter()))

    def as_json(self) -> dict[str, object]:
        return {
            "player": self.name,
            "rating": self.rating,
            "deviation": round(self.skill.sigma * _POINTS_PER_MU) if self.ratings else None,
            "provisional": self.provisional,
            "rated": len(self.ratings),
            "played": self.played,
            "wins": self.wins,
            "shared_wins": self.shared_wins,
            "streak": self.streak,
            "best_streak": self.best_streak,
        }


class Meetings(NamedTuple):
    """How one person finished against another, in the games that both played."""

    ahead: int = 0
    behind: int = 0
    level: int = 0


def rank_people(games: Sequence[GameSummary]) -> list[Person]:
    """The games come oldest first. Settled ratings lead, so that one lucky evening cannot top the table."""
    people: defaultdict[str, Person] = defaultdict(Person)
    for game in games:
        if not game.has_result:
            continue
        places, seats, winners = {}, {}, game.winners
        for seat, place in zip(game.seats, results.places(game), strict=True):
            if results.is_person(seat):
                person = people[fold(seat.name)]
                person.spellings[seat.name] += 1
                person.won.append(seat.won)
                person.shared_wins += seat.won and len(winners) > 1
                places[person], seats[person] = place, seat
        rivals = defaultdict(list)
        for (one, own), (other, theirs) in permutations(places.items(), 2):
            if results.are_rivals(game, seats[one], seats[other]):
                rivals[one].append(other)
                one.met[other]["ahead" if own < theirs else "behind" if own > theirs else "level"] += 1
        _rate(places, rivals)
    return sorted(
        people.values(),
        key=lambda each: (each.provisional, not each.ratings, -each.skill.mu, -each.wins, fold(each.name)),
    )


def _rate(places: dict[Person, int], rivals: dict[Person, list[Person]]) -> None:
    """Each is rated against their own rivals. The model's teams would expect the larger side to win."""

    def rated(field: list[Person]) -> list[BradleyTerryFullRating]:
        teams = _MODEL.rate([[each.skill] for each in field], ranks=[places[each] for each in field])
        return [skill for (skill,) in teams]

    if rivals and all(len(others) == len(rivals) - 1 for others in rivals.values()):
        skills = rated(list(rivals))
    else:
        skills = [rated([person, *others])[0] for person, others in rivals.items()]
    for person, skill in zip(rivals, skills, strict=True):
        person.skill = skill
        person.ratings.append(FIRST_RATING + (skill.mu - _MODEL.mu) * _POINTS_PER_MU)


def league_json(people: Sequence[Person]) -> dict[str, object]:
    return {
        "people": [person.as_json() for person in people],
        "head_to_head": [
            {"player": one.name, "opponent": other.name, **one.against(other)._asdict()}
            for one in people
            for other in sorted(one.met, key=lambda each: fold(each.name))
        ],
    }


def lookalikes(people: Sequence[Person]) -> Iterator[tuple[Person, Person]]:
    """Pairs who never met, and whose names differ only in accents, spaces or stops. The rarer is first."""
    from anyascii import anyascii

    alike = defaultdict(list)
    for person in sorted(people, key=lambda each: each.played):
        if bare := "".join(filter(str.isalnum, anyascii(person.name).lower())):
            alike[bare].append(person)
    for group in alike.values():
        yield from ((rare, usual) for rare, usual in combinations(group, 2) if usual not in rare.met)
