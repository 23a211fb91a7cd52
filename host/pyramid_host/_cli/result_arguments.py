"""A game's title and its players from a command line, whose words may well have no quotes."""

import re
from collections.abc import Collection, Sequence

from .._records.result import Player, our_game, read_score
from .._system.errors import InputError
from .._text.namelist import names_in_arguments
from .._text.words import fold, shown

_NUMBER = re.compile(r"[-+]?[0-9][0-9.,]*")
_SCORED = re.compile(r"(.*)=(.*)|(.+): ?([-+\u2212\u2013]?[0-9][0-9.,]*)")
_LINKS = ("a", "and", "&", "at", "for", "in", "of", "on", "the", "to")  # that no title ends in


def read_result(
    arguments: Sequence[str], titles: Collection[str], people: Collection[str]
) -> tuple[str, list[Player]]:
    """The library's `titles` and `people`, folded, tell where a title or a name of several words ends."""
    first, *words = arguments
    if "=" in first:
        raise InputError("the game's title comes first, as in: pyramid log Wingspan Olu=90 Priya=81")
    words = _with_equals([part for word in words for part in _parts(word)])
    scored = next((at for at, word in enumerate(words) if _SCORED.fullmatch(word)), None)
    leading = [first, *words[:scored]]
    length = _known_length(leading, titles)
    if scored is None:
        length = length or _guessed_length(leading)
        names = names_in_arguments(leading[length:]) if leading[length:] else []
        return " ".join(leading[:length]), [(name, None) for name in _joined(names, people)]
    last_name = _name_and_score(words[scored])[0]
    begins_a_name = (
        at
        for at in range(1, len(leading))
        if fold(" ".join([*leading[at:], last_name])) in people or fold(leading[at]) in people
    )
    length = (
        length if length and length == len(leading) else next(begins_a_name, 0) or _whole(leading, length)
    )
    return " ".join(leading[:length]), _scored_players(words[length - 1 :], people)


def _parts(word: str) -> list[str]:
    """One argument may hold several players, as in `Olu=90,Priya=81`."""
    return re.split(r"(?<=[0-9])(?:[,;] ?| )(?=[^\W\d].*[=:])", word)


def _with_equals(words: list[str]) -> list[str]:
    """`Olu = 90`, `Olu: 90` and `Olu 90` are all `Olu=90`."""
    spaced = bool(words) and not any(mark in word for word in words for mark in "=:")
    spaced = spaced and bool(_NUMBER.fullmatch(fold(words[-1]).rpartition(" ")[2]))
    joined: list[str] = []
    for word in words:
        is_number = _NUMBER.fullmatch(fold(word))
        if joined and (word[:1] == "=" or (is_number and joined[-1][-1:] in ("=", ":"))):
            joined[-1] += word
        elif joined and spaced and is_number and "=" not in joined[-1]:
            joined[-1] += f"={word}"
        else:
            joined.append(re.sub(rf" (?={_NUMBER.pattern}$)", "=", word) if spaced else word)
    return [word.rstrip(",;") if "=" in word or ":" in word else word for word in joined]


def _known_length(words: Sequence[str], titles: Collection[str]) -> int:
    """How many words make the longest title that is certain, or 0."""
    if " " in words[0]:
        return 1
    spans = ((count, " ".join(words[:count])) for count in range(min(len(words), 20), 0, -1))
    return next((count for count, title in spans if fold(title) in titles or our_game(title)), 0)


def _whole(words: Sequence[str], known: int) -> int:
    """`Pandemic Legacy Olu=9` is another game, but after a title in quotes come only names."""
    return known if " " in words[0] else len(words)


def _guessed_length(words: Sequence[str]) -> int:
    """One word, and more only while they cannot be names, as in `King of Tokyo` and `7 Wonders`."""
    count = 1
    while count < len(words) and (
        fold(words[count - 1]) in _LINKS
        or (words[count] in _LINKS and (count == 1 or fold(words[count]) not in ("and", "&")))
        or words[count].isdigit()
        or (count == 1 and words[0].isdigit() and len(words[0]) < 3)
    ):
        count += 1
    return count


def _joined(names: list[str], people: Collection[str]) -> list[str]:
    """`Mary Jo` is one person if the library knows her, and knows no Mary and Jo."""
    joined: list[str] = []
    for name in names:
        both = f"{joined[-1]} {name}" if joined else ""
        if fold(both) in people and not (fold(joined[-1]) in people and fold(name) in people):
            joined[-1] = both
        else:
            joined.append(name)
    return joined


def _name_and_score(word: str) -> tuple[str, str]:
    found = _SCORED.fullmatch(word)
    return (
        ((found[1] or found[3] or "").strip(), (found[2] or found[4] or "").strip()) if found else (word, "")
    )


def _scored_players(words: Sequence[str], people: Collection[str]) -> list[Player]:
    """Words with no score begin the next name, unless they are somebody's whole name."""
    players: list[Player] = []
    begun: list[str] = []
    for word in words:
        if not _SCORED.fullmatch(word):
            begun += [word] * (bool(begun) or fold(word) not in ("and", "&", ","))
            continue
        name, score = _name_and_score(word)
        whole = " ".join([*begun, name])
        if begun and fold(whole) not in people and fold(" ".join(begun)) in people:
            players.append((" ".join(begun), None))
            whole = name
        if not score:
            raise InputError(f"'{shown(word)}' has no score after it")
        players.append((whole, read_score(score)))
        begun = []
    return players + [(" ".join(begun), None)] * bool(begun)
