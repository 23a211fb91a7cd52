"""What a roll, a leg's end and the finish cards led to, in `rich` markup."""

from collections.abc import Iterator

from rich.markup import escape

from pyramid_rules import camel_purse, camel_up
from pyramid_rules.camel_purse import FIRST, LAST, LOSER, SECOND, WINNER, card_change, card_colour, card_seat
from pyramid_rules.camel_track import CAMELS, MOVER, NUDGE, ORIGIN, UNIT
from pyramid_rules.camel_up import LEGS, TIPPED, Rules

from ..._wording import listed
from .picture import paint

_REASONS = (
    (camel_purse.BY_FIRST, "on the leader"),
    (camel_purse.BY_SECOND, "on the second"),
    (camel_purse.BY_OTHERS, "on the others"),
    (camel_purse.BY_ROLLS, "for rolling"),
    (camel_purse.BY_PARTNER, "from the partner"),
)


def tell_roll(rules: Rules, names: list[str], move: int) -> Iterator[str]:
    state = rules.state
    mover = state[MOVER]
    riders = [camel for camel in range(CAMELS) if state[UNIT] >> camel & 1 and camel != mover]
    told = f"{paint(mover)} moves from {state[ORIGIN]} to {rules.space(mover)}"
    if riders:
        told += f", carrying {listed([paint(camel) for camel in sorted(riders, key=rules.height)])}"
    if mover != camel_up.roll_camel(move):
        told += f" (instead of {paint(camel_up.roll_camel(move))}, by C11)"
    yield told
    if state[NUDGE]:
        effect = (
            "cheered one space on" if state[NUDGE] > 0 else "booed one space back, to the bottom of the stack"
        )
        yield effect + (escape(f"; {names[state[TIPPED]]} gets 1") if state[TIPPED] >= 0 else "")
    if rules.leg_over():
        yield from _tell_leg(rules, names)


def _tell_leg(rules: Rules, names: list[str]) -> Iterator[str]:
    state = rules.state
    ranking = f"{paint(state[FIRST])} is first, {paint(state[SECOND])} second"
    if rules.phase() == camel_up.RACING:
        yield f"[bold]Leg {state[LEGS]} ends:[/] {ranking}"
    else:
        yield f"[bold]The race ends in leg {state[LEGS]}:[/] {ranking}, {paint(state[LAST])} last"
    for seat in range(rules.seats()):
        gains = [(rules.gain(seat, part), reason) for part, reason in _REASONS if rules.gain(seat, part)]
        change = rules.gain(seat, camel_purse.BY_LEG)
        why = ", ".join(f"{gain:+} {reason}" for gain, reason in gains) or "no tickets"
        floor = "; money stops at 0" if change != sum(gain for gain, _ in gains) else ""
        yield escape(f"  {names[seat]} {change:+}: {why}{floor}")


def tell_card(rules: Rules, names: list[str], turned: int) -> str:
    """The finish card that was the `turned`th to be turned up, counting from 0."""
    winners = rules.pile_size(WINNER)
    pile, card = (
        ("winner", rules.card(WINNER, turned))
        if turned < winners
        else ("loser", rules.card(LOSER, turned - winners))
    )
    change = card_change(card)
    result = f"right, +{change}" if change > 0 else "wrong, -1" if change else "wrong, with nothing to pay"
    return escape(f"{pile} pile: {names[card_seat(card)]} laid ") + f"{paint(card_colour(card))}: {result}"
