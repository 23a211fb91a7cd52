"""Tables to test on: a record played so far, or a dealer with its cards arranged."""

from random import Random

import pytest

from pyramid_host._games import DEALT_GAMES, GAMES
from pyramid_host._records.reader import parse_record
from pyramid_host._review.moments import moments_of
from pyramid_host._system.errors import InputError

NAMES = "Ana Ben Cho Dee Eli Fay Gus Hal Ida Jo".split()
# Every dealt game at every number of players.
TABLES = [
    pytest.param(kind.slug, seats, id=f"{kind.slug}-{seats}")
    for kind in DEALT_GAMES.values()
    for seats in range(kind.levels[-1].fewest_seats, kind.levels[-1].most_seats + 1)
]


def record_text(game, seats, lines):
    """`lines` are separated by semicolons."""
    return "\n".join([f"game {game}", "players " + " ".join(NAMES[:seats]), *lines.split(";")])


def played(game, seats, lines):
    return parse_record(record_text(game, seats, lines))[1]


def seen(game, table, viewer=None):
    return GAMES[game].snapshot(table.rules, table.names, viewer)


def actions(game, seats, lines):
    table = played(game, seats, lines)
    return GAMES[game].actions(table.rules, table.names)


def offered(game, seats, lines, seat=0):
    """A phone's choices, by label."""
    return {offer.label: offer.as_json() for offer in actions(game, seats, lines).offers(seat)}


def reviewed(game, seats, lines):
    """The review's sentences."""
    moments = moments_of(parse_record(record_text(game, seats, lines))[0])[1:]
    return [line for moment in moments for line in (moment.deed, *moment.outcome)]


def pictured(game, table):
    return GAMES[game].picture(seen(game, table))


def refusal(game, seats, lines):
    """Why the last line is refused."""
    with pytest.raises(InputError, match=f"^line {3 + lines.count(';')}: ") as caught:
        played(game, seats, lines)
    return str(caught.value)


def deal(game, seats, seed=0, data=None):
    kind = GAMES[game]
    rules = kind.new_rules()
    rules.start(len(kind.levels) - 1, seats, 0)
    return kind.dealer(rules, NAMES[:seats], Random(seed), data)


def labels(dealer):
    return [dealer.label(choice) for choice in dealer.choices()]


def pick(dealer, *wanted):
    for label in wanted:
        dealer.choose(dealer.choices()[labels(dealer).index(label)])


def sensible_share(game, seats, games):
    """How often one sensible bot wins among random ones, taking each seat in turn."""
    wins = 0
    for seed in range(games):
        dealer = deal(game, seats, seed)
        while not dealer.finished():
            sensible = dealer.decider() == seed % seats
            dealer.choose(dealer.sensible_choice() if sensible else dealer.random_choice())
        wins += dealer.rules.won(seed % seats)
    return wins / games
