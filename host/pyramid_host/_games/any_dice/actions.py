"""Any dice's actions in words."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from pyramid_device.games.any_dice.describe import packed, shipped_bags
from pyramid_rules.actions import HOST, Action, Argument
from pyramid_rules.any_dice import dice_set
from pyramid_rules.any_dice import rules as core
from pyramid_rules.any_dice.actions import ACTIONS
from pyramid_rules.any_dice.rules import MOST_POINTS
from pyramid_rules.game import KIND_MASK, NOBODY

from ..._text.phrases import listed
from ..._text.words import split
from ..actions import Actions, Wording, fixed
from ..offer import Field, Fix, Number, Offer
from .notation import GameNotation
from .set_line import read_typed_set
from .sets import DiceSet, moves_of, set_in
from .snapshot import GameSnapshot, take
from .stored import sets_of

_USUAL_SETS = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d100")
_score_move = partial(core.points_move, core.SCORE, 0)


class GameActions(Actions[core.Rules]):
    ACTIONS = ACTIONS
    NOTATION = GameNotation
    ABOUT = {
        "game": "Dice and a score sheet for any other game.",
        "dice": "Just the dice: any set that you choose.",
        "scores": "Any dice or none, with turns, a score sheet and a winner.",
        "wins": "Whether the highest score wins, or the lowest.",
    }
    FIXES = {
        core.REFILL: "Refill the bag",
        core.ADD: "Points for any player",
        core.FIX_SCORE: "A player's score",
        core.FIX_TURN: "Whose turn it is",
        core.END: "End the game: the best score wins",
        core.WIN: "End the game: say who won",
    }

    def word(self, move: int) -> Wording:
        rules, names = self.rules, self.names
        turn, seat, points = rules.turn(), core.place_of(move), core.points_of(move)
        match move & KIND_MASK:
            case dice_set.SET:
                return Wording(NOBODY, f"The dice are now {self._seen_after(move).set_name}")
            case core.ROLL | core.DRAW if self.after(move).settled():
                after = self._seen_after(move)
                return Wording(turn, ("drew " if after.bag else "rolled ") + _result(after))
            case core.HOLD:
                return self._word_hold(turn, core.number_of(move))
            case core.NEXT:
                return Wording(turn, "ended the turn", "next", "End my turn with no score")
            case core.SCORE:
                return Wording(turn, f"scored {points}", "score", "Score, and end my turn")
            case core.ADD:
                has_turns = rules.last_move() & KIND_MASK not in (0, core.ADD)  # a logged result has none
                return Wording(seat, f"scored {points}" + " out of turn" * has_turns)
            case core.REFILL:
                return Wording(NOBODY, "The bag is full again")
            case core.FIX_SCORE:
                return fixed(f"{names[seat]}'s score", rules.score(seat), points)
            case core.FIX_TURN:
                return fixed("the turn", names[turn], names[seat])
            case core.END:
                deed = f"{listed(self._seen_after(move).winners)} won"
                return Wording(NOBODY, deed, question="End the game? Is every score in?")
            case core.WIN:
                winners = self._seen_after(move).winners
                who = "Everyone" if len(winners) == rules.seats() else listed(winners) or "Nobody"
                return Wording(NOBODY, f"{who} won", question=f"End the game? {who} won.")
        return Wording(NOBODY, "")  # half of a set or of a throw, or a count from the journal before

    def _word_hold(self, seat: int, held: int) -> Wording:
        faces = [die.face.text if die.face else "" for die in take(self.rules, self.names, None).dice]
        at = max((held ^ self.rules.held()).bit_length() - 1, 0)
        again = " to roll again" * bool(self.rules.handful())
        return Wording(
            seat,
            f"held {listed([face for die, face in enumerate(faces) if held >> die & 1]) or 'nothing'}{again}",
            "hold",
            (f"Hold die {at + 1}{again}" if held >> at & 1 else f"Let go of die {at + 1}") + f": {faces[at]}",
            {"value": at + 1},
        )

    def _seen_after(self, move: int) -> GameSnapshot:
        return take(self.after(move), self.names, None)

    def _is_ready(self) -> bool:
        return bool(self.rules.chosen()) and self.rules.settled() and not self.rules.out_of_rolls()

    def roll_label(self) -> str:
        return "Roll" if self._is_ready() else ""

    def candidates(self, seat: int) -> Iterator[int | Number]:
        rules = self.rules
        if rules.turn() != seat or not rules.settled() or rules.over():
            return
        for die in range(rules.places() if rules.can_hold() else 0):
            yield core.move_of(core.HOLD, 0, rules.held() ^ 1 << die)
        if seat == NOBODY:
            return
        if rules.showing() and rules.rolls() and rules.bars() and not rules.counted():
            yield _score_move(rules.total())
        score = rules.score(seat)
        yield Number(-MOST_POINTS - min(score, 0), MOST_POINTS - max(score, 0), _score_move)
        yield core.NEXT

    def weighed(self, seat: int) -> Iterator[Offer]:
        for offer in super().weighed(seat):
            is_total = offer.group == "score" and isinstance(offer.move, int)
            yield replace(offer, label=f"Score the dice: {self.rules.total()}") if is_total else offer

    def fixes(self) -> list[Fix]:
        return [self._by_seat(fix) if fix.action.kind == core.WIN else fix for fix in super().fixes()]

    def _by_seat(self, fix: Fix) -> Fix:
        """The winners' bits as a field each, which a form can show."""
        first, seats = fix.action.arguments[0].shift, range(self.rules.seats())
        fields = tuple(Field(self.names[seat], range(2), ("lost", "won")) for seat in seats)
        bits = (Argument(b"won", first + seat, 0, 1) for seat in seats)
        return Fix(fix.label, fields, Action(core.WIN, HOST, *bits))

    def _asks_for_dice(self) -> bool:
        """A score sheet that was begun with no dice goes on without them."""
        return not self.rules.last_move()

    def notice(self, seat: int) -> str:
        return "The host can choose which dice to use. Without any, just score." * self._asks_for_dice()

    def dice_sets(self, own: bytes) -> list[str]:
        return [] if self.rules.over() else [*_USUAL_SETS, *_named_sets(own)]

    @classmethod
    def read_set(cls, typed: str, own: bytes) -> bytes:
        return packed(moves_of(_named_sets(own).get(typed) or read_typed_set(split(typed))))

    def set_in_use(self) -> bytes:
        return packed(moves_of(found)) if (found := set_in(self.rules)) else b""


@lru_cache(maxsize=1)
def _named_sets(own: bytes) -> dict[str, DiceSet]:
    return {each.name(): each for each in sets_of(own + b"".join(shipped_bags()))}


def _result(snapshot: GameSnapshot) -> str:
    one_die = snapshot.bag is not None and snapshot.bag.of == "dice"
    if snapshot.counts and not one_die:
        return snapshot.counts_text()
    faces = [
        f"{die.name} {die.face.text}" if one_die else die.face.text
        for die in snapshot.dice
        if die.face and (die.counted or not one_die)
    ]
    summed = snapshot.total is not None and (len(faces) > 1 or snapshot.modifier)
    return listed(faces) + (f", for {snapshot.total}" if summed else "")
