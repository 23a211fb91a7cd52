"""Lines as people type them mean what the plain ones do, in every game."""

import re

import pytest

from pyramid_host._records.reader import parse_record
from pyramid_host._system.errors import InputError
from tests.support import ROOT

RECORDS = {path.stem: path.read_text(encoding="utf-8") for path in (ROOT / "tests/release/records").iterdir()}
RECORDS["late"] = 'game bikepacking\nplayers Ana Ben Cho\njoin Dee\njoin "Mary Ann"\nfix turn Dee\nDee stop\n'
FIRST_WORD = r'^("[^"]*"|\S+)'
HABITS = {
    "numbered": lambda number, line: f"{number}. {line}",
    "numbered closely": lambda number, line: line if line[0] == '"' else f"{number}){line}",
    "numbered in a column": lambda number, line: f"{number}\t{line}",
    "bullets": lambda number, line: f"{'-*•'[number % 3]} {line}",
    "colons": lambda number, line: re.sub(FIRST_WORD, r"\1:", line),
    "close colons": lambda number, line: re.sub(FIRST_WORD + " ", r"\1:", line),
    "dashes": lambda number, line: re.sub(FIRST_WORD, r"\1 –", line),
    "full stops": lambda number, line: f"{line}.",
    "single quotes": lambda number, line: line.replace('"', "'"),
    "all at once": lambda number, line: f"{number}. " + re.sub(FIRST_WORD, r"\1:", line) + ".  # so.",
}
HEAD = "game camel-up\nplayers Ana, Mary Jo, Mary, Date, 1, Cho Li\nstart 1:RG 2:B 3:YP 15:K 16:W\n"


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("game", sorted(RECORDS))
def test_a_habit_of_typing_changes_nothing(game, habit):
    typed = [HABITS[habit](number, line) for number, line in enumerate(RECORDS[game].splitlines(), 1)]
    assert parse_record("\n".join(typed))[0] == parse_record(RECORDS[game])[0]


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("1. Ana roll red 2", "Ana roll red 2"),
        ("Ana: roll red 2.", "Ana roll red 2"),
        ("Ana tile 6 +1", "Ana tile 6 +"),
        ("Ana tile 6 \u22121.", "Ana tile 6 -"),
        ("Ana tile on 6: cheer!", "Ana tile 6 +"),
        ("fix tile Mary 6 boo", "fix tile Mary 6 -"),
        ("fix turn 'Mary Jo';Mary Jo: ticket red", 'fix turn "Mary Jo";"Mary Jo" ticket red'),
        ("fix turn Date;Date: ticket red", "fix turn Date;Date ticket red"),
        ("fix turn 1;1: ticket red", "fix turn 1;1 ticket red"),
        ("fix turn 1;7. 1 ticket red", "fix turn 1;1 ticket red"),
        ("Ana partner Cho Li.", 'Ana partner "Cho Li"'),
        ("```;Ana winner ?.;```", "Ana winner ?"),
    ],
)
def test_a_move_is_read_as_meant(typed, plain):
    first, second = (parse_record(HEAD + lines.replace(";", "\n"))[0] for lines in (typed, plain))
    assert first == second


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("camper-damper;dice 2,1,3", "camper-damper;dice 2 1 3"),
        (
            "camel-up;start 1: red, green, 2: blue 3:Y P 15:black 16:W",
            "camel-up;start 1:RG 2:B 3:YP 15:K 16:W",
        ),
        ("bikepacking;players A B C;rule spoon=30", "bikepacking;players A B C;rule spoon 30"),
        ("sasquatch;players Jo, Al B;bots Jo and Al B", 'sasquatch;players Jo "Al B";bots Jo "Al B"'),
    ],
)
def test_other_lines_are_read_as_meant(typed, plain):
    first, second = (parse_record("game " + lines.replace(";", "\n"))[0] for lines in (typed, plain))
    assert first == second


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1. Mary: roll red 2.", "it is Ana's turn, not Mary's"),
        ("2. Anna: roll red 2", "unknown player or word 'Anna'; did you mean 'Ana'?"),
        ("Ana: rol red 2", "unknown action 'rol'"),
        ("Ana tile 6 +2", "a tile is a space and then"),
        ("Ana roll red 2.5", "not '2.5'"),
        ("Ana roll red 1,2", "unexpected '2'"),
        ("7.", "unknown player or word '7'"),
    ],
)
def test_a_mistake_among_the_punctuation_is_still_named(line, message):
    with pytest.raises(InputError, match=f"line 4: .*{re.escape(message)}"):
        parse_record(HEAD + line)
