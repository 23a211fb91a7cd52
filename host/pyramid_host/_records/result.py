"""The result of a game that no pyramid refereed, as a record of Any dice that has only scores and an end."""

import re
from collections.abc import Sequence

from pyramid_rules.any_dice import rules as core

from .._games import GAMES, GameKind
from .._games.notation import MOST_TITLE_LETTERS
from .._system.errors import InputError
from .._text.spelling import letters_of, within_a_slip
from .._text.words import add_name, fold, shown, tidy_text, unknown
from .record import Record

Player = tuple[str, int | None]  # a name, and a score if the game had them

_KIND = GAMES["any-dice"]
_EVERYONE = ("everyone", "everybody", "all", "we")
_NOBODY = ("nobody", "no one", "no-one", "none")
_EDITION = re.compile("(2nd|second)ed(ition)?$|(2e|20)$")


def our_game(title: str, slips: bool = False) -> GameKind | None:
    """The refereed game that a title means, if any."""
    letters = _EDITION.sub("", letters_of(title))
    for kind in GAMES.values():
        meant = within_a_slip(letters, kind.title) if slips else letters == letters_of(kind.title)
        if meant and kind is not _KIND:
            return kind
    return None


def read_score(typed: str) -> int:
    """As in 81, -5, +3 or 1,200."""
    text = fold(typed)
    if not re.fullmatch("[-+]?([0-9]{1,12}|[0-9]{1,3}(,[0-9]{3}){1,3})", text):
        raise InputError(f"a score is a whole number, not '{shown(typed)}'")
    return int(text.replace(",", ""))


def record_of(
    title: str,
    players: Sequence[Player],
    winners: Sequence[str] = (),
    lost: bool = False,
    lowest: bool = False,
) -> Record:
    """The scores decide, unless `winners` are named or all `lost`. A winner may be `everyone` or `nobody`."""
    title = tidy_text(title, "game's title", MOST_TITLE_LETTERS)
    if ours := our_game(title, slips=True):
        title = ours.title
        if lowest:
            raise InputError(f"in {title} the highest score wins")
    names = _names(players)
    record = Record(_KIND.slug, len(_KIND.levels) - 1, len(names), int(lowest), names)
    record.title = None if letters_of(title) == letters_of(_KIND.title) else title
    record.moves = _score_moves(players)
    if winners and lost:
        raise InputError("a game that everyone lost has no winners")
    if not (winners or lost or record.moves):
        raise InputError("give each player's score, or say who won, or that everyone lost")
    named = core.move_of(core.WIN, 0, _winning_seats(names, winners))
    record.moves.append(named if winners or lost else core.END)
    return record


def _names(players: Sequence[Player]) -> list[str]:
    seats = _KIND.notation.LOGGED_SEATS
    if len(players) not in seats:
        raise InputError(f"a result has {seats[0]} to {seats[-1]} players, not {len(players)}")
    names: list[str] = []
    for name, _ in players:
        add_name(names, name)
    return names


def _score_moves(players: Sequence[Player]) -> list[int]:
    if all(score is None for _, score in players):
        return []
    moves = []
    for seat, (name, score) in enumerate(players):
        if score is None:
            raise InputError(f"'{shown(name)}' has no score; give one for every player, or for none")
        if abs(score) > core.MOST_POINTS:
            raise InputError(f"a score stays within {core.MOST_POINTS:,}, up or down, unlike {shown(name)}'s")
        moves.append(core.points_move(core.ADD, seat, score))
    return moves


def stands_for_all_or_none(winner: str) -> bool:
    return fold(winner) in (*_EVERYONE, *_NOBODY)


def _winning_seats(names: list[str], winners: Sequence[str]) -> int:
    folded, seats = list(map(fold, names)), 0
    for winner in winners:
        if fold(winner) in folded:
            seats |= 1 << folded.index(fold(winner))
        elif len(winners) == 1 and stands_for_all_or_none(winner):
            return (1 << len(names)) - 1 if fold(winner) in _EVERYONE else 0
        else:
            raise unknown("winner", winner, names)
    return seats


def with_winners(players: Sequence[Player], winners: Sequence[str]) -> list[Player]:
    """Where there are no scores, a winner need not be listed again. One who is nearly listed is a slip."""
    seated = list(players)
    if all(score is None for _, score in players):
        for winner in dict.fromkeys(winners):
            listed = any(fold(winner) == fold(name) or within_a_slip(winner, name) for name, _ in players)
            if not (listed or stands_for_all_or_none(winner)):
                seated.append((winner, None))
    return seated
