"""The catalog's games and levels, as records and the command line spell them."""

from pyramid_rules import catalog
from pyramid_rules.catalog import Level

ENTRIES = {entry.folder.replace("_", "-"): entry for entry in catalog.GAMES}


def level_word(level: Level) -> str:
    return level.label.decode().lower()


def takes_seats(level: Level, seats: int) -> bool:
    return level.fewest_seats <= seats <= level.most_seats
