"""`pyramid replay`, as a person meets it."""

import codecs
import json

import pytest

from pyramid_host._cli import main
from pyramid_host._text.textfile import MOST_BYTES
from tests.support import CASES_FOLDER, ROOT

CASES = sorted((CASES_FOLDER / "records").glob("camel-*.txt"))
CLEAN = """\
game camel-up
players Zoë "Mary Ann" Cho
start 1:RG 2:B 3:YP 15:K 16:W
Zoë roll red 2
"Mary Ann" tile 6 -
Cho winner ?
Zoë roll yellow 3
"""
RESULT = {
    "game": "camel-up",
    "over": False,
    "turn": "Mary Ann",
    "scores": {"Zoë": 3, "Mary Ann": 4, "Cho": 3},
    "winners": [],
    "position": "2:B 5:YPRG 15:K 16:W 6:- dice=GBPX",
}


@pytest.fixture
def replay(tmp_path, capsys):
    def run(data, *options):
        path = tmp_path / "game.txt"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        status = main(["replay", str(path), *options])
        out, err = capsys.readouterr()
        assert (out == "" and err.count("\n") == 1) if status else err == ""
        return status, out or err

    return run


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_the_camel_cases(replay, path):
    text = path.read_text()
    expected = json.loads(text.partition("\n")[0].removeprefix("# expect"))
    status, output = replay(text, "--json")
    if "refuse" in expected:
        assert status == 2
        assert f"line {expected['refuse']}: " in output and "(C" in output
    else:
        assert expected.items() <= json.loads(output).items()
        assert replay(text)[0] == 0


FORMS = {
    "clean": CLEAN,
    "commas": CLEAN.replace('Zoë "Mary Ann" Cho', 'Zoë, "Mary Ann", Cho').replace("red 2", "red, 2"),
    "angled quotes": CLEAN.replace('"Mary Ann"', "«\u202fMary Ann\u202f»"),
    "a loose date": CLEAN.replace("start", "date 2025/3/9\nstart"),
    "capitals": CLEAN.upper().replace('ZOË "MARY ANN" CHO', 'Zoë "Mary Ann" Cho'),
    "small letters": CLEAN.lower().replace('zoë "mary ann" cho', 'Zoë "Mary Ann" Cho'),
    "tabs and hard spaces": CLEAN.replace(" r", "\t\u00a0r")
    .replace(" 2", "\u30002")
    .replace(" w", "\u200bw"),
    "comments": '# a "note\n\n' + CLEAN.replace("\n", "  # it's \"fine\n \n"),
    "windows": CLEAN.replace("\n", "\r\n") + "\x1a",
    "old mac": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "curly quotes": CLEAN.replace('"Mary Ann"', "\u201cMary Ann\u201d"),
    "phone dash": CLEAN.replace("6 -", "6 \u2013"),
    "decomposed": CLEAN.replace("Zoë", "Zoe\u0308"),
    "hard spaces in names too": CLEAN.replace(" ", "\u00a0"),
    "title": CLEAN.replace("camel-up", "Camel Up"),
    "bom": codecs.BOM_UTF8 + CLEAN.encode(),
    "windows-1252": CLEAN.replace('"Mary Ann"', "\u201cMary Ann\u201d").encode("cp1252"),
    "two editors": CLEAN.encode().replace("Zoë roll y".encode(), "Zoë roll y".encode("cp1252")),
    **{name: CLEAN.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")},
}


@pytest.mark.parametrize("form", FORMS)
def test_a_record_reads_the_same_however_it_was_saved(replay, form):
    assert json.loads(replay(FORMS[form], "--json")[1]) == RESULT


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Cho winner", "Cho winer", "line 6: unknown action 'winer'; did you mean 'winner'?"),
        ("Cho winner", "Choo winner", "line 6: unknown player or word 'Choo'; did you mean 'Cho'?"),
        ("red 2", "rde 2", "line 4: unknown colour 'rde'; did you mean 'red'?"),
        ("red 2", "red", "line 4: the line ends where the roll should be"),
        ("red 2", "red 2 3", "line 4: unexpected '3'"),
        ("Zoë roll red", "roll red", "line 4: 'roll' needs the player's name"),
        ("red 2", "grey 2", "line 4: for the grey die, write the face shown"),
        ("Cho winner ?", "Cho reveal red", "line 6: 'reveal' takes no player's name"),
        ('"Mary Ann" Cho\n', "Mary Ann Cho\nMary Ann roll red 1\n", "line 3: a name with spaces goes in"),
        ("start", "date 2025-02-30\nstart", "line 3: the calendar has no 2025-02-30"),
        ("6 -", "6", "line 5: a tile is a space and then +"),
        ("players", "plyers", "line 2: unknown word 'plyers'; did you mean 'players'?"),
        ("start", "levle track\nstart", "line 3: unknown player or word 'levle'; did you mean 'level'?"),
        ("camel-up", "camel-cup", "line 1: unknown game 'camel-cup'; did you mean 'camel-up'?"),
        ("game camel", "gmae camel", "line 1: a record begins with the game's name"),
        (" Cho\n", " zoë\n", "line 2: two players are named 'zoë'"),
        (" Cho\n", " C\x1b[2J\n", r"line 2: the name 'C\x1b[2J' holds a control character"),
        (" Cho\n", "\n", "line 2: Camel Up takes 3 to 8 players, not 2 (C1)"),
        (" Cho\n", " x" * 100_000 + "\n", "line 2: no game seats 100002 players"),
        ('Ann" tile', "Ann tile", "line 5: a quote is opened and never closed"),
        ("red 2", 'red 9\n"', "line 4: the roll must be"),
        ("16:W", "16:W 6:+", "line 3: 'start' takes camels only"),
        ("16:W", "17:W", "line 3: camels start on the spaces from 1 to 16"),
        ("Cho winner ?", "date 2025-01-01", "line 6: the 'date' line belongs in the header"),
        ("start", "date 1/2/25\nstart", "line 3: write the date as year-month-day"),
        ("start", "game camel-up\nstart", "line 3: there is already a 'game' line"),
        ("start", "level track\nstart", "line 2: the Track level has no players"),
        ("start", "rule odds off\nrule odds on\nstart", "line 4: there is already a 'rule odds' line"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_gets_its_line_and_its_cause(replay, old, new, message):
    status, output = replay(CLEAN.replace(old, new, 1))
    assert status == 2
    assert message in output


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "line 1: a record begins"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", "not a plain text file"),
        (b"\r" * MOST_BYTES, "a record begins"),
        (CLEAN.encode().ljust(MOST_BYTES + 1), "over the size limit of 1,000,000 bytes"),
    ],
    ids=["empty", "picture", "returns", "large"],
)
def test_a_file_that_is_no_record(replay, data, message):
    status, output = replay(data)
    assert status == 2
    assert message in output


