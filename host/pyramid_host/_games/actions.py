"""A game's actions at one moment: their words, and who may make which.

The rules' `ACTIONS` give each kind's arguments and sender, and a game's `word` gives its words. Phones, the
terminal, users' bots, hints, the table's story and the review are all made from those two.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import groupby, product
from typing import ClassVar, Generic, NamedTuple, TypeVar

from pyramid_rules.actions import HOST, LAST_SEAT, PLAYER, Action, Argument
from pyramid_rules.game import KIND_MASK, NOBODY, NOT_A_MOVE, Game

from .._system.errors import InputError
from .notation import Notation
from .offer import Field, Fix, Number, Offer, Question

RulesT = TypeVar("RulesT", bound=Game)

_RULE_NUMBERS = re.compile(r" \([A-Z]\d[^)]*\)")
_MOST_TRIED = 20  # of a fix's values; of a wider range only the ends are


@dataclass(frozen=True)
class Wording:
    """One action in words. Only a player's own actions need more than a deed."""

    seat: int  # whose action it is, or NOBODY
    deed: str  # for everyone's ears, after the player's name if it has one; empty if not worth telling
    group: str = ""
    label: str = ""  # on a phone's button
    parts: Mapping[str, str | int] = field(default_factory=dict)  # for a page to draw it by
    stakes: str = ""  # what it costs and can pay
    question: str = ""  # that the panel asks before it makes this move
    typed: str = ""  # in the terminal's list
    noun: str = ""  # in a review, as in "Best was a red ticket"
    reveals: bool = False  # whether it shows something that was hidden


class Told(NamedTuple):
    player: str | None
    text: str


def fixed(what: str, was: object, now: object) -> Wording:
    return Wording(NOBODY, f"Fixed: {what}, from {was} to {now}")


def copy_of(rules: RulesT) -> RulesT:
    twin = copy(rules)
    twin.state = rules.state[:]
    return twin


