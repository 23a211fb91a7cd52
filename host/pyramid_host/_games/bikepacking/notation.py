"""Bikepacking's lines in a record."""

from collections.abc import Iterable, Iterator, Sequence

from pyramid_rules.bikepacking import rules as bike
from pyramid_rules.bikepacking.rules import Rules, move_of, seat_of, value_of
from pyramid_rules.game import BAD_SETUP, KIND_MASK

from ..._system.errors import InputError
from ..._text.namelist import read_names
from ..._text.words import Words, add_name, fold
from ..notation import Notation
from .wording import CAMPS

_SEAT_VERBS = {
    "stop": bike.STOP,
    "solve": bike.SOLVE,
    "split": bike.SPLIT,
    "arrive": bike.ARRIVE,
    "back": bike.RIDE_BACK,
}
_VERB_OF = {kind: verb for verb, kind in _SEAT_VERBS.items()}
_FIXES = ("turn", "score", "pieces", "end")  # in the order of their kinds
_FACES = tuple("123456")


def _read_new_name(words: Words) -> str:
    """Two bare words could be one rider or two, so a name with spaces needs quotes of some kind."""
    typed = [words.take("name"), *words.rest()]
    names = typed if len(typed) == 1 else read_names(typed)
    if len(names) != 1:
        raise InputError("'join' takes one name, in quotes if it has spaces (B18)")
    return names[0]


