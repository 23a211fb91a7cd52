"""Records to review."""

import json
from dataclasses import replace
from random import Random

from pyramid_host._records.record import Record
from pyramid_host._records.writer import format_record
from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.bets import FACE_DOWN
from pyramid_rules.camel_up.rules import move_number, move_of, move_who
from pyramid_rules.dice import Dice
from pyramid_rules.game import KIND_MASK

NAMES = ["Ana", "Ben", "Cho", "Dev", "Eve", "Fay", "Gus", "Hal"]
START = "start 1:RG 2:B 3:YP 15:K 16:W\n"
THREE = "game camel-up\nplayers Ana Ben Cho\n" + START
SIX = "game camel-up\nplayers Ana Ben Cho Dev Eve Fay\n" + START
# Any roll of red now wins it the race, with blue last.
NEAR_THE_END = THREE + "fix camel red 16\nfix camel white 10\nfix camel black 9\nfix camel green 12\n"
_FIXES = (core.FIX_MONEY, core.FIX_TURN, core.FIX_TILE, core.PLACE, core.LIFT)


def wild_game(seed, seats=4, fixes=0.0, face_down=0.0):
    """Fair dice, some of them real, and every kind of action at random."""
    rng, dice = Random(seed), Dice(b"review %d" % seed)
    record = Record("camel-up", core.REFEREE, seats, 0, NAMES[:seats])
    rules = record.begin().rules
    legal = [0] * rules.MOST_LEGAL
    while not rules.over():
        moves = legal[: rules.legal(legal)]
        if rules.phase() != core.SETTING and rng.random() < fixes:
            move = move_of(rng.choice(_FIXES), rng.randrange(seats), rng.choice([0, rng.randrange(17)]))
        elif rules.phase() == core.REVEALING:
            move = rng.choice(moves)
        elif rules.phase() == core.SETTING or rng.random() < 0.55:
            move = rules.roll(dice)
            if move & KIND_MASK == core.ROLL and rng.random() < 0.2:
                move += core.REAL_ROLL - core.ROLL
        else:
            kind = rng.choice([core.TICKET, core.TICKET, core.TILE, core.CARD, core.PARTNER])
            move = rng.choice([each for each in moves if each & KIND_MASK == kind] or [0])
            if move and kind == core.CARD:
                if move_who(move) == FACE_DOWN:
                    continue
                if rng.random() < face_down:
                    move = move_of(core.CARD, FACE_DOWN, move_number(move))
        if not rules.apply(move):
            record.moves.append(move)
    return record


def first(record, count):
    return replace(record, moves=record.moves[:count])


def reviewed(cli, game, *options):
    """The JSON for a record or its text."""
    with open("game.txt", "w", encoding="utf-8") as file:
        file.write(game if isinstance(game, str) else format_record(game))
    status, printed, errors = cli("review", "game.txt", "--json", *options)
    assert status == 0, errors
    return json.loads(printed)
