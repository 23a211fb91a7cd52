"""The review in a terminal."""

import shutil
import sys
import textwrap
from collections.abc import Sequence

from .._review import words
from .._review.moments import moments_of
from .._review.review import SLIGHT, Review
from .._text.phrases import printable
from .output import print_table

_WIDEST_PROSE = 80


def print_review(review: Review, lines: Sequence[int]) -> None:
    """The totals come last, where they stay on the screen."""
    if review.verdicts:
        _print_decisions(review, lines)
    else:
        _print_story(review)
    if costliest := review.costliest(words.COSTLIEST):
        print("\nThe costliest choices")
        for each in costliest:
            _say(f"{each.loss:6.2f}  Line {lines[each.at]}: {words.choice(review, each)}", hanging=8)
    if points := list(words.turning_points(review)):
        print()
        for title, text, _ in points:
            _say(f"{title}: {text}", hanging=2)
    print()
    if review.accounts:
        _print_totals(review)
    else:
        _say("Choices and luck are judged only in Camel Up at the Referee level.")
        _say("With -o FILE.html, this game becomes a page to step through.")


def _print_story(review: Review) -> None:
    for moment in moments_of(review.record)[1:]:
        _say(moment.deed, hanging=2)
        for line in moment.outcome:
            _say(f"    {line}", hanging=6)
    scores = sorted(review.end.scores.items(), key=lambda each: each[0] not in review.end.winners)
    print()
    _say(words.result(review))
    if scores:
        _say(f"Scores: {', '.join(f'{name} {score}' for name, score in scores)}.")


def _print_decisions(review: Review, lines: Sequence[int]) -> None:
    rows = [
        [
            str(lines[each.at]),
            str(each.leg),
            review.record.names[each.seat],
            each.move,
            *([f"{each.loss:.2f}", each.best] if each.loss >= SLIGHT else ["", "the same"]),
        ]
        for each in review.verdicts
    ]
    print_table(["Line", "Leg", "Player", "Move", "Lost", "Best"], rows, ["Line", "Leg", "Lost"])
    if not all(each.sure for each in review.verdicts):
        print()
        _say("A card marked '?' counts as the best for its pile, and its owner's other cards are left out.")


def _print_totals(review: Review) -> None:
    headings, rows, note = words.sums(review)
    headings.append("Lost")
    for seat, row in enumerate(rows):
        row.append(f"{review.loss(seat):.1f}")
    _say(f"{words.result(review)} In pounds:")
    print()
    print_table(headings, rows, headings[1:])
    print()
    _say(f"{note} {words.LUCK} {words.LOSS}")


def _say(text: str, hanging: int = 0) -> None:
    width = min(shutil.get_terminal_size().columns, _WIDEST_PROSE) if sys.stdout.isatty() else sys.maxsize
    print(textwrap.fill(printable(text), max(width, 2 * hanging + 1), subsequent_indent=" " * hanging))
