"""Sasquatch's moves and verdicts in words."""

from pyramid_rules.game import KIND_MASK, NOBODY
from pyramid_rules.sasquatch import rules as core

from ...ui.paged_screen import put_place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ui.text import Text


def tell(rules: core.Rules, names: list[bytes], move: int, text: "Text", before: bool) -> None:
    fixing = move & core.FIX
    verb, seat, number = (move & KIND_MASK) - fixing, core.seat_of(move), core.number_of(move)
    changes = before and fixing
    if verb == core.RACE:
        text.put(b"the race for " if before else b"").put(names[seat]).put(b"'s Sasquatch")
    elif verb == core.SLAP:
        text.put(names[seat]).put(b"'s slap")
        if changes:
            _put_slap(text.put(b" from "), rules.place(seat))
        _put_slap(text.put(b" to "), number)
    elif verb >= core.SETS:
        text.put(names[seat]).put(b"'s sets" if verb == core.SETS else b"'s hand")
        if changes:
            _put_tally(text.put(b" from "), max(rules.counted(verb, seat), 0))
        _put_tally(text.put(b" to " if fixing else b": "), number)
    elif fixing:
        text.put(b"the pile" if verb == core.TAKE else b"first out")
        if before:
            old = rules.taker() if verb == core.TAKE else rules.went_out()
            text.put(b" from ").put(b"nobody" if old == NOBODY else names[old])
        text.put(b" to ").put(b"nobody" if verb == core.END else names[seat])
    else:
        text.put(b"Nobody" if verb == core.END else names[seat])
        text.put(b" took the pile" if verb == core.TAKE else b" went out")


def _put_slap(text: "Text", place: int) -> None:
    if place:
        put_place(text, place - 1)
    else:
        text.put(b"none")


def _put_tally(text: "Text", counted: int) -> None:
    text.number(core.count_of(counted))
    if core.sasquatches_of(counted):
        text.put(b" (").number(core.sasquatches_of(counted)).put(b" wild)")


def put_reason(rules: core.Rules, names: list[bytes], text: "Text", too_early: int) -> None:
    """Why the taker takes the pile. It needs a second row only if several did not slap."""
    silent = rules.silent()
    loser = rules.loser()
    if loser != rules.taker():
        text.put(b"as the drawer said" if loser == NOBODY else b"as the table said")
    elif silent > 1:
        text.number(silent).put(b" did not slap, so it goes left of ").put(names[rules.opener()])
    elif too_early >> loser & 1:
        text.put(b"slapped too early")
    elif silent:
        text.put(b"could not slap")
    else:
        text.put(b"slapped last" if rules.gap(rules.slap_count() - 1) else b"tied last, by lot")