class Actions(ABC, Generic[RulesT]):
    """Everything here is of the game as it stands before the move in hand, and changes nothing."""

    ACTIONS: ClassVar[Sequence[Action]]
    NOTATION: type[Notation[RulesT]]  # which has the refusals' words
    ABOUT: ClassVar[Mapping[str, str]]  # a line for the "game", any "bots", and each level and house rule
    FIXES: ClassVar[Mapping[int, str]] = {}  # by kind, a label for each of the host's actions
    VALUE_WORDS: ClassVar[Mapping[bytes, Sequence[str]]] = {}  # by an argument's name, from the value 0
    LONGEST_SILENCE_S: ClassVar[float] = 0  # for which play may keep the device from answering

    def __init__(self, rules: RulesT, names: Sequence[str]) -> None:
        self.rules = rules
        self.names = names

    # What a game supplies

    @abstractmethod
    def word(self, move: int) -> Wording:
        """For any legal move, and for a player's move in range even if the rules refuse it."""

    def roll_label(self) -> str:
        """For the seat whose turn it is, or nothing if it cannot roll now."""
        return ""

    def roll_stakes(self) -> str:
        return ""

    def candidates(self, seat: int) -> Iterable[int | Number]:
        """The moves to weigh for a seat. A game whose players give a number must list those itself."""
        return self.moves_of(action.kind for action in self.ACTIONS if action.sender == PLAYER)

    def notice(self, seat: int) -> str:
        """What the seat should know that its choices don't say, such as what the table is waiting for."""
        return ""

    def has_secrets(self, seat: int) -> bool:
        return False

    def odds_job(self) -> tuple[str, Callable[[], object]] | None:
        """All that the table's odds depend on, and the slow job that works them out."""
        return None

    def hint_job(self, seat: int) -> Callable[[], list[tuple[int | None, str]]] | None:
        """The slow job that gives the seat's best moves, with None for a roll, and a line about each."""
        return None

    def blind_offers(self, seat: int) -> list[Offer]:
        """For the host, who moves for the seat and must learn none of its secrets."""
        return self.offers(seat)

    def late_move(self) -> int | None:
        """The move that would add a seat now."""
        return None

    def may_roll_start(self, bots_turn: bool) -> bool:
        """Whether the host is to ask for starting places, since no player can."""
        return False

    def dice_sets(self, own: bytes) -> list[str]:
        """The names of sets to choose from. `own` are the owner's, packed as the device keeps them."""
        return []

    @classmethod
    def read_set(cls, typed: str, own: bytes) -> bytes:
        """One of those, or any other that is spelt out. Raises InputError."""
        raise InputError("only Any dice has sets of dice")

    def set_in_use(self) -> bytes:
        return b""

    # What is made from that

    def offers(self, seat: int) -> list[Offer]:
        """What the seat may do now."""
        return [offer for offer in self.weighed(seat) if not offer.refusal]

    def weighed(self, seat: int) -> Iterator[Offer]:
        """The seat's own actions, with those that are unavailable now. With no seats, they are NOBODY's."""
        if self.rules.turn() == seat and not self.rules.over() and (label := self.roll_label()):
            yield Offer("roll", label, None, stakes=self.roll_stakes())
        for candidate in self.candidates(seat):
            number = candidate if isinstance(candidate, Number) else None
            move = candidate.move(candidate.lowest) if isinstance(candidate, Number) else candidate
            words = self.word(move)
            if words.seat == seat and self._code(move) != NOT_A_MOVE:
                question = "" if number else words.question
                refusal = self.refusal(move)
                yield Offer(words.group, words.label, candidate, words.parts, words.stakes, question, refusal)

    def fixes(self) -> list[Fix]:
        """The fixes, real dice and other actions of the host's that the rules would take now in some form."""
        listed = (
            Fix(self.FIXES[action.kind], tuple(map(self._field, action.arguments)), action)
            for action in self.ACTIONS
            if action.sender == HOST and action.kind in self.FIXES
        )
        return [fix for fix in listed if self._is_open(fix)]

    def refusal(self, move: int) -> str:
        """Why the rules refuse a move, as a sentence, or nothing."""
        return self._reason(self._code(move))

    def start_refusal(self, level: int, seats: int, options: int) -> str:
        return self._reason(copy_of(self.rules).start(level, seats, options))

    def _reason(self, code: int) -> str:
        if not code:
            return ""
        reason = _RULE_NUMBERS.sub("", self.NOTATION(self.rules, list(self.names)).refusal(code))
        return f"{reason[0].upper()}{reason[1:]}."

    def rolls_or_reveals(self, move: int) -> bool:
        """Whether taking this legal move back would leave its player knowing more."""
        return self.rules.is_roll(move) or self.word(move).reveals

    def tell(self, *moves: int) -> Told:
        """One line of a record as a sentence. Its last move speaks for it."""
        words = type(self)(self.after(*moves[:-1]), self.names).word(moves[-1])
        if words.seat == NOBODY or not words.deed:
            return Told(None, words.deed[:1].upper() + words.deed[1:])
        return Told(self.names[words.seat], f"{self.names[words.seat]} {words.deed}")

    # For a game's own use

    def action_of(self, move: int) -> Action:
        return next(action for action in self.ACTIONS if action.kind == move & KIND_MASK)

    def moves_of(self, kinds: Iterable[int]) -> Iterator[int]:
        """Every move of these kinds that is in range."""
        for action in map(self.action_of, kinds):
            ranges = (argument.values(self.rules.seats()) for argument in action.arguments)
            yield from (action.move(*values) for values in product(*ranges))

    def after(self, *moves: int) -> RulesT:
        rules = copy_of(self.rules)
        for move in moves:
            rules.apply(move)
        return rules

    def questioned(self, number: Number, question: Callable[[int], str]) -> Number:
        """The number, with the question that each of its moves raises."""
        questions = []
        for text, group in groupby(
            range(number.lowest, number.highest + 1), lambda n: question(number.move(n))
        ):
            if text:
                values = list(group)
                questions.append(Question(values[0], values[-1], text))
        return number._replace(questions=tuple(questions))

    def _code(self, move: int) -> int:
        return copy_of(self.rules).apply(move)

    def _field(self, argument: Argument) -> Field:
        values = argument.values(self.rules.seats())
        words = self.names if argument.highest == LAST_SEAT else self.VALUE_WORDS.get(argument.name, ())
        return Field(argument.name.decode(), values, words[values.start : values.stop] if words else ())

    def _is_open(self, fix: Fix) -> bool:
        ranges = [field.values for field in fix.fields]
        tried = (each if len(each) <= _MOST_TRIED else (each[0], each[-1]) for each in ranges)
        return any(not self._code(fix.move(values)) for values in product(*tried))
