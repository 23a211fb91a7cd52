"""The lines of Any dice in a record."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from pyramid_rules.any_dice import Rules, dice_set
from pyramid_rules.any_dice import rules as core
from pyramid_rules.game import KIND_MASK

from ..._system.errors import InputError
from ..._text.words import Words, fold, split, unknown
from ..notation import RAW_VERB, Notation
from .set_line import read_set, word_for, write_set
from .sets import DiceSet, Die, moves_of, read_face, set_in, title_in

_BARE = {"refill": core.REFILL, "next": core.NEXT}
_IN_TURN = ("roll", "draw", "hold", "next", "score")
_BAG_WANTED = "these dice are in a bag, so the line is 'draw' (A5)"
_NO_BAG = "these dice are in no bag, so the line is 'roll' (A5)"


class GameNotation(Notation[Rules]):
    PLAYER_VERBS = _IN_TURN
    ANY_SEAT_VERBS = ("add",)
    TABLE_VERBS = ("set", "roll", "draw", "hold", "next", "refill", "fix", "end", "carry")
    SEATS_RULE = "A8"
    TURN_RULE = "A8"
    LOGGED_SEATS = range(1, 21)
    TITLED = True
    FACES_NEED_STATE = True
    REFUSALS = {
        dice_set.BAD_SET: "that makes no set of dice (A1)",
        dice_set.BAG_TOO_BIG: f"a bag holds at most {dice_set.MOST_RESULTS} results (A5)",
        core.NO_SET: "the dice come first, as in 'set 2d6' (A1)",
        core.UNFINISHED: "the move before left a set or a throw unfinished (A2)",
        core.WRONG_DICE: "that roll does not fit these dice (A3)",
        core.NOT_IN_BAG: "that is already out of the bag (A5)",
        core.NOTHING_TO_HOLD: "dice are held after a roll of this turn, of several at once (A4)",
        core.BAG_IS_FULL: "nothing is out of a bag (A5)",
        core.TOO_MANY_POINTS: f"a score stays within {core.MOST_POINTS:,}, up or down (A8)",
        core.NO_ROLLS_LEFT: "this turn has had all its rolls (A4)",
    }

    def sets_up(self, move: int) -> bool:
        return move & KIND_MASK <= dice_set.PART

    def title(self) -> str | None:
        return title_in(self.rules)

    def lowest_wins(self) -> bool:
        return self.rules.lowest_wins()

    def named_winners(self) -> bool:
        return self.rules.named_winners()

    def scored(self) -> bool:
        return self.rules.scored()

    def why_not_resumable(self) -> str:
        return "Any dice has no rules to play by here; 'pyramid push' puts it on the device"

    def read(self, seat: int | None, verb: str, words: Words) -> Iterable[int]:
        if verb == "end":
            return [core.move_of(core.WIN, 0, self._read_winners(words)) if words else core.END]
        if verb == "set":
            if self.rules.seats() > core.MOST_SEATS:
                raise InputError(f"a game with dice takes up to {core.MOST_SEATS} players (A8)")
            return moves_of(read_set(words))
        if verb in _BARE:
            return [_BARE[verb]]
        if verb == "score" or verb == "add":
            if verb == "add" and seat is not None:
                return [core.points_move(core.ADD, seat, _points(words))]
            return [core.points_move(core.SCORE, 0, _points(words))]
        if verb == "fix":
            is_turn = words.choice("thing to fix", ("score", "turn"))
            seat = self.read_seat(words)
            return [
                core.move_of(core.FIX_TURN, seat)
                if is_turn
                else core.points_move(core.FIX_SCORE, seat, _points(words))
            ]
        dice = self._set()
        if verb == "hold":
            return [core.move_of(core.HOLD, 0, _read_held(self.rules.places(), words))]
        if verb == "carry":
            return [self._read_carried(words)]
        if (verb == "draw") != bool(dice.bag):
            raise InputError(_BAG_WANTED if dice.bag else _NO_BAG)
        if dice.at_once > 1:
            return self._read_handful(dice, words)
        return [_read_draw(dice, words)] if dice.bag else self._read_throw(dice, words)

    def _read_winners(self, words: Words) -> int:
        if words.choice("ending", ("won", "lost")):
            return 0
        if not words:
            return (1 << self.rules.seats()) - 1
        words.skip("by")
        winners = 1 << self.read_seat(words)
        while words:
            words.skip(*{"and"}.difference(map(fold, self.names)))
            winners |= 1 << self.read_seat(words)
        return winners

    def _set(self) -> DiceSet:
        if dice := set_in(self.rules):
            return dice
        raise InputError(self.refusal(core.NO_SET))

    def _read_throw(self, dice: DiceSet, words: Words) -> list[int]:
        staying = self.rules.staying()
        rolled = [at for at in range(len(dice.dice)) if not staying >> at & 1]
        faces = _read_faces([dice.dice[at] for at in rolled], words)
        face_of = dict(zip(rolled, faces, strict=True))
        moves = []
        first = 0
        while first < len(dice.dice):
            end, number = self.rules.end_of_roll(first), 0
            for at in reversed(range(first, end)):
                number = number * (len(dice.dice[at].faces) + 1) + face_of.get(at, 0)
            moves.append(core.move_of(core.ROLL, first, number))
            first = end
        return moves

    def _read_handful(self, dice: DiceSet, words: Words) -> Iterator[int]:
        """A name that like dice share means the first that can come out once the moves before are made."""
        typed, names = words.rest(), _drawn_names(dice)
        if len(typed) != 2 * dice.at_once:
            raise InputError(
                f"give {dice.at_once} dice, each with its face, as in 'draw 1 skull 4 star' (A5)"
            )
        for name, face in zip(typed[::2], typed[1::2], strict=True):
            alike = [at for at, die in enumerate(dice.dice) if fold(die.label()) == fold(name)]
            if alike and fold(name) not in map(fold, names):
                die = next(filter(self.rules.in_bag, alike), alike[0])
            else:
                die = Words([name]).name("die", names)
            yield core.move_of(core.DRAW, die, _face_number(dice.dice[die], face))

    def _read_carried(self, words: Words) -> int:
        rules, place = self.rules, dice_set.MOST_BARS
        if words.choice("thing carried", ("rolls", "total")):
            if not rules.bars():
                raise InputError("these dice have no totals (A6)")
            place = rules.bar_of(words.number("total", rules.least(), rules.most(), "A6"))
        return core.move_of(core.CARRY, place, words.number("count", 0, core.MOST_COUNTED))

    def write(self, moves: Sequence[int], at: int) -> tuple[str, int]:
        """Moves by number can make a set that has no spelling, or half a throw. Those stay numbers."""
        rules, move = self.rules, moves[at]
        verb = move & KIND_MASK
        if verb > core.DRAW:
            return self._write_simple(verb, move), 1
        if verb == dice_set.DESCRIBE or (rules.settled() and verb != dice_set.PART):
            with suppress(InputError):
                line = self._write_set(moves, at) if verb < core.ROLL else self._write_roll(moves, at)
                first, *rest = split(line)
                meant = list(self.read(None, first, Words(rest)))
                if list(moves[at : at + len(meant)]) == meant:
                    return (line if verb < core.ROLL else self._in_turn(line)), len(meant)
        return f"{RAW_VERB} {move}", 1

    def _in_turn(self, line: str) -> str:
        return f"{self.name(self.rules.turn())} {line}" if self.rules.seats() else line

    def _write_set(self, moves: Sequence[int], at: int) -> str:
        rules = Rules()
        rules.state[:] = self.rules.state
        for move in moves[at : at + dice_set.MOST_PARTS + 2]:
            rules.apply(move)
            if dice := set_in(rules):
                return write_set(dice)
        raise InputError(self.refusal(core.UNFINISHED))

    def _write_roll(self, moves: Sequence[int], at: int) -> str:
        rules, dice = self.rules, self._set()
        throw = [moves[at]]
        if dice.at_once > 1:
            throw = list(moves[at : at + dice.at_once])
        while not dice.bag and rules.end_of_roll(core.place_of(throw[-1])) < len(dice.dice):
            if at + len(throw) == len(moves):
                raise InputError(self.refusal(core.UNFINISHED))
            throw.append(moves[at + len(throw)])
        words = []
        for move in throw:
            if dice.bag == "dice":
                words.append(word_for(_drawn_names(dice)[core.place_of(move)]))
            words += [word_for(die.faces[face - 1].text) for die, face in self._landed(move)]
        return " ".join(["draw" if dice.bag else "roll", *words])

    def _write_simple(self, verb: int, move: int) -> str:
        place, number, points = core.place_of(move), core.number_of(move), core.points_of(move)
        match verb:
            case core.HOLD:
                held = [str(die + 1) for die in range(dice_set.MOST_DICE) if number >> die & 1]
                return self._in_turn(f"hold {' '.join(held) or 'none'}")
            case core.NEXT:
                return self._in_turn("next")
            case core.SCORE:
                return self._in_turn(f"score {points}")
            case core.ADD:
                return f"{self.name(place)} add {points}"
            case core.FIX_SCORE:
                return f"fix score {self.name(place)} {points}"
            case core.FIX_TURN:
                return f"fix turn {self.name(place)}"
            case core.WIN:
                names = [self.name(seat) for seat in range(self.rules.seats()) if number >> seat & 1]
                if len(names) == self.rules.seats():
                    return "end won"
                return f"end won by {' '.join(names)}" if names else "end lost"
            case core.CARRY if place == dice_set.MOST_BARS:
                return f"carry rolls {number}"
            case core.CARRY:
                return f"carry total {self.rules.least() + place * self.rules.bar_width()} {number}"
        return "refill" if verb == core.REFILL else "end"

    def _landed(self, move: int) -> Iterator[tuple[Die, int]]:
        dice = set_in(self.rules)
        if dice and self.rules.is_roll(move) and (move & KIND_MASK == core.DRAW) == bool(dice.bag):
            for at, die in enumerate(dice.dice):
                if 0 < (face := self.rules.face_in(move, at)) <= len(die.faces):
                    yield die, face

    def faces(self, move: int) -> Iterable[tuple[str, str, Sequence[str]]]:
        """A die's name says what faces it has, since the table pools the dice of one name."""
        for die, face in self._landed(move):
            texts = [each.text for each in die.faces]
            name = f"d{len(texts)}" + ("" if die.is_plain() else f" ({', '.join(texts)})")
            # A bag of results comes out evenly by design, which would hide an uneven die.
            yield (
                name + (" from a bag" * (self.rules.bag() == dice_set.BAG_OF_RESULTS)),
                texts[face - 1],
                texts,
            )