def test_a_missing_file_is_bad_input(tmp_path, capsys):
    assert main(["replay", str(tmp_path / "none.txt")]) == 2
    assert "none.txt" in capsys.readouterr().err


@pytest.mark.parametrize("start", ["", "start 1:RG 2:B 3:YP 15:K 16:W\n"], ids=["pyramid", "track"])
def test_the_dice_are_back_after_a_leg_at_every_level(replay, start):
    rolls = "".join(f"roll {colour} 1\n" for colour in ("red", "green", "blue", "yellow", "purple"))
    position = json.loads(replay(f"game camel-up\n{start}{rolls}", "--json")[1])["position"]
    assert position.endswith("dice=RGBYPX")


def test_the_story_says_why_a_finished_race_is_not_over(replay):
    ended = CLEAN.replace("3:YP 15:K 16:W", "3:W 15:K 16:YP")
    assert "each face-down card needs a 'reveal' line" in replay(ended)[1]


def test_only_the_device_limits_the_number_of_moves(replay):
    leg = "".join(f"roll {colour} 1\n" for colour in ("red", "green", "blue", "yellow", "black"))
    assert (
        json.loads(replay(f"game camel-up\n{leg * 1000}roll red 1", "--json")[1])["position"] == "dice=GBYPX"
    )


def test_the_story_says_what_happened_and_draws_the_track_in_colour(replay, monkeypatch):
    text = CLEAN.replace("Cho", "[/b]\\")
    story = replay(text)[1]
    assert "yellow moves from 3 to 5, carrying purple, red and green" in story
    assert "booed one space back, to the bottom of the stack; Mary Ann gets 1" in story
    assert "[/b]\\ winner ?" in story
    assert "     B           Y  (-)" in story
    assert story.endswith("The game is not over: it is Mary Ann's turn.\n")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[97;44m B \x1b[0m" in replay(text)[1]


def test_the_manuals_example_prints_what_it_says(replay):
    page = (ROOT / "docs" / "reference" / "records.md").read_text(encoding="utf-8")
    record, printed = page.split("```")[1:4:2]
    assert json.loads(replay(record, "--json")[1]) == json.loads(printed.removeprefix("json"))
