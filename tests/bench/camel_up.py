"""Camel Up's rules

Each turn of these games picks a kind of action at random, and then one of that kind. Eight such players lay
all 40 finish cards. On the panel people's cards lie face down and are turned up one move at a time. Cards
laid with their colours, by bots or in a pushed record, are all settled by the last roll. That move has no
target, since nobody can feel it.
"""

import time
from itertools import cycle
from random import Random

from pyramid_host._games.camel_up.position import COLOURS
from pyramid_host._records.reader import parse_record
from pyramid_rules.camel_up.bets import FACE_DOWN
from pyramid_rules.camel_up.rules import CARD, REVEAL, Rules, move_number, move_of, move_who
from pyramid_rules.dice import Dice
from pyramid_rules.game import KIND_MASK
from tests.bench import Figure
from tests.games.camel_up.random_play import random_game
from tests.support.instructions import METHOD, board_ms, count_between_marks
from tests.support.micropython import UnixPort

_BATCHES = 7
_BATCH_GAMES = 500
_BOARD_GAMES = 8
_UNDOS = 60

_MOVES = """
from pyramid_rules.camel_up.rules import REFEREE, Rules
rules = Rules()
for moves in {games}:
    rules.start(REFEREE, 8, 0)
    mark()
    for move in moves:
        assert not rules.apply(move)
        mark()
"""

_UNDO = """
from pyramid_device.storage.journal import Header
from pyramid_device.storage.match import Match
from pyramid_rules.camel_up.rules import REFEREE, Rules
class Nowhere:
    def write(self, *arguments): pass
    flush = write
match = Match()
match.start(Rules(), Header(0, REFEREE, 8, 0))
match.file = Nowhere()
for move in {moves}:
    assert not match.play(move)
    match.save()
mark()
for _ in range({undos}):
    assert match.undo()
    match.save()
    mark()
"""


def measure():
    yield from _on_cpython()
    yield from _on_the_board()


def _on_cpython():
    rules, dice, rng = Rules(), Dice(b"bench"), Random(1)
    batches = []
    for _ in range(_BATCHES):
        began = time.process_time()
        moves = sum(len(random_game(rules, 4, dice, rng)) for _ in range(_BATCH_GAMES))
        batches.append((time.process_time() - began, moves))
    seconds, moves = min(batches)
    method = f"CPU time, choosing and rolling included; best of {_BATCHES} runs of {_BATCH_GAMES} games"
    yield Figure(
        "4-player games on CPython", _BATCH_GAMES / seconds, "a second", method=method, at_least=2000
    )
    yield Figure("Their moves", moves / seconds, "a second", method="the same run")


def _face_down(moves):
    """The same game as people play it on the panel."""
    cards = sorted((move for move in moves if move & KIND_MASK == CARD), key=move_number)
    hidden = [move_of(CARD, FACE_DOWN, move_number(move)) if move in cards else move for move in moves]
    return hidden + [move_of(REVEAL, move_who(card), 0) for card in cards]


def _busiest_leg(start, last_die, cards=()):
    """All 20 tickets are taken, everyone has a partner, and the last die moves a stack."""
    actions = [*cards, *(f"ticket {colour}" for colour in COLOURS[:5] for _ in range(4))]
    actions += [*(f"partner {name}" for name in "ABCD"), "tile 12 -"]
    actions += [*(f"roll {colour} 1" for colour in ("red", "green", "blue", "yellow")), f"roll {last_die}"]
    lines = ["game camel-up", "players A B C D E F G H", f"start {start}"]
    lines += [f"{name} {action}" for name, action in zip(cycle("ABCDEFGH"), actions)]
    return parse_record("\n".join(lines))[0].moves


def _busiest_finish():
    """Such a leg ends the race, with all 40 cards laid face up and as many right as can be."""
    cards = [
        f"{'loser' if colour == 'purple' else 'winner'} {colour}" for colour in COLOURS[:5] for _ in range(8)
    ]
    return _busiest_leg("2:KPW 4:R 6:G 8:B 10:Y", "black 3", cards)


def _move_costs_ms(unix, games):
    counts = iter(count_between_marks(unix, _MOVES.format(games=games)))
    costs = []
    for moves in games:
        next(counts)  # starting the game
        costs += [board_ms(next(counts)) for _ in moves]
    return costs


def _on_the_board():
    rules, dice, rng = Rules(), Dice(b"bench"), Random(1)
    typed = sorted((random_game(rules, 8, dice, rng) for _ in range(100)), key=len)[-_BOARD_GAMES:]
    games = [_face_down(moves) for moves in typed]
    unix = UnixPort()
    costs = _move_costs_ms(unix, games)
    method = f"{METHOD}; the {_BOARD_GAMES} longest of 100 8-player games"
    crowded = f"{method}, and a leg with every ticket and partner taken"
    slowest = max(_move_costs_ms(unix, [*typed, _busiest_finish()]))
    name = "Slowest move: a last roll that settles 40 cards"
    yield Figure(name, slowest, "ms", method=crowded, estimate=True)
    slowest = max(costs + _move_costs_ms(unix, [_busiest_leg("2:R 4:G 6:B 8:Y 13:KPW", "black 1")]))
    yield Figure(
        "Slowest move with the cards face down", slowest, "ms", method=crowded, at_most=2, estimate=True
    )
    yield Figure("Mean move", sum(costs) / len(costs), "ms", method=method, estimate=True)
    first, *others = map(board_ms, count_between_marks(unix, _UNDO.format(moves=games[-1], undos=_UNDOS))[1:])
    method = f"{METHOD}; the longest of those, {len(games[-1])} moves; flash aside"
    yield Figure("Undo at the game's end", first, "ms", method=method, at_most=100, estimate=True)
    name = f"Slowest of {_UNDOS} undos in a row"
    yield Figure(name, max(first, *others), "ms", method=method, at_most=100, estimate=True)