def _points(words: Words) -> int:
    typed = words.take("score")
    thousands, comma, rest = typed.partition(",")
    plain = thousands + rest if comma and len(rest) == 3 else typed
    return Words([plain]).number("score", -core.MOST_POINTS, core.MOST_POINTS, "A8")


def _listed(words: Words) -> list[str]:
    """The rest of the line. Numbers may be joined by commas alone, as in 2,1,3."""
    rest = words.rest()
    return [
        part for word in rest for part in (word.split(",") if word.replace(",", "").isdigit() else [word])
    ]


def _read_held(places: int, words: Words) -> int:
    words.skip("none")
    listed, held = Words(_listed(words)), 0
    while listed:
        held |= 1 << listed.number("place of a held die", 1, places, "A4") - 1
    return held


def _read_faces(dice: Sequence[Die], words: Words) -> list[int]:
    typed = _listed(words)
    if len(dice) == 1 and typed:  # a lone face needs no quotes
        typed = [" ".join(typed)]
    if len(typed) != len(dice):
        raise InputError(f"give a face for each die that is not held: {len(dice)}, not {len(typed)} (A3)")
    return [_face_number(die, word) for die, word in zip(dice, typed, strict=True)]


def _face_number(die: Die, typed: str) -> int:
    if die.is_plain():
        return Words([typed]).number(f"face of a d{len(die.faces)}", 1, len(die.faces), "A3")
    texts = [fold(face.text) for face in die.faces]
    if (spelt := fold(read_face(typed).text)) in texts:
        return texts.index(spelt) + 1
    if len(worded := {face for face in die.faces if fold(face.word or "") == fold(typed)}) == 1:
        return die.faces.index(worded.pop()) + 1
    raise unknown("face", typed, dict.fromkeys(face.text for face in die.faces))


def _drawn_names(dice: DiceSet) -> list[str]:
    """What a draw calls each die: its name if all have their own, and otherwise its place."""
    labels = [die.label() for die in dice.dice]
    distinct = all(labels) and len(set(map(fold, labels))) == len(labels)
    return labels if distinct else [str(place + 1) for place in range(len(labels))]


def _read_draw(dice: DiceSet, words: Words) -> int:
    if dice.bag == "dice":
        die = words.name("die", _drawn_names(dice))
        return core.move_of(core.DRAW, die, _read_faces([dice.dice[die]], words)[0])
    index = 0
    for each, face in reversed(list(zip(dice.dice, _read_faces(dice.dice, words), strict=True))):
        index = index * len(each.faces) + face - 1
    return core.move_of(core.DRAW, 0, index)
