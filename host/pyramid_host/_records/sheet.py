"""A result as people type it: `game Wingspan`, and lines such as `Priya 81`, in any order."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from .._games import GAMES
from .._games.notation import RAW_VERB
from .._system.errors import InputError, LineError
from .._text.punctuation import is_fence, without_colon, without_marker, without_stop
from .._text.spelling import within_a_slip
from .._text.words import MOST_LETTERS, Quoted, Words, add_name, fold, shown, tokens, unknown
from . import header
from .record import Record
from .result import Player, our_game, read_score, record_of, with_winners

_Line = tuple[int, list[str]]

_NUMBER = r"[-+\u2212\u2013]?\d(?:[\d.,]*\d)?"
_UNIT = r"(?: ?(?:points?|pts?|vps?))?"
_PAUSE = r"(?: ?[:=,;|(] ?| [-\u2013\u2014] | )"
_WON = r"(?:won|wins?|winners?)"
_SCORE_LAST = re.compile(
    rf"(?P<name>.+?)(?: scored| got|(?P<first> won with))?{_PAUSE}"
    rf"[£$€]?(?P<score>{_NUMBER}){_UNIT}\)?(?P<won>{_PAUSE}{_WON}\)?)?",
    re.I,
)
_SCORE_FIRST = re.compile(
    rf"(?P<score>{_NUMBER}){_UNIT}{_PAUSE}(?P<name>.+?)(?P<won>{_PAUSE}{_WON}\)?)?", re.I
)
_WINNERS = re.compile(rf"(?:end )?(?:winners?|won by){_PAUSE}(.+)|(.+?){_PAUSE}{_WON}\)?", re.I)
_TOGETHER = re.compile(r"(?:(?:end|result|we|all|everyone|everybody):? )*(won|lost)")
_WHICH_WINS = re.compile(r"(?:rule wins )?(?:the )?(low|high)(?:est)?(?: score)?(?: wins)?")
_HEADING = re.compile(r"end|total\W+[0-9,]+|(?:(?:final|names?|players?|scores?|points|results?)\W*)+")
_PLACE = re.compile(r"[0-9]{1,2}(?:st|nd|rd|th)[.:)]?", re.I)
_NEXT_PLAYER = re.compile(rf"({_PAUSE}{_NUMBER}{_UNIT})[,;]? (?=[^\W\d]\D*\d)", re.I)
_SPACED_THOUSANDS = re.compile(r"(?!player|team).* \d{1,2} \d{3}", re.I)
_MOST_LINES = 200
_DETAILS = ("game", "title", "id", "date", "synced", "players")


def read_sheet(text: str) -> Record | None:
    """None if the text is no result but a game's record, whose own error is then the one to give."""
    try:
        lines = list(islice(_lines(text), _MOST_LINES + 1))
    except InputError:
        return None
    games = [words[1:] for _, words in lines if _keyword(words) == "game"]
    if not games or len(lines) > _MOST_LINES or any(_is_a_move(words) for _, words in lines):
        return None
    name = " ".join(without_colon(["game", *games[0]])[1:]) or " ".join(games[0])
    sheet = _Sheet()
    is_ours = bool(our_game(name, slips=True)) or within_a_slip(name, "any-dice")
    try:
        for sheet.line, words in lines:
            sheet.read(words)
        if sheet.scores and not (is_ours or sheet.has_a_result()):
            raise InputError(
                "give each player a score, as in 'Priya 81', or add a line such as 'winner Priya'"
            )
        if not sheet.has_a_result() or (is_ours and len(sheet.players()) < 2):
            return None
        return sheet.record()
    except InputError as error:
        if is_ours and (not sheet.scores or any(_keyword(words) == "players" for _, words in lines)):
            return None
        raise LineError(sheet.line, str(error)) from None


def _lines(text: str) -> Iterator[_Line]:
    for number, line in enumerate(text.split("\n"), 1):
        if (words := tokens(line)) and not is_fence(words) and (words := _without_place(without_stop(words))):
            yield number, words


def _without_place(words: list[str]) -> list[str]:
    """The 1 of `1 Priya 81` is a place, but the 81 of `81 Priya` is a score. A date needs no keyword."""
    if words[0][:1].isdigit() and re.search(r"\d{4}", "".join(words)):
        with suppress(InputError):
            header.read_date(dated := Words(words))
            dated.finish()
            return ["date", *words]
    if words[1:] and _PLACE.fullmatch(words[0]):
        return words[1:]
    unmarked = without_marker(words)
    scored_first = words[0].rstrip(":").isdigit() and not re.search(r"\d", "".join(unmarked))
    return words if scored_first and _keyword(unmarked) not in _DETAILS else unmarked


def _keyword(words: list[str]) -> str:
    return "" if isinstance(words[0], Quoted) else fold(without_colon(words)[0])


