"""Camping with Sasquatch's record lines: the slap races and the score sheet."""

import re
from collections.abc import Iterable, Sequence

from pyramid_rules.game import KIND_MASK
from pyramid_rules.sasquatch import rules as core

from ..._system.errors import InputError
from ..._text.words import Words, fold, shown
from ..notation import Notation
from .wording import TICKS_PER_MS, UNITS, milliseconds, race_rule, tally_text

_VERBS = {
    "sasquatch": core.RACE,
    "slap": core.SLAP,
    "takes": core.TAKE,
    "out": core.OUT,
    "end": core.END,
    "collected": core.SETS,
    "holds": core.HAND,
}
# None of these is a player's verb, so that even a player named Fix can be told from a fix.
_FIXES = {
    "place": core.FIX + core.SLAP,
    "taker": core.FIX + core.TAKE,
    "first-out": core.FIX + core.OUT,
    "end": core.FIX + core.END,
    "collection": core.FIX + core.SETS,
    "hand": core.FIX + core.HAND,
}
_WORDS = {verb: word for words in (_VERBS, _FIXES) for word, verb in words.items()}


def _time_text(ticks: int) -> str:
    return milliseconds(ticks / TICKS_PER_MS)


def _read_time(words: Words) -> int:
    if not words:
        return 0
    word = fold(words.take("time"))
    words.skip("ms")
    number = re.fullmatch(r"([0-9]{1,5}(?:[.,][0-9]{1,2})?)(?:ms)?", word)
    ticks = round(float(number[1].replace(",", ".")) * TICKS_PER_MS) if number else 0
    if not 0 < ticks <= core.LATEST_SLAP:
        raise InputError(
            f"a slap's time is from {_time_text(1)} to {_time_text(core.LATEST_SLAP)}, "
            f"with up to two decimals, not '{shown(word)}'"
        )
    return ticks


def _read_tally(verb: int, words: Words) -> int:
    unit = UNITS[verb]
    count = words.number(f"count of {unit}s", 0, core.MOST_COUNTED)
    if verb == core.SETS and words.peek() in ("card", "cards"):
        raise InputError("count what was collected in sets of three, as in 'collected 4 sets' (S3)")
    words.skip(unit, f"{unit}s")
    if not words:
        return core.tally(count, 0)
    words.choice("word", ["with"])
    sasquatches = words.number("count of Sasquatches", 0, core.MOST_COUNTED)
    words.skip("sasquatch", "sasquatches")
    return core.tally(count, sasquatches)


class GameNotation(Notation[core.Rules]):
    ANY_SEAT_VERBS = tuple(word for word in _VERBS if word != "end")
    TABLE_VERBS = ("end", "fix")
    SEATS_RULE = "S1"
    TURN_RULE = "S4"
    REFUSALS = {
        core.RACE_IS_OPEN: "the race must be settled first, with a 'takes' line (S11)",
        core.NO_RACE: "a race begins with a line such as 'Ana sasquatch' (S5)",
        core.OWN_SASQUATCH: "with three or more players, the Sasquatch's own player does not race (S6)",
        core.SLAPPED_TWICE: "that player has already slapped in this race (S6)",
        core.OUT_OF_ORDER: "slaps are listed in order, and this time is earlier than one above (S6)",
        core.PLAY_HAS_ENDED: "play has ended, and only the counts are left (S11)",
        core.STILL_PLAYING: "the counts come after a line such as 'Ana out', or 'end' (S11)",
        core.ALREADY_COUNTED: "that count is already known; 'fix' corrects it (S13)",
        core.TOO_MANY_SASQUATCHES: "there are more Sasquatches than the sets or cards that hold them (S13)",
        core.OUT_WITH_CARDS: "the player who went out holds no cards (S11)",
        core.NO_SUCH_PLACE: "too few players slapped for that place (S6)",
    }

    def refusal(self, code: int) -> str:
        if code != core.WRONG_TAKER:
            return super().refusal(code)
        loser = self.names[self.rules.loser()]
        rule = race_rule(self.rules.seats(), self.rules.silent())
        return f"after those slaps it is {loser} who takes the pile ({rule})"

    def read(self, seat: int | None, verb: str, words: Words) -> Iterable[int]:
        fixing = core.FIX if verb == "fix" else 0
        code = list(_FIXES.values())[words.choice("thing to fix", list(_FIXES))] if fixing else _VERBS[verb]
        code -= fixing
        if seat is None:
            seat = 0 if code == core.END else self.read_seat(words)
        number = 0
        if code in UNITS:
            number = _read_tally(code, words)
        elif code == core.SLAP and not fixing:
            number = _read_time(words)
        elif code == core.SLAP:
            number = words.choice("place", ["none", *(str(place + 1) for place in range(len(self.names)))])
        return [core.move_of(code + fixing, seat, number)]

    def write(self, moves: Sequence[int], at: int) -> tuple[str, int]:
        move = moves[at]
        verb = move & KIND_MASK & ~core.FIX
        number = core.number_of(move)
        name = [] if verb == core.END else [self.name(core.seat_of(move))]
        word = _WORDS[move & KIND_MASK]
        line = ["fix", word, *name] if move & core.FIX else [*name, word]
        if verb in UNITS:
            line.append(tally_text(UNITS[verb], core.count_of(number), core.sasquatches_of(number)))
        elif verb == core.SLAP and move & core.FIX:
            line.append(str(number or "none"))
        elif number:
            line.append(_time_text(number))
        return " ".join(line), 1
