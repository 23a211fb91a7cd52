"""Every game's rules give the same answers on CPython and on 32-bit MicroPython with the heap locked."""

import json
import runpy
from pathlib import Path
from random import Random

import pytest

from pyramid_host._games import DEALT_GAMES, GAMES, level_word
from pyramid_rules.game import KIND_BITS, KIND_MASK, OK, OPTION_BITS
from tests.support.micropython import ScriptFailed

SCRIPT = Path(__file__).with_name("scripts") / "trace_games.py"
LARGEST_MOVE = 2**30 - 1
MOST_DEALT_SEATS = 6  # enough for every rule; the wandering games use the largest tables
LEVELS = [
    pytest.param(kind, index, id=f"{kind.slug}-{level_word(level)}")
    for kind in GAMES.values()
    for index, level in enumerate(kind.levels)
]


def random_options(level, rng):
    highest = [rule.highest for rule in level.house_rules]
    return sum(rng.randint(0, most) << index * OPTION_BITS for index, most in enumerate(highest))


def wrong_move(rng, seen):
    """Most are refused. The small ones also reach the fixes, which `legal` never lists."""
    return rng.choice(
        [
            rng.choice(seen),
            rng.choice(seen) ^ 1 << rng.randrange(30),
            rng.getrandbits(rng.randint(1, 16)) << KIND_BITS | rng.randint(0, KIND_MASK),
            rng.randint(0, LARGEST_MOVE),
            LARGEST_MOVE - rng.randint(0, KIND_MASK),
            -rng.randint(1, LARGEST_MOVE),
        ]
    )


def wandering_game(kind, index, seats, options, rng, wrong_share, length=200):
    """Moves picked from `legal`, with wrong ones among them and after the end."""
    rules = kind.new_rules()
    if rules.start(index, seats, options) != OK:
        options = kind.levels[index].default_options()
        assert rules.start(index, seats, options) == OK
    room, moves, seen = [0] * rules.MOST_LEGAL, [], [0]
    while len(moves) < length:
        count = rules.legal(room)
        if count and rng.random() >= wrong_share:
            seen.append(room[rng.randrange(count)])
            moves.append(seen[-1])
        else:
            moves.append(wrong_move(rng, seen))
        rules.apply(moves[-1])
        if rules.over():
            length = min(length, len(moves) + 20)
    return index, seats, options, moves


def dealt_game(kind, seats, rng):
    index = len(kind.levels) - 1
    options = kind.levels[index].default_options()
    rules = kind.new_rules()
    assert rules.start(index, seats, options) == OK
    dealer = kind.dealer(rules, [f"P{seat}" for seat in range(seats)], rng)
    while not dealer.finished():
        dealer.choose(dealer.random_choice())
    return (index, seats, options, dealer.moves), rules.over()


@pytest.fixture
def assert_same_on_both(wasm_micropython, tmp_path, monkeypatch, capsys):
    def compare(module, games):
        given = json.dumps([module, games])
        (tmp_path / "games.json").write_text(given)
        monkeypatch.chdir(tmp_path)
        runpy.run_path(str(SCRIPT))
        expected = capsys.readouterr().out.splitlines()
        assert len(expected) == sum(1 + len(game[3]) for game in games)
        found = wasm_micropython.run(SCRIPT, files={"games.json": given}).splitlines()
        for step, (on_32_bits, on_cpython) in enumerate(zip(found, expected, strict=True)):
            assert on_32_bits == on_cpython, f"step {step}"

    return compare


@pytest.mark.parametrize(("kind", "index"), LEVELS)
def test_legal_refused_and_junk_moves(kind, index, assert_same_on_both):
    rng, level = Random(index), kind.levels[index]
    games = [
        wandering_game(kind, index, seats, random_options(level, rng), rng, wrong_share)
        for seats in (level.fewest_seats, level.most_seats)
        for wrong_share in (0.1, 0.7)
    ]
    assert_same_on_both(f"pyramid_rules.{kind.folder}", games)


@pytest.mark.parametrize("kind", DEALT_GAMES.values(), ids=DEALT_GAMES)
def test_whole_games_from_the_dealer(kind, assert_same_on_both):
    fullest = kind.levels[-1]
    tables = (fullest.fewest_seats, min(fullest.most_seats, MOST_DEALT_SEATS))
    games, ended = zip(*(dealt_game(kind, seats, Random(seats)) for seats in tables), strict=True)
    assert any(ended)
    assert_same_on_both(f"pyramid_rules.{kind.folder}", games)


PLANTED = """
from pyramid_rules.game import Game

class Rules(Game):
    def apply(self, move):
        {line}
        return 0
    def legal(self, moves):
        return 0
    def over(self):
        return False
"""


def run_planted(runtime, line):
    games = json.dumps(["planted", [(0, 0, 0, [12345])]])
    return runtime.run(SCRIPT, files={"games.json": games, "planted.py": PLANTED.format(line=line)})


@pytest.mark.parametrize("line", ["self.state[0] = move * 1103515245 & 0xFFFF", "self.state[:2]"])
def test_a_planted_allocation_fails(line, wasm_micropython):
    assert "12345" in run_planted(wasm_micropython, "self.state[0] = move & 0xFFFF")
    with pytest.raises(ScriptFailed, match="MemoryError"):
        run_planted(wasm_micropython, line)
