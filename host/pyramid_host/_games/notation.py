"""What a game supplies so that its moves can be read from a record and written to one."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import ClassVar, Generic, TypeVar

from pyramid_rules import game
from pyramid_rules.game import Game

from .._text.words import Words, quote

RulesT = TypeVar("RulesT", bound=Game)

RAW_VERB = "move"  # a move by its number, for one that the rules cannot put into words
MOST_TITLE_LETTERS = 40

_SHARED_REFUSALS = {
    game.NOT_A_MOVE: "that is not a move at this level of the game",
    game.GAME_OVER: "the game is already over",
    game.BAD_SETUP: "those players and house rules do not go together",
}


class Notation(ABC, Generic[RulesT]):
    """A line is `NAME VERB ...` or `VERB ...`. The caller applies each move to `rules` as it goes, so every
    method sees the state just before the move in hand.
    """

    PLAYER_VERBS: ClassVar[Sequence[str]] = ()  # verbs that follow the name of the seat whose turn it is
    ANY_SEAT_VERBS: ClassVar[Sequence[str]] = ()  # verbs that follow any player's name
    PLAIN_VERBS: ClassVar[Sequence[str]] = ()  # player verbs whose words make the same one move in any game
    TABLE_VERBS: ClassVar[Sequence[str]] = ()  # verbs that begin a line, with no name
    NAMING_VERBS: ClassVar[Sequence[str]] = ()  # table verbs whose line ends in a new name
    REFUSALS: ClassVar[Mapping[int, str]] = {}  # the core's codes in words, each citing its rule
    TITLED: ClassVar[bool] = False  # whether it stands in for other games, so that a record may have a title
    FACES_NEED_STATE: ClassVar[bool] = False  # whether `faces` must see the rules as they were at the roll
    LOGGED_SEATS: ClassVar[range] = range(0)  # in a record of its last level, whatever a pyramid seats
    SEATS_RULE: ClassVar[str]  # the rule that bounds the number of players, such as "C1"
    TURN_RULE: ClassVar[str]  # the rule that a move out of turn breaks

    def __init__(self, rules: RulesT, names: list[str]) -> None:
        self.rules = rules
        self.names = names  # by seat; a line that seats a late player appends to it

    @classmethod
    def seat_verbs(cls) -> tuple[str, ...]:
        return (*cls.PLAYER_VERBS, *cls.ANY_SEAT_VERBS)

    @classmethod
    def implied_level(cls, fitting: Sequence[int], first_words: Collection[str]) -> int:
        """The level of a record that names none, from those that fit its number of players."""
        return fitting[-1]

    @abstractmethod
    def read(self, seat: int | None, verb: str, words: Words) -> Iterable[int]:
        """The moves of one line. Raises InputError for a line that is not well formed."""

    @abstractmethod
    def write(self, moves: Sequence[int], at: int) -> tuple[str, int]:
        """The line that begins with `moves[at]`, a legal move, and how many moves it holds."""

    def name_late_players(self) -> None:
        """Make up a name for any seat that a move by number has added. Most games add none."""
        return

    def why_not_resumable(self) -> str:
        """What keeps a dealer from taking up the game from its moves alone, if anything does."""
        return "only a game saved by 'pyramid play' can be resumed, since records lack the hands"

    def faces(self, move: int) -> Iterable[tuple[str, str, Sequence[str]]]:
        """For the fairness table: each die of a roll as its name, its face and its equally likely faces."""
        return ()

    def sets_up(self, move: int) -> bool:
        """Whether the move comes before play itself, so that different games may well share it."""
        return self.rules.turn() < 0

    def title(self) -> str | None:
        """What the moves call the game, if it is TITLED."""
        return None

    def lowest_wins(self) -> bool:
        return False

    def named_winners(self) -> bool:
        """Whether the players said who won, so that several winners are a team and not a tie."""
        return False

    def scored(self) -> bool:
        """False for a result that has only its winners."""
        return True

    def refusal(self, code: int) -> str:
        return self.REFUSALS.get(code) or _SHARED_REFUSALS[code]

    def read_seat(self, words: Words) -> int:
        return words.name("player", self.names)

    def name(self, seat: int) -> str:
        return quote(self.names[seat])
