"""The board and deck file, and the TOML reader under it."""

import re
from dataclasses import astuple

import pytest

from pyramid_host._games.bikepacking.kit import SAMPLE, read_kit
from pyramid_host._play.lineup import Lineup
from pyramid_host._system.errors import InputError
from pyramid_host._text.tomlfile import read_toml

TEXT = SAMPLE.read_text()
BARE = "[[day]]\nsquares = 2\n" * 4 + '[[resource]]\nname = "Tape"\ncount = 3\n'
RIDERS = "".join(f'[[rider]]\nname = "{name}"\n' for name in "ABC")


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "kit.toml").write_bytes(text.encode(encoding))
        return tmp_path / "kit.toml"

    return save


def contents(kit):
    return kit.invented, kit.stages, kit.riders, [astuple(card) for card in kit.cards]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TEXT.replace("\n", "\r\n"), "utf-16"),
        (re.sub('"([^"]*)"', "“\\1”", TEXT).replace("= -", "= –"), "cp1252"),
        (re.sub('"([^"]*)"', "‘\\1’", TEXT).replace(" = ", "\u00a0=\u2009"), "utf-8-sig"),
        (re.sub(r"(?m)^\[*\w+|true", lambda word: word[0].upper(), TEXT), "utf-8"),
        (TEXT.replace('solved_by = ["Full Bottle"]', 'Solved-By = "full  bottle"'), "utf-8"),
    ],
    ids=["Notepad", "word processor", "phone", "capitals", "loosely typed"],
)
def test_the_same_kit_however_it_was_saved(text, encoding, saved):
    assert contents(read_kit(saved(text, encoding))) == contents(read_kit(SAMPLE))


def test_nothing_inside_a_string_is_mended(saved):
    file = read_toml(saved('a = "“TRUE” – # \\"b\\"" # it\'s “\nb = ‘Ana’s’\n'))
    assert (file.text("a"), file.text("b")) == ('“TRUE” – # "b"', "Ana’s")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("points = 10", "poinst = 10", r"situation 1 \('Thorn in the Tyre'\): .*did you mean 'points'"),
        (
            "points = 10",
            'points = "ten"',
            r"situation 1 .*whole number from 0 to 200, without quotes, not 'ten'",
        ),
        ("points = 10\n", "", r"situation 1 .*'points' is missing"),
        ('["Patch Kit"', '["Pach Kit"', r"situation 1 .*did you mean 'Patch Kit'"),
        ('solved_by = ["Patch Kit", "Wheelbuilder"]', "", r"situation 1 .*needs 'solved_by'"),
        ("stop = true", 'stop = "yes"', r"situation 1 .*true or false"),
        ("stop = true", "", r"situation 1 .*'points' belongs only to"),
        ("count = 5", "count = true", r"resource 1 \('Patch Kit'\).*not true"),
        ("count = 5", "count = 5\nCount = 5", r"resource 1.*given twice"),
        ('"Multitool"', '"patch kit"', r"resource 2 .*has this name"),
        ('name = "Medic"', 'name = " "', r"rider 3: 'name' must be some text"),
        ("[8, 9, 13]", "[8, 24]", r"water 1 \('Mill Pond'\).*from 1 to 23, not 24"),
        ("[8, 9, 13]", "[]", r"water 1 .*must list"),
        ("[[day]]", "[[day]]\nsquares = 9\n[[day]]", r"4 \[\[day\]\] entries, not 5"),
        ("[[story]]", "[[stories]]", "did you mean 'story'"),
        ("squares = 24", "squares = 24 25", r"not valid TOML.*line \d+.*squares = 24 25"),
        ("squares = 24", "squares = " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_names_its_entry(old, new, message, saved):
    with pytest.raises(InputError, match=f"kit.toml: .*{message}"):
        read_kit(saved(TEXT.replace(old, new, 1)))


def test_an_owners_file_is_played_without_the_samples_label(saved):
    lineup = Lineup(
        "bikepacking", ("A", "B", "C"), ("random", "sensible", "sensible"), data=saved(BARE + RIDERS)
    )
    dealer = lineup.deal(1)
    lineup.run_bots(dealer)
    assert dealer.rules.over() and not dealer.caveat


def test_b1_each_seat_needs_a_rider_card(saved):
    with pytest.raises(InputError, match=r"3 riders need as many \[\[rider\]\] cards, and it has 0"):
        Lineup("bikepacking", ("A", "B", "C"), ("",) * 3, data=saved(BARE)).deal(1)
