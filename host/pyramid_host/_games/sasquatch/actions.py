"""Camping with Sasquatch's actions in words. A phone goes out and counts; slaps stay on the keys."""

from collections.abc import Iterator
from functools import partial

from pyramid_rules.game import KIND_MASK, NOBODY
from pyramid_rules.sasquatch import rules as core
from pyramid_rules.sasquatch.actions import ACTIONS
from pyramid_rules.sasquatch.doubts import DECK_CARDS, DECK_SASQUATCHES, doubt
from pyramid_rules.sasquatch.rules import FIX, move_of

from ..._text.phrases import counted
from ..actions import Actions, Wording, fixed
from ..offer import Number
from .account import verdict
from .notation import GameNotation
from .snapshot import take
from .wording import TICKS_PER_MS, UNITS, milliseconds, tally_text

_MOST = {core.SETS: DECK_CARDS // core.SET_SIZE, core.HAND: DECK_CARDS}


class GameActions(Actions[core.Rules]):
    ACTIONS = ACTIONS
    NOTATION = GameNotation
    ABOUT = {
        "game": "Collect sets of cards, and be the first to slap a Sasquatch.",
        "judge": "Judges each slap on the pyramid's keys, and keeps the score sheet.",
    }
    FIXES = {
        core.END: "The deck ran out",
        FIX + core.SLAP: "A slap's place, or 0 for no slap",
        FIX + core.TAKE: "Who takes the pile",
        FIX + core.OUT: "Who went out first",
        FIX + core.END: "Nobody went out",
        FIX + core.SETS: "A player's sets",
        FIX + core.HAND: "A player's hand",
    }
    LONGEST_SILENCE_S = 5.5  # a slap race

    def word(self, move: int) -> Wording:
        seat, number = core.seat_of(move), core.number_of(move)
        match verb := move & KIND_MASK:
            case core.RACE:
                return Wording(seat, "played a Sasquatch")
            case core.SLAP:
                return Wording(
                    seat, f"slapped in {milliseconds(number / TICKS_PER_MS)}" if number else "slapped"
                )
            case core.TAKE:
                return Wording(seat, f"took the pile: {verdict(take(self.after(move), self.names, None))}")
            case core.OUT:
                return Wording(
                    seat,
                    f"went out, for {core.OUT_POINTS:+}",
                    "out",
                    "I am out of cards",
                    stakes=f"Scores {core.OUT_POINTS}.",
                    question="This ends play for everyone. Is your hand empty?",
                )
            case core.END:
                return Wording(NOBODY, "The deck ran out", question="This ends play for everyone. Go on?")
            case core.SETS | core.HAND:
                sets, among = verb == core.SETS, core.sasquatches_of(number)
                each = f"set scores {core.SET_SIZE}" if sets else "card costs 1"
                what = "Sets that I collected" if sets else "Cards that I still hold"
                return Wording(
                    seat,
                    f"{'collected' if sets else 'still held'} {_scored(verb, number)}",
                    "sets" if sets else "hand",
                    f"{what}, with {counted(among, 'Sasquatch') if among else 'no Sasquatch'}",
                    {"value": among},
                    stakes=f"Each {each}, and a Sasquatch 1 more.",
                    question=self._question(move),
                )
        return self._word_fix(move, seat, number)

    def _word_fix(self, move: int, seat: int, number: int) -> Wording:
        rules, name = self.rules, self.names[seat]
        match verb := (move & KIND_MASK) - FIX:
            case core.SLAP:
                was, now = (f"place {place}" if place else "no slap" for place in (rules.place(seat), number))
                return fixed(f"{name}'s slap", was, now)
            case core.TAKE:
                return Wording(NOBODY, f"Fixed: {name} takes the pile")
            case core.OUT:
                return Wording(NOBODY, f"Fixed: {name} went out first, for {core.OUT_POINTS:+}")
            case core.END:
                return Wording(NOBODY, "Fixed: nobody went out")
        deed = f"Fixed: {name} {'collected' if verb == core.SETS else 'still held'} {_scored(verb, number)}"
        return Wording(NOBODY, deed, question=self._question(move))

    def _question(self, move: int) -> str:
        return doubt(self.rules, move).decode()

    def candidates(self, seat: int) -> Iterator[int | Number]:
        if self.rules.phase() == core.PLAYING:
            yield move_of(core.OUT, seat)
        for verb in [verb for verb in _MOST if not self.rules.check(move_of(verb, seat))][:1]:
            for among in range(DECK_SASQUATCHES + 1):
                count = Number(among, _MOST[verb], partial(_count, verb, seat, among))
                yield self.questioned(count, self._question)

    def notice(self, seat: int) -> str:
        return "A slap race is being settled on the pyramid." if self.rules.phase() == core.RACING else ""


def _scored(verb: int, tally: int) -> str:
    text = tally_text(UNITS[verb], core.count_of(tally), core.sasquatches_of(tally))
    return f"{text}, for {core.points(verb, tally):+}"


def _count(verb: int, seat: int, sasquatches: int, count: int) -> int:
    return move_of(verb, seat, core.tally(count, sasquatches))
