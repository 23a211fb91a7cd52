"""The registry of games, with what a menu or a record's header needs before any rules are loaded.

Journals store indexes into these tables, so entries are only ever added at the end.
"""

from .compat import const
from .game import OPTION_BITS, option

# Above the seats' bits in a header's `bots`. As a house rule, it would keep 0.1.0 from reading the game.
EASY_BOTS = const(1 << 15)


class HouseRule:
    """A choice among `values`, or else a number from 0 to `highest`. `word` names it in records."""

    def __init__(
        self, word: str, label: bytes, values: tuple[bytes, ...] = (), default: int = 0, highest: int = 0
    ) -> None:
        self.word = word
        self.label = label
        self.values = values
        self.default = default
        self.highest = highest or len(values) - 1


class Level:
    """`screen` is a module in the game's folder of screens. There is room for four house rules."""

    dice_only = False  # whether it never ends; its journals are then the first to go when flash fills

    def __init__(
        self,
        label: bytes,
        screen: str,
        seats: tuple[int, int] = (0, 0),
        house_rules: tuple[HouseRule, ...] = (),
        has_bots: bool = False,
    ) -> None:
        self.label = label
        self.screen = screen
        self.fewest_seats, self.most_seats = seats
        self.house_rules = house_rules
        self.has_bots = has_bots

    def default_options(self) -> int:
        options = 0
        for index, rule in enumerate(self.house_rules):
            options |= rule.default << index * OPTION_BITS
        return options

    def takes(self, seats: int, options: int) -> bool:
        """Whether the menus could have set it up so. The rules and the screens rely on that."""
        return (
            self.fewest_seats <= seats <= self.most_seats
            and all(option(options, at) <= rule.highest for at, rule in enumerate(self.house_rules))
            and not options >> len(self.house_rules) * OPTION_BITS
        )


class DiceLevel(Level):
    dice_only = True


class Entry:
    """`folder` names the game's rules, its screens and its part of the host."""

    def __init__(self, folder: str, title: bytes, *levels: Level) -> None:
        self.folder = folder
        self.title = title
        self.levels = levels


_CAMEL_UP_RULES = (
    HouseRule("tickets", b"Tickets", (b"5-3-2-2", b"5-4-3-2")),
    HouseRule("odds", b"Odds", (b"on", b"off")),
)
_BIKEPACKING_RULES = (
    HouseRule("from", b"From", (b"start", b"camp-1", b"camp-2", b"camp-3")),
    HouseRule("to", b"To", (b"camp-1", b"camp-2", b"camp-3", b"finish"), default=3),
    HouseRule("spoon", b"Spoon", default=20, highest=100),
    HouseRule("bonus", b"Camp bonus", default=20, highest=100),
)

GAMES = (
    Entry(
        "camel_up",
        b"Camel Up",
        DiceLevel(b"Pyramid", "dice"),
        Level(b"Track", "race", house_rules=_CAMEL_UP_RULES),
        Level(b"Referee", "race", seats=(3, 8), house_rules=_CAMEL_UP_RULES, has_bots=True),
    ),
    Entry(
        "camper_damper",
        b"Camper Damper",
        DiceLevel(b"Dice", "dice", house_rules=(HouseRule("five-players", b"5 players", (b"no", b"yes")),)),
        Level(b"Referee", "referee", seats=(2, 5)),
    ),
    Entry("sasquatch", b"Sasquatch", Level(b"Judge", "judge", seats=(2, 8))),
    Entry(
        "bikepacking",
        b"Bikepacking",
        DiceLevel(b"Dice", "dice"),
        Level(b"Referee", "referee", seats=(3, 10), house_rules=_BIKEPACKING_RULES),
    ),
)
