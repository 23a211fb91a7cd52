"""A game being played, and its file: a record with a comment that lets the cards be dealt again."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

from .._games import GAMES
from .._records.header import chosen_rules
from .._records.reader import read_record
from .._records.record import Record
from .._records.saving import reading_of, save_record
from .._records.writer import format_record
from .._system.errors import InputError
from .._text.textfile import read_text
from . import bot_files
from .chance import Chance, Draw
from .lineup import BOTS, Lineup
from .own_bots import MOST_CHOICES, OwnBot, is_file, seat_own_bots

_MARK = "# pyramid play: "
_HINT = -1  # a hint is kept among the answers, since a bot's thinking may draw on the game's generator
_UNDO = -2  # and so is an undo, since what it took back comes out again
_DUE_MARK = "# pyramid play, undone rolls:"  # for a record that keeps no answers
_DUE_LINE = re.compile(rf"^{_DUE_MARK}(.*)\n?", re.MULTILINE)


@dataclass(frozen=True)
class Opening:
    """A record from elsewhere that hides nothing. Its text is kept, and play is added below it."""

    record: Record
    text: str
    due: tuple[Draw, ...] = ()

    def save(self, path: Path, moves: Sequence[int], due: Sequence[Draw]) -> None:
        table = self.record.begin()
        for move in self.record.moves:
            table.rules.apply(move)
        lines, at = [self.text.rstrip("\n")], 0
        while at < len(moves):
            line, count = table.write(moves, at)
            for move in moves[at : at + count]:
                table.rules.apply(move)
            lines.append(line)
            at += count
        if due and not table.rules.over():
            lines.append(" ".join([_DUE_MARK, *("{}:{}:{}".format(*draw) for draw in due)]))
        whole = replace(self.record, moves=[*self.record.moves, *moves])
        save_record(path, "\n".join(lines) + "\n", reading_of(whole))


class _Asked(NamedTuple):
    """A person's choice, as an undo needs it."""

    seat: int
    steps: int  # how many choices came before it
    generator: tuple[Any, ...]


class Sitting:
    """The seed and the answers fix everything else, the built-in bots' moves included.

    A user's bot answers as a person does, so its file may change before the game is resumed.
    """

    def __init__(self, lineup: Lineup, seed: int, opening: Opening | None = None) -> None:
        self.lineup = lineup
        self.opening = opening
        self.seed = seed
        self.answers: list[int] = []
        self._own_bots: dict[int, OwnBot] = {}
        self._asked: list[_Asked] = []
        self._deal(opening.due if opening else ())
        lineup.run_bots(self.dealer, self._choose)

    def _deal(self, due: Sequence[Draw]) -> None:
        self._chance = Chance(str(self.seed))
        self._chance.due = list(due)
        self._steps: list[int] = []  # every seat's choices, by index
        self._made: Counter[int] = Counter()  # how many of them were each seat's
        moves = self.opening.record.moves if self.opening else ()
        self.dealer = self.lineup.deal(self.seed, moves, self._chance)

    def _choose(self, choice: object) -> None:
        self._steps.append(self.dealer.choices().index(choice))
        self._made[self.dealer.decider()] += 1
        with self._chance.dealing():
            self.dealer.choose(choice)

    def load_own_bots(self) -> None:
        self._own_bots = seat_own_bots(self.lineup.bots, self.seed)
        bot_files.remember(self.lineup.bots)

    def run_own_bots(self) -> None:
        """Play until a person must decide. If a bot fails, the game stands at its question."""
        dealer = self.dealer
        while not dealer.finished() and (seat := dealer.decider()) in self._own_bots:
            self.answer(self._own_bots[seat].pick(dealer, self._made[seat] + 1))
            dealer.stalled |= self._made[seat] >= MOST_CHOICES

    def answer(self, index: int) -> None:
        """Make the decider's choice, and let the built-in bots play on."""
        seat, choice = self.dealer.decider(), self.dealer.choices()[index]
        if not self.lineup.bots[seat]:
            self._asked.append(_Asked(seat, len(self._steps), self._chance.getstate()))
        self._choose(choice)
        self.lineup.run_bots(self.dealer, self._choose)
        self.answers.append(index)

    def can_undo(self) -> bool:
        return bool(self._asked)

    def undo(self) -> None:
        """Go back to the last question that a person answered. This makes a new `dealer`."""
        asked = self._asked.pop()
        steps = self._steps[: asked.steps]
        self._deal(self._chance.drawn + self._chance.due)
        for index in steps:
            self._choose(self.dealer.choices()[index])
        self._chance.setstate(asked.generator)
        # The choice goes unnamed, since it may be a secret from whoever typed the undo.
        name = self.lineup.names[asked.seat]
        self.dealer.news[:] = [f"Undone: {name}'s last choice, and all that followed it."]
        self.answers.append(_UNDO)

    def hint(self) -> str:
        self.answers.append(_HINT)
        return self.dealer.label(self.dealer.sensible_choice())

    def save(self, path: Path) -> None:
        dealer = self.dealer
        if self.opening:
            self.opening.save(path, dealer.moves, self._chance.due)
            return
        text = f"# {dealer.caveat}\n" if dealer.caveat else ""
        record = self.lineup.record(dealer.moves)
        text += format_record(record)
        if not dealer.finished():
            data = self.lineup.data and str(self.lineup.data.resolve())
            place = {**asdict(self.lineup), "data": data, "seed": self.seed, "answers": self.answers}
            place["bots"] = list(map(bot_files.full_path, self.lineup.bots))
            text += f"{_MARK}{json.dumps(place, separators=(',', ':'))}\n"
        save_record(path, text, reading_of(record))


