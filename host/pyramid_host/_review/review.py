"""A record's review, from which the terminal, the JSON and the page are all made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from .._games.camel_up.analysis.accounts import Account, accounts_of
from .._games.camel_up.analysis.moves import without_secrets
from .._games.camel_up.analysis.race import Race, race_story
from .._games.camel_up.analysis.verdicts import Verdict, verdicts_of
from .._games.snapshot import Snapshot
from .._records.record import Record

Progress = Callable[[float], None]  # is told the share that is done, and may raise to stop the work

SLIGHT = 0.05  # a loss below this is not worth a word
_JUDGED_GAME = "camel-up"
_PLACES = 9  # of decimals in JSON


@dataclass(frozen=True)
class Review:
    record: Record
    end: Snapshot
    verdicts: list[Verdict] = field(default_factory=list)
    accounts: list[Account] = field(default_factory=list)  # by seat; none for a game without pounds
    race: Race = field(default_factory=lambda: Race({}, []))

    def is_bot(self, seat: int) -> bool:
        return bool(self.record.bots >> seat & 1)

    def loss(self, seat: int) -> float:
        return sum(verdict.loss for verdict in self.verdicts if verdict.seat == seat)

    def costliest(self, count: int) -> list[Verdict]:
        """People's, unless only bots played. A chance that was missed turn after turn is given once."""
        people = [verdict for verdict in self.verdicts if not self.is_bot(verdict.seat)]
        worst: dict[tuple[int, int, str], Verdict] = {}
        for verdict in sorted(people or self.verdicts, key=lambda verdict: -verdict.loss):
            worst.setdefault((verdict.seat, verdict.leg, verdict.best), verdict)
        return [verdict for verdict in worst.values() if verdict.loss >= SLIGHT][:count]

    def facts(self, lines: Sequence[int]) -> dict[str, object]:
        """What `--json` prints. `lines` has each move's line in the file."""
        names = self.record.names
        decisions = [
            {
                "line": lines[verdict.at],
                "player": names[verdict.seat],
                "move": verdict.move,
                "best": verdict.best,
                "loss": _rounded(verdict.loss),
                "worth": _rounded(verdict.worth),
                "best_worth": _rounded(verdict.best_worth),
                "leg": verdict.leg,
                "sure": verdict.sure,
            }
            for verdict in self.verdicts
        ]
        players = {
            names[seat]: {
                "loss": _rounded(self.loss(seat)),
                **{part: _rounded(pounds) for part, pounds in account.parts.items()},
                "money": account.money,
                "pending": _rounded(account.prospects[-1] - account.money),
                "bot": self.is_bot(seat),
            }
            for seat, account in enumerate(self.accounts)
        }
        upsets = [
            {"camel": each.camel, "leg": each.leg, "chance": _rounded(each.chance), "line": lines[each.moves]}
            for each in self.race.upsets
        ]
        return self.end.facts() | {"decisions": decisions, "players": players, "upsets": upsets}


def review_of(record: Record, progress: Progress = lambda share: None) -> Review:
    """Every move of the record must be legal."""
    table = record.begin()
    for move in record.moves:
        table.rules.apply(move)
    end = record.kind.snapshot(table.rules, table.names)
    if record.game != _JUDGED_GAME:
        return Review(record, end)

    def stage(begins: float, ends: float) -> Callable[[int], None]:
        return lambda at: progress(begins + (ends - begins) * at / len(record.moves))

    # The later stages mostly reuse the positions that the first has solved.
    verdicts = verdicts_of(record, stage(0, 0.9))
    accounts = accounts_of(record, stage(0.9, 0.95))
    return Review(record, end, verdicts, accounts, race_story(record, stage(0.95 if verdicts else 0, 1)))


def for_onlookers(record: Record) -> Record:
    """The record less anything that is still a secret at its end."""
    return replace(record, moves=without_secrets(record)) if record.game == _JUDGED_GAME else record


def _rounded(number: float) -> float:
    return round(number, _PLACES) + 0.0  # which turns -0.0 into 0.0
