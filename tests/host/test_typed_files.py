"""Scripts and TOML files as people type them, and the limits that keep any input quick to refuse."""

import re
from pathlib import Path

import pytest

from pyramid_host._games.sasquatch.deck import ASSUMED_DECK, load_deck
from pyramid_host._text.textfile import MOST_BYTES, decode

DECK = ASSUMED_DECK.read_text()
ACCENTS = "a" + "\u0301" * 50_000 + "\u0316" * 50_000
HEAD = "game camel-up\nplayers Ana Ben Cho\nstart 1:RG 2:B 3:YP 15:K 16:W\n"
LONG_WORD = "is over the limit of 1,000 characters"
LONG_BARE = "line 15: a key or a number is over the limit of 100 characters"


@pytest.mark.parametrize(
    "text", [f"```toml\n{DECK}```\n", DECK.replace("= 5", '= "5"')], ids=["chat", "quotes"]
)
def test_a_deck_reads_the_same(tmp_path, text):
    (tmp_path / "deck.toml").write_text(text)
    assert load_deck(tmp_path / "deck.toml") == load_deck(ASSUMED_DECK)


PEOPLE = (
    "Ana Ben|Zoë Søren|Ñ É|ÀÉÎ ÕÜß|«A» ¿B?|“Jo” O\u2019Neil|Łukasz Žofia|Мария Иван|Νίκος Ελένη|"
    "محمد علي|דוד שרה|"
    "李雷 韩梅梅|さくら たろう|민준 서연|สมชาย มาลี|🐫 Ana"
)
SMALL_FILES = ("game any-dice\nplayers {} {}\n", "# {} \u2013 £5 … ½\ntap ok\n", '[{}]\ndice="{}"\n')


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_small_file_in_any_script_is_decoded_exactly(encoding):
    for names in PEOPLE.split("|"):
        for form in SMALL_FILES:
            data = form.format(*names.split()).encode(encoding, "replace")
            assert decode(data) == data.decode(encoding)


def test_a_script_reads_the_same(cli):
    Path("plain").write_text("tap capstone\nwait 1500\nhold ok 50\nwait 300\nshow")
    Path("typed").write_text("```\n1. Tap: capstone.\n2) wait 1,500 ms\n- hold ok 50ms\nwait 300\nshow.\n```")
    plain = cli("sim", "--seed", 1, "--script", "plain")
    assert plain[0] == 0 and cli("sim", "--seed", 1, "--script", "typed") == plain


# Each is large enough that quadratic work would outlast the tests' time limit, or else is refused by name.
RECORDS = {
    "backslashes": (HEAD.replace("Ana", "\\" * 100_000), LONG_WORD),
    "accents": (HEAD.replace("Ana", ACCENTS), LONG_WORD),
    "accents in pieces": (HEAD.replace("Ana", "Ana, " + "a " * 60 + ("b" * 99 + " ") * 10 + ","), LONG_WORD),
    "digits": (HEAD + "Ana roll red " + "9" * 9000, LONG_WORD),
    "position": (HEAD.replace("1:RG", "1:R " * 100_000), LONG_WORD),
    "quotes": (HEAD + "«" * 20_001, "never closed"),
}
DECKS = {
    "dots": ("a." * 20_000 + "a = 1", "line 1: the file is over the limit of 100 dots"),
    "digits": (DECK.replace("= 5", "= " + "9" * 9000), LONG_BARE),
    "hexadecimal": (DECK.replace("= 5", "= 0x" + "9" * 9000), LONG_BARE),
    "accents": (DECK.replace("Bugs", ACCENTS), LONG_WORD),
    "pictures": (DECK.replace('"bear"', '"a",' * 1000 + '"b"'), "1,003 entries, and the limit is 1,000"),
    "angled quotes": ("«" * (MOST_BYTES // 2), "not valid TOML"),
    "curly quotes": ("\u2018" * (MOST_BYTES // 3), "not valid TOML"),
    "escaped quotes": ('"\\' * (MOST_BYTES // 4), "not valid TOML"),
}


def assert_refused(answer, cause):
    status, output, errors = answer
    assert (status, output) == (2, "") and re.fullmatch(r"pyramid: .{1,1010}\n", errors) and cause in errors


@pytest.mark.parametrize("case", RECORDS)
def test_an_enormous_record_is_refused(cli, case):
    text, cause = RECORDS[case]
    Path("game.txt").write_text(text, encoding="utf-8")
    assert_refused(cli("replay", "game.txt"), cause)


@pytest.mark.parametrize("case", DECKS)
def test_an_enormous_deck_is_refused(cli, tmp_path, case):
    text, cause = DECKS[case]
    Path("deck.toml").write_text(text, encoding="utf-8")
    assert_refused(cli("simulate", "sasquatch", "--data", tmp_path / "deck.toml"), cause)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["odds", ACCENTS], LONG_WORD),
        (["names", "--port", "./no-such-port", ACCENTS], LONG_WORD),
        (["play", "camel-up", "--players", "9" * 9000], LONG_WORD),
        (["play", "camel-up", "--seed", "9" * 9000], "--seed: invalid int"),
    ],
    ids=["odds", "names", "players", "seed"],
)
def test_an_enormous_argument_is_refused(cli, arguments, cause):
    assert_refused(cli(*arguments), cause)


def test_a_name_at_the_limit_is_read(cli):
    Path("game.txt").write_text(HEAD.replace("Ana", "\\" * 1000))
    assert "it is " + "\\" * 1000 + "'s turn" in cli("replay", "game.txt")[1]
