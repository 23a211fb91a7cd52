"""A record that a release wrote reads as it did, whatever its players are called."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from pyramid_host._games import GAMES
from pyramid_host._records.header import KEYWORDS
from pyramid_host._records.reader import parse_record
from tests.release.command_lines import GAMES as RELEASED_GAMES
from tests.release.versions import RELEASES
from tests.support import tools

PUNCTUATED = [
    *("and", "&", "Ana", "Ana,", "Ana:", "Ana.", "Ana;", "Ana!", "'Ana'", ",Ana", "Ana,Ben", "Ana, Ben"),
    *("1.", "1)", "1:", "1", "2", "1.Ana", "-", "*", ":", ".", "'", "```", "2,1", "+1", "J.R.", "Jr."),
    *("O'Neil", "'x'", "x", "'Mary", "Jo'", "\u2018y\u2019", "Mary", "Jo", "Mary Jo", "Ana and Ben", '"Q"'),
    *(
        "Ana roll",
        "Ana 7",
        "red 2",
        "fix turn",
        "Ana:roll",
        "join.",
        "fix:",
        "date:",
        "roll.",
        "bots:",
        "a\\",
    ),
]
NOTATIONS = [kind.notation for kind in GAMES.values()]
VERBS = {verb for notation in NOTATIONS for verb in (*notation.seat_verbs(), *notation.TABLE_VERBS)}
NAMES = {"punctuated": PUNCTUATED, "keywords": [*PUNCTUATED[-12:], *sorted({*KEYWORDS, *VERBS, "move"})]}
ROUNDS = 100


@pytest.mark.parametrize("names", NAMES)
@pytest.mark.parametrize("release", RELEASES)
def test_the_released_writer_s_records_read_as_they_did(release, names):
    try:
        root = tools.checkout(RELEASES[release])
    except tools.Unavailable as reason:
        pytest.skip(str(reason))
    written = subprocess.run(
        [sys.executable, Path(__file__).with_name("released_writer.py")],
        input=json.dumps([str(root), NAMES[names], ROUNDS]),
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(root / "host"), str(root / "firmware")])},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout.splitlines()
    seated = set()
    for text, *as_it_was in map(json.loads, written):
        record, _ = parse_record(text)
        assert [record.names, record.bots, record.moves] == as_it_was, text
        seated.update(record.names)
    assert seated == set(NAMES[names]) and len(written) > 0.9 * ROUNDS * len(RELEASED_GAMES)