def _is_a_move(words: list[str]) -> bool:
    """In any game. A verb with a slip in it counts too, where a name would have had a capital."""
    first, later = _keyword(words), [fold(word) for word in words[1:] if not isinstance(word, Quoted)]
    if first in (*_DETAILS, "end", "winner", "winners") or _WHICH_WINS.fullmatch(fold(" ".join(words))):
        return False
    if _HEADING.fullmatch(fold(" ".join(words))):
        return False
    if later[-1:] == ["winner"]:
        later.pop()
    notations = [kind.notation for kind in GAMES.values()]
    verbs = {RAW_VERB, *header.KEYWORDS, *(verb for each in notations for verb in each.TABLE_VERBS)}
    slipped = words[0].islower() and len(words) > 2 and any(within_a_slip(first, verb) for verb in verbs)
    return slipped or first in verbs or any(verb in later for each in notations for verb in each.seat_verbs())


class _Sheet:
    def __init__(self) -> None:
        self.line = 1
        self.scores: list[Player] = []
        self._names: list[str] = []  # of those
        self._lines: list[int] = []
        self._details: dict[str, Any] = {}
        self._winners: list[str] = []
        self._lost = self._lowest = False
        self._ruled = 0  # the last line that said who won

    def read(self, words: list[str]) -> None:
        text = " ".join(words)
        if len(text) > MOST_LETTERS:
            raise InputError(f"the line is over the limit of {MOST_LETTERS:,} characters")
        if _HEADING.fullmatch(fold(text)):
            return
        if _keyword(words) in _DETAILS:
            self._read_detail(_keyword(words), without_colon(words)[1:])
        elif which := _WHICH_WINS.fullmatch(fold(text)):
            self._lowest = which[1] == "low"
        elif together := _TOGETHER.fullmatch(fold(text)):
            self._lost |= together[1] == "lost"
            self._winners += ["everyone"] * (together[1] == "won")
            self._ruled = self.line
        elif (
            (named := _WINNERS.fullmatch(text)) and not _SCORE_LAST.fullmatch(text) and not text[0].isdigit()
        ):
            self._winners.append(named[1] or named[2])
            self._ruled = self.line
        else:
            listed = "," in text and not re.search(r"\d", text) and not isinstance(words[0], Quoted)
            for entry in header.typed_names(words) if listed else _NEXT_PLAYER.sub("\\1\n", text).split("\n"):
                self._read_player(entry.strip(",;| "))

    def _read_detail(self, keyword: str, rest: list[str]) -> None:
        if keyword in self._details:
            raise InputError(f"there is already a '{keyword}' line")
        words = Words(rest)
        if keyword == "players":
            header.check_count(rest)
            self._details[keyword] = header.typed_names(words.rest())
        elif keyword == "id":
            self._details[keyword] = fold(words.take("id"))
        else:
            self._details[keyword] = (header.read_title if keyword in _DETAILS[:2] else header.read_date)(
                words
            )
        words.finish()

    def _read_player(self, entry: str) -> None:
        found = _SCORE_LAST.fullmatch(entry) or _SCORE_FIRST.fullmatch(entry)
        if _SPACED_THOUSANDS.fullmatch(entry):
            raise InputError(f"write the score in '{shown(entry)}' with no space, or a colon before it")
        header.check_count(self._names)
        add_name(self._names, found["name"] if found else entry)
        self.scores.append((self._names[-1], read_score(found["score"]) if found else None))
        self._lines.append(self.line)
        if found and (found["won"] or found.groupdict().get("first")):
            self._winners.append(self._names[-1])

    def has_a_result(self) -> bool:
        return bool(self._winners) or self._lost or any(score is not None for _, score in self.scores)

    def players(self) -> list[Player]:
        """A `players` line gives the order of the seats."""
        listed = self._details.get("players")
        if not listed:
            return with_winners(self.scores, self._winning(self._names))
        for line, name in zip(self._lines, self._names, strict=True):
            if fold(name) not in map(fold, listed):
                self.line = line
                raise unknown("player", name, listed)
        scores = {fold(name): score for name, score in self.scores}
        return [(name, scores.get(fold(name))) for name in listed]

    def _winning(self, names: list[str]) -> list[str]:
        """What follows `winner` is one player's whole name, or else a list."""
        known = set(map(fold, names))
        return [
            name
            for typed in self._winners
            for name in ([typed] if fold(typed) in {*known, "no one"} else header.typed_names(typed.split()))
        ]

    def record(self) -> Record:
        players, details = self.players(), self._details
        unscored = [line for line, (_, score) in zip(self._lines, self.scores, strict=True) if score is None]
        if 0 < len(unscored) < len(self.scores):
            self.line = unscored[0]
            typed = self._names[self._lines.index(self.line)]
            raise InputError(f"expected a name and a score, as in 'Priya 81', not '{shown(typed)}'")
        self.line = self._ruled or self.line
        winners = self._winning([name for name, _ in players])
        record = record_of(
            details.get("title") or details["game"], players, winners, self._lost, self._lowest
        )
        return replace(record, id=details.get("id"), played=details.get("date"), synced=details.get("synced"))
