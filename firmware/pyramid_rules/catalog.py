"""The registry of games, with what a menu or a record's header needs before any rules are loaded.

Journals store indexes into these tables, so entries are only ever added at the end.
"""

from .compat import const
from .game import OPTION_BITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    # Its word in records, its label, its default, and its values' labels or else its highest number.
    Option = tuple[str, bytes, int, tuple[bytes, ...] | int]
    # Its name, its screen module, flags, the fewest and most seats, and up to four house rules.
    Level = tuple[bytes, str, int, int, int, tuple[Option, ...]]
    # Its name on the command line, its rules module, its title and its levels.
    Entry = tuple[str, str, bytes, tuple[Level, ...]]

DICE_ONLY = const(1)  # never ends, and its journals are the first to go when flash fills
HAS_BOTS = const(2)

_TICKETS = const(("tickets", b"Tickets", 0, (b"5-3-2-2", b"5-4-3-2")))
_ODDS = const(("odds", b"Odds", 0, (b"on", b"off")))

GAMES: "tuple[Entry, ...]" = (
    (
        "camel-up",
        "camel_up",
        b"Camel Up",
        (
            (b"Pyramid", "camel_dice", DICE_ONLY, 0, 0, ()),
            (b"Track", "camel_race", 0, 0, 0, (_TICKETS, _ODDS)),
            (b"Referee", "camel_race", HAS_BOTS, 3, 8, (_TICKETS, _ODDS)),
        ),
    ),
    (
        "camper-damper",
        "camper_damper",
        b"Camper Damper",
        (
            (b"Dice", "camper_dice", DICE_ONLY, 0, 0, (("five-players", b"5 players", 0, (b"no", b"yes")),)),
            (b"Referee", "camper_referee", 0, 2, 5, ()),
        ),
    ),
    ("sasquatch", "sasquatch", b"Sasquatch", ((b"Judge", "sasquatch_judge", 0, 2, 8, ()),)),
    (
        "bikepacking",
        "bikepacking",
        b"Bikepacking",
        (
            (b"Dice", "bike_dice", DICE_ONLY, 0, 0, ()),
            (
                b"Referee",
                "bike_referee",
                0,
                3,
                10,
                (
                    ("from", b"From", 0, (b"start", b"camp-1", b"camp-2", b"camp-3")),
                    ("to", b"To", 3, (b"camp-1", b"camp-2", b"camp-3", b"finish")),
                    ("spoon", b"Spoon", 20, 100),
                    ("bonus", b"Camp bonus", 20, 100),
                ),
            ),
        ),
    ),
)


def default_options(level: "Level") -> int:
    options = 0
    for index, rule in enumerate(level[5]):
        options |= rule[2] << index * OPTION_BITS
    return options
