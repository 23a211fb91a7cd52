"""The statistics as tables of words, so that the terminal and the page say the same."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from .._games import GAMES
from .._library.fairness import LEAST_EXPECTED, SIGNIFICANCE, DieTest
from .._library.stats import Standing, Stats
from .._text.phrases import counted
from .._text.words import fold
from .people import FIRST_RATING, SETTLING_GAMES, Meetings, Person

MOST_HEAD_TO_HEAD = 12  # people; the table grows as their square


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    numbers: Collection[int]  # the columns that are set to the right
    note: str = ""
    keys: int = 1  # how many of the first columns tell the rows apart
    ends_in_a_list: bool = False  # whether the last column can wrap at its commas
    leads: dict[tuple[int, int], int] = field(default_factory=dict)  # by row and column; below 0 is behind


def summary(stats: Stats, selection: str) -> str:
    left_out = f" ({stats.unfinished:,} unfinished, not counted)" if stats.unfinished else ""
    return ", ".join(filter(None, [counted(stats.finished, "finished game") + left_out, selection]))


def rating_of(person: Person) -> str:
    return "-" if person.rating is None else f"{person.rating}{'?' * person.provisional}"


def league(people: Sequence[Person]) -> Table:
    rows = [
        (each.name, rating_of(each), *_wins(each), str(each.streak or "-"), str(each.best_streak or "-"))
        for each in people
    ]
    notes = [f"Ratings start at {FIRST_RATING} and move with each place against other people."]
    if any(each.provisional and each.ratings for each in people):
        notes.append(f"? marks fewer than {SETTLING_GAMES} such games.")
    notes.append("A streak is wins in a row.")
    if any(each.shared_wins for each in people):
        notes.append("A shared win counts for each winner.")
    headings = ("Player", "Rating", "Played", "Wins", "Share", "Streak", "Best streak")
    return Table("People", headings, rows, range(1, len(headings)), " ".join(notes))


def _wins(row: Person | Standing) -> tuple[str, str, str]:
    return str(row.played), str(row.wins), f"{row.wins / row.played:.0%}"


def details(stats: Stats, people: Sequence[Person]) -> Iterator[Table]:
    """All that follows the league's own table."""
    if rivals := [person for person in people if person.met]:
        yield _head_to_head(rivals)
    spelt = {fold(person.name): person.name for person in people}
    for (title, lowest_wins), rows in groupby(stats.standings, lambda row: (row.title, row.lowest_wins)):
        people_first = sorted(rows, key=lambda row: row.bot or not row.named)
        yield Table(
            f"{title} (lowest wins)" if lowest_wins else title,
            ("Player", "Played", "Wins", "Share", "Mean score", "Best"),
            [(_label(row, spelt), *_wins(row), *_scores(row)) for row in people_first],
            range(1, 6),
        )
    if stats.dice:
        yield _dice(stats.dice)


def _scores(row: Standing) -> tuple[str, str]:
    return ("-", "-") if row.mean_score is None else (f"{row.mean_score:z.1f}", str(row.best_score))


def _label(row: Standing, spelt: dict[str, str]) -> str:
    if row.bot:
        return f"{row.player} (bot)"
    return spelt[fold(row.player)] if row.named else f"{row.player} (unnamed)"


def _head_to_head(rivals: Sequence[Person]) -> Table:
    regulars = sorted(rivals, key=lambda person: -len(person.ratings))[:MOST_HEAD_TO_HEAD]
    shown = [person for person in rivals if person in regulars]
    met = [[one.against(other) for other in shown] for one in shown]
    note = "How often the row's player finished ahead of the column's, then behind"
    note += ", then level." if any(each.level for row in met for each in row) else "."
    if len(shown) < len(rivals):
        note += f" These are the {len(shown)} of {len(rivals)} people who played most."
    return Table(
        "Head to head",
        ("", *(person.name for person in shown)),
        [(person.name, *map(_tally, row)) for person, row in zip(shown, met, strict=True)],
        range(1, len(shown) + 1),
        note,
        leads={
            (down, across): each.ahead - each.behind
            for down, row in enumerate(met)
            for across, each in enumerate(row, 1)
        },
    )


def _tally(met: Meetings) -> str:
    return "-".join(map(str, met if met.level else met[:2])) if any(met) else "."


def _dice(tests: Sequence[DieTest]) -> Table:
    note = (
        "p is the chance that a fair die would look at least this uneven, by the "
        f"chi-squared test, which needs {LEAST_EXPECTED} rolls a face. Fair dice are called suspicious "
        f"in at most about {SIGNIFICANCE:.0%} of libraries."
    )
    headings = ("Game", "Die", "Rolls", "p", "Verdict", "Faces")
    return Table("Dice", headings, list(map(_die_row, tests)), (2, 3), note, keys=2, ends_in_a_list=True)


def _die_row(test: DieTest) -> tuple[str, ...]:
    faces = ", ".join(f"{face}: {count}" for face, count in test.counts.items())
    if test.p_value is None:
        chance, verdict = "-", "too few rolls"
    else:
        chance = "<0.001" if test.p_value < 0.001 else f"{test.p_value:.3f}"
        verdict = "SUSPICIOUS" if test.suspicious else "looks fair"
    return GAMES[test.game].title, test.die, str(test.rolls), chance, verdict, faces
