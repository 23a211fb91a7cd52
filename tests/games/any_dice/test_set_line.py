"""Sets as people type them, and as stored records hold them."""

import pytest

from pyramid_host._dice import odds
from pyramid_host._dice.notation import read_throw
from pyramid_host._games.any_dice.chances import chances
from pyramid_host._games.any_dice.set_line import _tell, read_set, read_typed_set, write_set
from pyramid_host._games.any_dice.sets import moves_of
from pyramid_host._system.errors import InputError
from pyramid_host._text.words import Words, split

ROLLABLE = [
    "4d6dl1",
    "4d6-L",
    "4d6 - L + 1",
    "4d6d2",
    "4dF",
    "2d6+d4",
    "2d6 + d4 - 1",
    "2d6kh2",
    "d66",
    "d066",
]
ROLLABLE += ["2d66kh", "d6+d66+1", "2d6 - d4", "10 - 2d20kh", "(d6+2)*3", "2d6 x 10", "6d10 >= 7", "3 + d%"]
LISTED = [
    "2d20, d4, keep highest 1",
    "red 4dF, blue d66",
    '"dF" d6, "2" d4, "x" d066',
    "rod d2 faces a b, +1",
]


def typed(text):
    return read_typed_set(split(text))


def recorded(text):
    return read_set(Words(split(text)))


@pytest.mark.parametrize("text", ROLLABLE)
def test_a_set_has_the_odds_that_roll_gives_it(text):
    assert moves_of(typed(text)) and chances(typed(text)) == odds.chances(read_throw(text))


@pytest.mark.parametrize("text", ROLLABLE + LISTED)
def test_what_is_written_reads_back_in_a_file_and_in_a_record(text, caplog):
    _tell.cache_clear()
    dice_set = typed(text)
    for written in (dice_set.formula(), write_set(dice_set).removeprefix("set ")):
        assert typed(written) == recorded(written) == dice_set
    assert not caplog.text


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("2d20kh + d4", "only keep from a whole set"),
        ("d4, 2d20kh", "only keep from a whole set"),
        ("4d6kh3, keep lowest 1", "only one keep"),
        ("3d6!", "throws each die once"),
        ("2d6ro1, d4", "throws each die once"),
        ("4d6r1, d4", "only ro"),
        ("d6 * d6", "cannot multiply"),
        ("4d6kh3>=4", "both keep dice and count"),
        ("d666", "from 2 to 100"),
        ("d100x10", "-99 to 999"),
        ("2 d6", "could be a count"),
        ("d6\u00b2", "cannot read"),
        ("dF faces a b c", "after plain dice"),
    ],
)
def test_a_set_that_the_device_cannot_roll_is_refused(text, why):
    with pytest.raises(InputError, match=why):
        typed(text)


@pytest.mark.parametrize(
    ("stored", "meant"),
    [
        ("d66", "d066"),
        ("2d66kh1+1", "2d066kh1+1"),
        ("2d20kh + d4", "2d20, d4, keep highest 1"),
        ("d6, d8kl1", "d6, d8, keep lowest 1"),
        ("dF 4d3 faces -1 0 1", '"dF" 4d3 faces -1 0 1'),
        ("1 d6, 2 d6", '"1" d6, "2" d6'),
        ("3d6!", "3d6"),
    ],
)
def test_a_stored_line_keeps_its_meaning_and_says_so(stored, meant, caplog):
    _tell.cache_clear()
    assert recorded(stored) == typed(meant) and f"means 'set {meant}'" in caplog.text
