"""What a roll, a leg's end and the finish cards led to, in `rich` markup."""

from collections.abc import Iterator

from rich.markup import escape

from pyramid_rules.camel_up import bets
from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.bets import LOSER, WINNER, card_change, card_colour, card_seat
from pyramid_rules.camel_up.rules import Rules
from pyramid_rules.camel_up.track import CAMELS, FIRST, LAST, SECOND

from ..._wording import listed
from .picture import paint

_REASONS = (
    (bets.BY_FIRST, "on the leader"),
    (bets.BY_SECOND, "on the second"),
    (bets.BY_OTHERS, "on the others"),
    (bets.BY_ROLLS, "for rolling"),
    (bets.BY_PARTNER, "from the partner"),
)


def tell_roll(rules: Rules, names: list[str], move: int) -> Iterator[str]:
    mover = rules.mover()
    riders = [camel for camel in range(CAMELS) if rules.unit() >> camel & 1 and camel != mover]
    told = f"{paint(mover)} moves from {rules.origin()} to {rules.space(mover)}"
    if riders:
        told += f", carrying {listed([paint(camel) for camel in sorted(riders, key=rules.height)])}"
    if mover != core.roll_camel(move):
        told += f" (instead of {paint(core.roll_camel(move))}, by C11)"
    yield told
    if rules.nudge():
        effect = (
            "cheered one space on"
            if rules.nudge() > 0
            else "booed one space back, to the bottom of the stack"
        )
        yield effect + (escape(f"; {names[rules.tipped()]} gets 1") if rules.tipped() >= 0 else "")
    if rules.leg_over():
        yield from _tell_leg(rules, names)


def _tell_leg(rules: Rules, names: list[str]) -> Iterator[str]:
    ranking = f"{paint(rules.ranked(FIRST))} is first, {paint(rules.ranked(SECOND))} second"
    if rules.phase() == core.RACING:
        yield f"[bold]Leg {rules.legs_ended()} ends:[/] {ranking}"
    else:
        last = paint(rules.ranked(LAST))
        yield f"[bold]The race ends in leg {rules.legs_ended()}:[/] {ranking}, {last} last"
    for seat in range(rules.seats()):
        gains = [(rules.gain(seat, part), reason) for part, reason in _REASONS if rules.gain(seat, part)]
        change = rules.gain(seat, bets.BY_LEG)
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