class GameNotation(Notation[Rules]):
    PLAYER_VERBS = ("roll", "bank", "cringe")
    ANY_SEAT_VERBS = (*_SEAT_VERBS, "rescue", "pair")
    TABLE_VERBS = ("roll", "goblin", "join", "fix")
    NAMING_VERBS = ("join",)
    SEATS_RULE = "B1"
    TURN_RULE = "B3, B7, B14"
    REFUSALS = {
        BAD_SETUP: "a short game must end at a later camp than it starts from (B2)",
        bike.TALLY_FIRST: "everyone is in camp, and each must bank before anyone goes on (B16)",
        bike.NOT_ALL_IN: "nobody banks until all are in camp (B14)",
        bike.ALL_STOPPED: "nobody can roll until the Wood Goblin Rescue frees a rider or one rides back (B9)",
        bike.NOT_RIDING: "that rider is stopped, in camp or yet to join (B7, B14, B18)",
        bike.NOT_STOPPED: "that rider is not stopped (B4, B6)",
        bike.NOT_IN_CAMP: "only a rider in camp can ride back (B15)",
        bike.NO_RESCUER: "a rescuer is the rider who just rolled and rode alone, or the co-rider (B6)",
        bike.NO_PAIRS: "there are no pairs in a game of three (B10)",
        bike.NO_ROLLER: "a pair begins when the rider who just rolled ends on another, and can ride on (B10)",
        bike.ALREADY_PAIRED: "one of them already rides in a pair (B10)",
        bike.NOT_PAIRED: "that rider is not in a pair (B10)",
        bike.NO_GOBLIN: "the Wood Goblin Rescue comes only when nobody can ride (B9)",
        bike.TABLE_FULL: f"there are {bike.MOST_RIDERS} riders at most (B1)",
        bike.NO_CAMP_LEFT: "a late player needs a camp to join at before the end (B18)",
        bike.CAMP_PASSED: "the riders have already left that camp (B2)",
    }

    def read(self, seat: int | None, verb: str, words: Words) -> Iterator[int]:
        if verb == "roll":
            if seat is None and self.rules.seats():
                raise InputError("'roll' needs the rider's name before it")
            yield self._read_roll(words)
        elif seat is None:
            yield self._read_table_move(verb, words)
        elif verb == "rescue":
            yield move_of(bike.RESCUE, self.read_seat(words), seat)
        elif verb == "pair":
            other = self.read_seat(words)
            roller = self.rules.roller()
            if roller not in (seat, other):
                raise InputError(self.refusal(self.rules.refusal(bike.PAIR, other) or bike.NO_ROLLER))
            yield move_of(bike.PAIR, other if seat == roller else seat)
        elif verb == "cringe":
            yield self._read_cringe(words)
        elif verb == "bank":
            cards = words.number("points", 0, bike.MOST_POINTS)
            if words:
                words.choice("word", ["cringe"])
                yield self._read_cringe(words)
            yield move_of(bike.BANK, 0, cards)
        else:
            yield move_of(_SEAT_VERBS[verb], seat)

    @staticmethod
    def _read_roll(words: Words) -> int:
        dice = words.number("first die", 1, 6, "B3"), words.number("second die", 1, 6, "B3")
        if words.peek() == "real":
            words.take("word")
            return move_of(bike.REAL_ROLL, *dice)
        return move_of(bike.ROLL, *dice)

    @staticmethod
    def _read_cringe(words: Words) -> int:
        # The cards print Cringe as minus points, so people write it either way.
        return move_of(bike.HOLD_CRINGE, 0, abs(words.number("Cringe", -bike.MOST_POINTS, bike.MOST_POINTS)))

    def _read_table_move(self, verb: str, words: Words) -> int:
        if verb == "goblin":
            return move_of(bike.FREE_ALL)
        if verb == "join":
            add_name(self.names, _read_new_name(words))
            return move_of(bike.JOIN)
        kind = bike.FIX_TURN + words.choice("fix", _FIXES)
        if kind == bike.FIX_END:
            return move_of(kind, 0, words.choice("camp", CAMPS))
        seat = self.read_seat(words)
        if kind == bike.FIX_SCORE:
            score = words.number("score", bike.LOWEST_SCORE, bike.HIGHEST_SCORE)
            return move_of(kind, seat, score - bike.LOWEST_SCORE)
        return move_of(
            kind, seat, words.number("count", 0, bike.MOST_POINTS) if kind == bike.FIX_PIECES else 0
        )

    def write(self, moves: Sequence[int], at: int) -> tuple[str, int]:
        move = moves[at]
        following = moves[at + 1] if at + 1 < len(moves) else 0
        if move & KIND_MASK == bike.HOLD_CRINGE and following & KIND_MASK == bike.BANK:
            return f"{self._line(following)} cringe {value_of(move)}", 2
        return self._line(move), 1

    def _line(self, move: int) -> str:
        kind, seat, value = move & KIND_MASK, seat_of(move), value_of(move)
        rules = self.rules
        match kind:
            case bike.ROLL | bike.REAL_ROLL:
                roller = f"{self.name(rules.turn())} " if rules.seats() else ""
                return f"{roller}roll {seat} {value}{' real' if kind == bike.REAL_ROLL else ''}"
            case bike.PAIR:
                return f"{self.name(rules.roller())} pair {self.name(seat)}"
            case bike.RESCUE:
                return f"{self.name(value)} rescue {self.name(seat)}"
            case bike.FREE_ALL:
                return "goblin"
            case bike.JOIN:
                return f"join {self._late_name()}"
            case bike.HOLD_CRINGE:
                return f"{self.name(rules.turn())} cringe {value}"
            case bike.BANK:
                return f"{self.name(rules.turn())} bank {value}"
            case bike.FIX_TURN:
                return f"fix turn {self.name(seat)}"
            case bike.FIX_SCORE:
                return f"fix score {self.name(seat)} {value + bike.LOWEST_SCORE}"
            case bike.FIX_PIECES:
                return f"fix pieces {self.name(seat)} {value}"
            case bike.FIX_END:
                return f"fix end {CAMPS[value]}"
        return f"{self.name(seat)} {_VERB_OF[kind]}"

    def name_late_players(self) -> None:
        self._make_up_names(self.rules.seats())

    def _late_name(self) -> str:
        """The next seat's name, made up if the record has none."""
        self._make_up_names(self.rules.seats() + 1)
        return self.name(self.rules.seats())

    def _make_up_names(self, seats: int) -> None:
        number = len(self.names)
        while len(self.names) < seats:
            number += 1
            if f"rider{number}" not in map(fold, self.names):
                self.names.append(f"Rider{number}")

    def faces(self, move: int) -> Iterable[tuple[str, str, Sequence[str]]]:
        if not self.rules.is_roll(move):
            return ()
        return ("first die", str(seat_of(move)), _FACES), ("second die", str(value_of(move)), _FACES)
