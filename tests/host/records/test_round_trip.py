"""Whatever is written reads back, and whatever is typed gets an answer."""

from datetime import date
from random import Random

import pytest
from rich.text import Text

from pyramid_host._games import GAMES
from pyramid_host._records.header import KEYWORDS
from pyramid_host._records.reader import parse_record
from pyramid_host._records.record import Record
from pyramid_host._records.story import story
from pyramid_host._records.writer import format_record
from pyramid_host._system.errors import InputError
from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.rules import move_of
from tests.support import CASES_FOLDER

CASES = [path for path in (CASES_FOLDER / "records").iterdir() if "illegal" not in path.name]
CAMEL = GAMES["camel-up"].notation
AWKWARD = [
    "Mary Ann",
    "#1",
    'The "Boss"',
    "\u201cQ\u201d",
    "a\\",
    "b \\",
    "[red]",
    "[/]",
    "李",
    "x\u200by",
    "6",
    "?",
]


def camel_record(names, **details):
    start = parse_record("game camel-up\nstart 1:RG 2:B 3:YP 15:K 16:W")[0].moves
    moves = [
        move_of(core.TILE, 1, 6),
        move_of(core.PARTNER, 0, 0),
        move_of(core.FIX_TILE, 0, 17),
        move_of(core.LIFT, 0, 8),
        move_of(core.FIX_TURN, 0, 0),
        move_of(core.ROLL, 0, 1),
        move_of(core.DROP, core.TRACK, 0),
        move_of(core.TILE, 1, 9),
        move_of(core.ROLL, 1, 1),
    ]
    return Record("camel-up", core.REFEREE, 6, 1, [*names, *"ABCDEF"[len(names) :]], start + moves, **details)


@pytest.mark.parametrize(
    "name", sorted({*KEYWORDS, *CAMEL.TABLE_VERBS, *CAMEL.PLAYER_VERBS, "move", *AWKWARD})
)
def test_any_name_reads_back_and_is_told(name):
    record = camel_record([name.title(), "Ticket " * (name == "ticket") + "ticket"], bots=0b11)
    assert parse_record(format_record(record))[0] == record
    assert f"partner {CAMEL(None, record.names).name(0)}" in Text.from_markup("\n".join(story(record))).plain


def test_a_first_player_named_like_a_keyword_can_open_the_body():
    text = "game camper-damper\nplayers Level Date\nlevel referee\ndate 2025-03-09\nLevel pass"
    with pytest.raises(InputError, match=r"line 5: .*\(D"):
        parse_record(text)


def test_the_header_reads_back():
    record = camel_record([], id="0a1b-7", played=date(2025, 3, 9), synced=date(2025, 3, 10), bots=0b100100)
    assert format_record(record).splitlines()[:8] == [
        "game camel-up",
        "id 0a1b-7",
        "date 2025-03-09",
        "synced 2025-03-10",
        "level referee",
        "players A B C D E F",
        "bots C F",
        "rule tickets 5-4-3-2",
    ]
    assert parse_record(format_record(record))[0] == record


def test_undone_rolls_are_kept_as_comments():
    record = camel_record([], undone={1: [move_of(core.ROLL, core.WHITE, 2)]})
    assert "16:W\n# undone roll: grey white 2\nA tile" in format_record(record)


def test_moves_that_the_rules_refuse_are_kept_by_number_and_named_on_reading():
    record = camel_record([])
    record.moves[2] = refused = move_of(core.TILE, 0, 6)
    lines = format_record(record).splitlines()
    assert [int(line.split()[1]) for line in lines if line.startswith("move ")] == record.moves[2:]
    with pytest.raises(InputError, match=f"line {lines.index(f'move {refused}') + 1}: .*already has a tile"):
        parse_record("\n".join(lines))
    assert any("8 of the record's moves are not told" in line for line in story(record))


def test_a_mangled_record_is_read_or_refused_in_one_line():
    rng = Random(3)
    texts = [path.read_text() for path in sorted(CASES)] + [format_record(camel_record(["Fix", "Roll"]))]
    vocabulary = sorted(
        {word for text in texts for word in text.split()} | {*AWKWARD, *KEYWORDS, "-1", "9" * 30}
    )
    accepted = 0
    for _ in range(1500):
        lines = [line.split() for line in rng.choice(texts).splitlines()[: rng.randint(3, 25)]]
        line = rng.choice(lines)
        at = rng.randint(0, len(line))
        line[at : at + rng.randrange(3)] = rng.sample(vocabulary, rng.randrange(3))
        try:
            record, _ = parse_record("\n".join(map(" ".join, lines)))
        except InputError as error:
            assert str(error).startswith("line ") and "\n" not in str(error)
        else:
            accepted += 1
            assert parse_record(format_record(record))[0] == record
    assert 100 < accepted < 1400
