"""A review in words, so that the terminal and the page say the same."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from .._games.camel_up.analysis.accounts import PARTS
from .._games.camel_up.analysis.race import Upset
from .._games.camel_up.analysis.verdicts import Verdict
from .._text.phrases import listed
from .review import SLIGHT, Review

COSTLIEST = 5
_OWN_COSTLIEST = 3
LOSS = "Lost is how far a player's choices fell short of the best ones, judged on what they could know."
LUCK = "Luck is what the dice gave them beyond an average roll."
_MEANINGS = {
    "choices": "Choices is what their own moves were worth when made.",
    "rivals": "Rivals is what the others' moves did to their bets.",
    "fixes": "Fixes is what corrections changed.",
    "floor": "Floor is debt let off, since money stops at 0.",
}


class Sums(NamedTuple):
    headings: list[str]
    rows: list[list[str]]  # by seat
    note: str


def result(review: Review) -> str:
    end = review.end
    if len(end.winners) == 1 and not end.has_scores():
        return f"{end.winners[0]} won."
    if len(end.winners) == 1:
        return f"{end.winners[0]} won with {'£' * bool(review.accounts)}{end.scores[end.winners[0]]}."
    if end.winners:
        return f"{listed(end.winners)} shared the win."
    if review.accounts and not end.players:
        return "The game dropped to a simpler level, and its money is counted up to there."
    if end.over:
        return "Nobody won." if end.players else "The game is over."
    return "The game is not over." if end.players or review.race.chances else "The record ends here."


def label(review: Review, seat: int) -> str:
    return review.record.names[seat] + " (bot)" * review.is_bot(seat)


def best_choices(review: Review, seat: int) -> str:
    losses = [verdict.loss for verdict in review.verdicts if verdict.seat == seat]
    return f"{sum(loss < SLIGHT for loss in losses)} of {len(losses)}"


def sums(review: Review) -> Sums:
    """The parts of each player's money. The rare ones are shown only if somebody has any."""
    accounts = review.accounts
    parts = [
        part
        for part in PARTS
        if part not in ("fixes", "floor") or any(round(each.parts[part], 1) for each in accounts)
    ]
    pending = any(round(each.prospects[-1] - each.money, 1) for each in accounts)
    rows = [
        [
            label(review, seat),
            *(format(each.parts[part], ".0f" if part == "start" else "+z.1f") for part in parts),
            f"{each.prospects[-1]:z.1f}" if pending else str(each.money),
        ]
        for seat, each in enumerate(accounts)
    ]
    notes = [_MEANINGS[part] for part in parts if part in _MEANINGS]
    if pending:
        notes.append("Expected is their money and what their open bets will pay on average.")
    return Sums(
        ["Player", *map(str.capitalize, parts), "Expected" if pending else "Money"], rows, " ".join(notes)
    )


def choice(review: Review, verdict: Verdict) -> str:
    name = review.record.names[verdict.seat]
    return f"{name} chose {verdict.move_words} in leg {verdict.leg}. Best was {verdict.best_words}."


def own_review(review: Review, seat: int) -> list[str]:
    """For one player's phone."""
    end, name = review.end, review.record.names[seat]
    scored = f" with {'£' * bool(review.accounts)}{end.scores[name]}" if end.has_scores() else ""
    lines = [f"You won{scored}."] if name in end.winners else [f"You finished{scored}.", result(review)]
    if review.accounts:
        luck = review.accounts[seat].parts["luck"]
        lines.append(
            f"The dice {'cost' if luck < 0 else 'gave'} you £{abs(luck):.2f}, against average rolls."
        )
    if own := [verdict for verdict in review.verdicts if verdict.seat == seat]:
        lost = f"The rest lost £{review.loss(seat):.2f}." * (review.loss(seat) >= SLIGHT)
        lines.append(f"{best_choices(review, seat)} of your choices were the best. {lost}".strip())
        for verdict in replace(review, verdicts=own).costliest(_OWN_COSTLIEST):
            lines.append(f"In leg {verdict.leg} you chose {verdict.move_words}. {judgement(verdict)}")
    return lines


def judgement(verdict: Verdict) -> str:
    if verdict.loss >= SLIGHT:
        return f"Lost £{verdict.loss:.2f}: best was {verdict.best_words}."
    return "The best choice." if verdict.sure else "Nothing better is known, as a card is face down."


def turning_points(review: Review) -> Iterator[tuple[str, str, int]]:
    """Each one's title, its sentence, and how many moves had been made when it is best seen."""
    upsets = review.race.upsets
    for upset in upsets[:1]:
        yield "The biggest upset", _upset(upset), upset.moves
    for upset in upsets[1:]:
        if upset.leg is None:
            yield "The race", _upset(upset), upset.moves
    rolls = [
        (luck, at, name)
        for name, account in zip(review.record.names, review.accounts, strict=False)
        for at, luck in account.luck_by_roll.items()
    ]
    if rolls and (best := max(rolls))[0] >= SLIGHT:
        yield "The luckiest roll", f"One die gave {best[2]} £{best[0]:.2f}.", best[1] + 1
    if rolls and (worst := min(rolls))[0] <= -SLIGHT:
        yield "The cruellest roll", f"One die cost {worst[2]} £{-worst[0]:.2f}.", worst[1] + 1


def _upset(upset: Upset) -> str:
    won = "the race" if upset.leg is None else f"leg {upset.leg}"
    chance = "under 1%" if upset.chance < 0.01 else f"{upset.chance:.0%}"
    return f"{upset.camel.capitalize()} won {won}. At its lowest, its chance was {chance}."
