"""Tells what a roll, a leg's end and the finish cards led to."""

from collections.abc import Iterator
from itertools import pairwise

from pyramid_rules.camel_up.rules import PLACE, REVEAL, START
from pyramid_rules.game import KIND_MASK

from ..._text.phrases import listed
from ..account import Outcome
from .ink import MARKUP, Ink
from .snapshot import Face, FinishCard, GameSnapshot, Leg, Payment, Run

_TILE_EFFECTS = {"cheer": "cheered one space on", "boo": "booed one space back, to the bottom of the stack"}


def outcome(move: int, before: GameSnapshot, after: GameSnapshot, ink: Ink = MARKUP) -> Outcome:
    roll = after.last_roll
    ended_leg = roll is not None and roll.ended_leg
    told: list[str] = []
    if roll and roll.run:
        told += _tell_run(before, roll.face, roll.run, ink)
        if ended_leg and after.last_leg:
            told += _tell_leg(after.last_leg, after.phase != "racing", ink)
    elif ended_leg:
        told.append("the leg is over")
    cards = [_tell_card(card, ink) for card in _turned_up(after)[len(_turned_up(before)) :]]
    glossed = move & KIND_MASK == REVEAL
    on_a_track = after.level != "pyramid" and after.phase == "racing"
    return Outcome(
        told + cards[glossed:],
        on_a_track and (ended_leg or move & KIND_MASK in (START, PLACE)),
        cards[:glossed],
    )


def _rides_on(snapshot: GameSnapshot, upper: str, lower: str) -> bool:
    return any((lower, upper) in pairwise(stack.camels) for stack in snapshot.course.stacks)


def _tell_run(before: GameSnapshot, face: Face, run: Run, ink: Ink) -> Iterator[str]:
    told = f"{ink.camel(run.camel)} moves from {run.from_space} to {run.to_space}"
    if run.carried:
        told += f", carrying {listed([ink.camel(colour) for colour in run.carried])}"
    if run.camel != face.colour:
        why = "it is on top" if _rides_on(before, run.camel, face.colour) else "only it carries racers"
        told += f" (instead of {ink.camel(face.colour)}, since {why})"
    yield told
    if run.tile:
        yield _TILE_EFFECTS[run.tile] + (ink.verbatim(f"; {run.tile_owner} gets 1") if run.tile_owner else "")


def _tell_leg(leg: Leg, ends_race: bool, ink: Ink) -> Iterator[str]:
    heading = f"The race ends in leg {leg.number}:" if ends_race else f"Leg {leg.number} ends:"
    ranking = f"{ink.camel(leg.first)} is first, {ink.camel(leg.second)} second"
    yield f"{ink.styled(heading, 'bold')} {ranking}" + (f", {ink.camel(leg.last)} last" if ends_race else "")
    yield from (ink.verbatim(_tell_payment(payment)) for payment in leg.payments)


def _tell_payment(payment: Payment) -> str:
    gains = {
        "on the leader": payment.on_first,
        "on the second": payment.on_second,
        "on the others": payment.on_others,
        "for rolling": payment.for_rolls,
        "from the partner": payment.from_partner,
    }
    why = ", ".join(f"{gain:+} {reason}" for reason, gain in gains.items() if gain) or "no tickets"
    floor = "; money stops at 0" if payment.change != sum(gains.values()) else ""
    return f"  {payment.player} {payment.change:+}: {why}{floor}"


def _turned_up(snapshot: GameSnapshot) -> list[FinishCard]:
    return [card for card in snapshot.finish_cards if card.paid is not None]


def _tell_card(card: FinishCard, ink: Ink) -> str:
    assert card.colour and card.paid is not None
    laid = ink.verbatim(f"{card.owner} laid ") + ink.camel(card.colour)
    return f"{laid} on the {card.pile} pile: {card_result(card.paid)}"


def card_result(paid: int) -> str:
    return {0: "wrong, with nothing to pay", -1: "wrong, -1"}.get(paid, f"right, +{paid}")
