"""What a seat may do from its phone in Camping with Sasquatch: go out, and count. Slaps stay on the keys."""

from collections.abc import Iterator, Sequence
from functools import partial

from pyramid_rules.sasquatch import rules as core
from pyramid_rules.sasquatch.rules import Rules, move_of

from ..._text.phrases import counted
from ..choice import Choice, Number

_DECK_SASQUATCHES = 8  # S1
_DECK_CARDS = 128
_COUNTS = {
    core.SETS: ("sets", "Sets that I collected", _DECK_CARDS // core.SET_SIZE),
    core.HAND: ("hand", "Cards that I still hold", _DECK_CARDS),
}


def choices(rules: Rules, names: Sequence[str], seat: int) -> Iterator[Choice]:
    if not rules.check(move_of(core.OUT, seat)):
        yield Choice("out", "I am out of cards", move_of(core.OUT, seat))
    for verb, (group, words, most) in _COUNTS.items():
        if not rules.check(move_of(verb, seat)):
            for among in range(_DECK_SASQUATCHES + 1):
                label = f"{words}, with {counted(among, 'Sasquatch') if among else 'no Sasquatch'}"
                yield Choice(
                    group, label, Number(among, most, partial(_count, verb, seat, among)), {"value": among}
                )
            return


def _count(verb: int, seat: int, sasquatches: int, count: int) -> int:
    return move_of(verb, seat, core.tally(count, sasquatches))