def resume(path: Path, seed: int, bots: Sequence[str]) -> Sitting:
    """`seed` and `bots` serve for a record that names neither, as `pyramid play` did not save it.

    `bots` also says where the files of users' bots are now.
    """
    record, table = read_record(path)
    text = read_text(path)
    lines = [line for line in text.split("\n") if line.startswith(_MARK)]
    if table.rules.over():
        raise InputError(f"{path}: this game is over; 'pyramid replay' tells its story")
    if not lines:
        if reason := table.why_not_resumable():
            raise InputError(f"{path}: {reason}")
        kinds = cycle(bots)
        seats = tuple(next(kinds) if record.bots >> seat & 1 else "" for seat in range(record.seats))
        lineup = Lineup(record.game, tuple(record.names), seats, tuple(chosen_rules(record)))
        return Sitting(lineup, seed, Opening(record, _DUE_LINE.sub("", text), _read_due(text)))
    try:
        sitting = _deal_again(json.loads(lines[-1].removeprefix(_MARK)))
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        sitting = None
    if not sitting or sitting.dealer.moves != record.moves:
        raise InputError(
            f"{path}: the game cannot be dealt again: this file, its deck or the program has changed"
        )
    try:
        seats = tuple(bot_files.allowed(bot, bots) for bot in sitting.lineup.bots)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    sitting.lineup = replace(sitting.lineup, bots=seats)
    return sitting


def _read_due(text: str) -> tuple[Draw, ...]:
    found = re.findall(r"\b(\d{1,4}):(\d{1,4}):(\d{1,4})\b", " ".join(_DUE_LINE.findall(text)))
    draws = ((int(start), int(stop), int(number)) for start, stop, number in found)
    return tuple(draw for draw in draws if draw[0] <= draw[2] < draw[1])


def _deal_again(place: dict[str, Any]) -> Sitting | None:
    names, bots = tuple(map(str, place["names"])), tuple(place["bots"])
    known = all(bot in ("", *BOTS) or is_file(bot) for bot in bots)
    if place["game"] not in GAMES or len(names) != len(bots) or not known:
        return None
    data = Path(place["data"]) if place["data"] else None
    edition, late = place.get("edition", 1), tuple(place.get("late", ()))
    lineup = Lineup(place["game"], names, bots, tuple(place["rules"]), data, edition, late)
    sitting = Sitting(lineup, place["seed"])
    for answer in place["answers"]:
        if sitting.dealer.finished():
            return None
        if not bots[sitting.dealer.decider()]:
            sitting.dealer.news.clear()
        if answer == _HINT:
            sitting.hint()
        elif answer == _UNDO:
            sitting.undo()
        else:
            sitting.answer(answer)
    return sitting
