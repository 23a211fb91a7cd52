"""The Sasquatch deck, read from a TOML file (S1), and what makes a set (S3)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pyramid_rules.sasquatch.rules import MOST_COUNTED, SET_SIZE, tally

from ..._text.tomlfile import Entry, read_toml
from ..._text.words import fold

ASSUMED_DECK = Path(__file__).with_name("deck.toml")
SASQUATCH = "Sasquatch"


class Card(NamedTuple):
    category: str
    picture: str

    @property
    def wild(self) -> bool:
        return self.picture == SASQUATCH

    def __str__(self) -> str:
        return f"{self.picture} ({self.category})"


@dataclass(frozen=True)
class Deck:
    cards: tuple[Card, ...]
    pictures: Mapping[str, Sequence[str]]  # by category
    assumed: bool

    def is_set(self, cards: Sequence[Card]) -> bool:
        if len(cards) != SET_SIZE or len({card.category for card in cards}) != 1:
            return False
        shown = [card.picture for card in cards if not card.wild]
        different = len(set(shown))
        # A Sasquatch can only be a third different picture if the category has one.
        return different == 1 or (
            different == len(shown) and len(self.pictures[cards[0].category]) >= SET_SIZE
        )


def tally_of(cards: Sequence[Card], size: int) -> int:
    """The rules' tally of these cards, counted in groups of `size`."""
    return tally(len(cards) // size, sum(card.wild for card in cards))


@cache
def load_deck(path: Path) -> Deck:
    file = read_toml(path)
    file.only("assumed", "category")
    cards: list[Card] = []
    pictures: dict[str, list[str]] = {}
    for entry in file.entries("category"):
        entry.only("name", "pictures", "copies")
        name = entry.text("name")
        if fold(name) in map(fold, pictures):
            raise entry.error("another category has this name")
        pictures[name] = _read_pictures(entry)
        for picture, copies in zip(pictures[name], _read_copies(entry, len(pictures[name])), strict=True):
            cards += [Card(name, picture)] * copies
        cards.append(Card(name, SASQUATCH))
        if len(cards) > MOST_COUNTED:
            raise entry.error(f"this takes the deck past {MOST_COUNTED} cards, the most that can be scored")
    if len(pictures) < 3:
        raise file.error("a deck needs three or more [[category]] entries, to start the table (S2)")
    return Deck(tuple(cards), pictures, file.flag("assumed"))


def _read_pictures(entry: Entry) -> list[str]:
    pictures = entry.texts("pictures")
    if not pictures:
        raise entry.error("'pictures' must name at least one picture")
    seen = set()
    for picture in pictures:
        if fold(picture) == fold(SASQUATCH):
            raise entry.error("leave the Sasquatch out of 'pictures': each category gets one by itself")
        if fold(picture) in seen:
            raise entry.error(f"the picture '{picture}' is listed twice; 'copies' says how many there are")
        seen.add(fold(picture))
    return pictures


def _read_copies(entry: Entry, pictures: int) -> list[int]:
    copies = entry.numbers("copies", 1, MOST_COUNTED)
    if len(copies) not in (1, pictures):
        raise entry.error(f"'copies' must be one number, or one for each of the {pictures} pictures")
    return copies * pictures if len(copies) == 1 else copies
