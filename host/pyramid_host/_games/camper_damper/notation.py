"""Camper Damper's lines in a record."""

from collections.abc import Iterable, Sequence

from pyramid_rules.camper_damper import rules as core
from pyramid_rules.game import KIND_MASK

from ..._text.words import Words
from ..notation import Notation
from .cards import KINDS

_FACES = ("1", "2", "3")
_PLAYS = {"place": core.PLACE, "damper": core.DAMPER, "buy": core.BUY, "pass": core.PASS}
_FIXES = {
    "dice": core.FIX_DICE,
    "turn": core.FIX_TURN,
    "cards": core.FIX_CARDS,
    "sold": core.FIX_SOLD,
    "unsold": core.FIX_UNSOLD,
    "dampers": core.FIX_DAMPERS,
}
_WORDS = {
    core.ROLL: "dice",
    **{verb: word for word, verb in _PLAYS.items()},
    **{verb: f"fix {word}" for word, verb in _FIXES.items()},
}
# What follows each verb, in order.
_PARTS = {
    core.PLACE: ("kind",),
    core.DAMPER: ("kind", "seat"),
    core.BUY: ("kind",),
    core.PASS: (),
    core.FIX_TURN: ("seat",),
    core.FIX_CARDS: ("seat", "kind", "count"),
    core.FIX_SOLD: ("kind", "seat"),
    core.FIX_UNSOLD: ("kind",),
    core.FIX_DAMPERS: ("kind", "count"),
}


class GameNotation(Notation[core.Rules]):
    PLAYER_VERBS = tuple(_PLAYS)
    TABLE_VERBS = ("dice", "fix")
    SEATS_RULE = "D1"
    TURN_RULE = "D2"
    REFUSALS = {
        core.NO_DICE_YET: "the dice come first, as in 'dice 2 1 3' (D3)",
        core.ALREADY_ROLLED: "the dice are rolled once a game; 'fix dice' corrects them (D3)",
        core.NO_ROOM: "a collection never holds more of a kind than is needed (D4)",
        core.NO_CARDS_LEFT: f"there are only {core.CARDS_OF_A_KIND} camping cards of a kind (D1)",
        core.OWN_COLLECTION: "a Damper takes from another player's collection (D5)",
        core.NOTHING_TO_TAKE: "that player has no camping card of the Damper's kind (D5)",
        core.STORE_CARD_IS_SAFE: "a Damper cannot take a Store card (D5)",
        core.NO_DAMPERS_LEFT: f"there are only {core.DAMPERS_OF_A_KIND} Dampers of a kind (D1)",
        core.SOLD: "that Store card is already sold (D6)",
    }

    def read(self, seat: int | None, verb: str, words: Words) -> Iterable[int]:
        if verb == "fix":
            code = list(_FIXES.values())[words.choice("thing to fix", list(_FIXES))]
        else:
            code = _PLAYS.get(verb, core.ROLL)
        if code not in _PARTS:
            return [core.dice_move(code, *(words.number(f"{kind} die", 1, 3, "D3") for kind in KINDS))]
        return [core.move_of(code, **{part: self._read_part(code, part, words) for part in _PARTS[code]})]

    def _read_part(self, verb: int, part: str, words: Words) -> int:
        if part == "kind":
            return words.choice("kind of card", KINDS)
        if part == "seat":
            return self.read_seat(words)
        if verb == core.FIX_DAMPERS:
            return words.number("count of Dampers played", 0, core.DAMPERS_OF_A_KIND, "D1")
        return words.number("count of cards", 0, 3, "D3")

    def write(self, moves: Sequence[int], at: int) -> tuple[str, int]:
        move = moves[at]
        verb = move & KIND_MASK
        line = [self.name(self.rules.turn())] if verb in _PLAYS.values() else []
        line.append(_WORDS[verb])
        if verb in _PARTS:
            parts = {
                "kind": KINDS[core.kind_of(move)],
                "seat": self.name(core.seat_of(move)),
                "count": str(core.count_of(move)),
            }
            line += [parts[part] for part in _PARTS[verb]]
        else:
            line += [str(core.face_of(move, kind)) for kind in range(core.KINDS)]
        return " ".join(line), 1

    def faces(self, move: int) -> Iterable[tuple[str, str, Sequence[str]]]:
        if not self.rules.is_roll(move):
            return ()
        return [(word, str(core.face_of(move, kind)), _FACES) for kind, word in enumerate(KINDS)]
