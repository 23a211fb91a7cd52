import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from pyramid_host._dice.notation import read_throw
from pyramid_rules.dice import Dice

SPELLINGS = {
    "2d6 + 3": [
        "2d6+3",
        "2D6 +3",
        " 2 d 6\u00a0+ 3 ",
        "3+2d6",
        "\uff12\uff44\uff16\uff0b\uff13",
        "2d6+5-2",
        "02d06+3",
    ],
    "d6 - 1": ["d6\u22121", "1d6 \u2013 1", "D6\u20141", "-1+d6"],
    "d100": ["d%", "D00", "1d100", "d %"],
    "2d20kh1": ["2d20kh", "2D20KH1", "2d20 kh 1", "2d20-L", "2d20 \u2212 l"],
    "4d6kl3": ["4d6-H", "4d6kl3"],
    "4d6kh3 - d4 + 2": ["4d6-L-d4+2", "4d6kh3 - 1d4 + 2"],
    "- d4 + 2d8": ["-d4+2d8"],
    "3d6": ["3d6kh3", "+3d6+0", "3d6dl0"],
    "4d6kh3": ["4d6k3", "4d6d1", "4d6dl1", "4d6dl", "4d6 DL 1"],
    "4d6kh2": ["4d6d2"],
    "4d6kl1": ["4d6dh3", "4d6kl"],
    "4dF - 1": ["4df+-1"],
    "(d6 + 2) * 3": ["(d6+2)*3", "3x(2+d6)", "(d6+2)\u00d7(1+2)"],
    "- 2d6 * 10": ["2d6x-10", "-10*2d6"],
    "6d10>=7": ["6d10 >= 7", "6d10\u22657"],
    "2d6ro1": ["2d6ro", "2d6ro=1", "2d6 ro 1"],
    "4dFro=-1": ["4dFro"],
    "6d10>=7!": ["6D10 >= 7 !"],
    "4d6!dl1": ["4d6!-L", "4d6!d1"],
    "d066": ["d0066"],
}
REFUSED = {
    "": "no dice",
    "7": "no dice",
    "d": "cannot read 'd'",
    "2d6 3": "put + or -",
    "1 0d6": "put + or -",
    "2d6d6": "could drop dice or add a die",
    "4d6 d2": "could drop dice or add a die",
    "2d6+": "nothing follows",
    "2d6**2": "cannot read '**2'",
    "2d6x": "nothing follows",
    "2d6/2": "round a division differently",
    "2d6r1": "once for r and others until",
    "2d6ro7": "does not have",
    "4dFro-1": "could reroll a -1 or take 1 away",
    "6d10!>=7": "faces that explode or those that count",
    "3d6!=5": "faces that explode or those that count",
    "3d6!5": "faces that explode or those that count",
    "3d6!!": "compounds",
    "3d6ro1!": "before it explodes or after",
    "3d6!ro1": "before it explodes or after",
    "4d6kh3!": "before rolling again or after",
    "d20+5>=15": "count the dice that succeed or test the total",
    "2d6>=7": "none can",
    "(d6": "lacks a ')'",
    "d6)": "no bracket is open",
    "2(d6)": "put +, - or *",
    "(" * 400 + "d6" + ")" * 400: "limit of 20 nested",
    "d1000" + "*d1000" * 4: "limit of 1,000,000,000,000",
    "1.5d6": "cannot read '.5d6'",
    "d6\u00b2": "cannot read '\u00b2'",
    "0d6": "rolls no dice",
    "d0": "2 to 1,000 sides",
    "d1": "2 to 1,000 sides",
    "d1001": "2 to 1,000 sides",
    "d6-L": "keeps no dice",
    "2d6kh0": "keeps no dice",
    "2d6kl3": "more dice than it rolls",
    "4d6-L-H": "only one of them",
    "4d6+1-L": "straight after",
    "4d6-L2": "put + or -",
    "21d6kh": "limit of 20",
    "50d6+51d4": "limit of 100",
    "9" * 900 + "d6": "limit of 100",
    "d6+1000001": "limit of 1,000,000",
    "d6" + "+1" * 600: "limit of 1,000 characters",
}


@pytest.mark.parametrize("meant", SPELLINGS)
def test_dice_read_as_people_write_them(meant):
    assert {str(read_throw(typed)) for typed in [meant, *SPELLINGS[meant]]} == {meant}


@pytest.mark.parametrize("typed", REFUSED, ids=lambda typed: typed[:20])
def test_anything_else_gets_one_line_that_says_why(cli, typed):
    status, out, errors = cli("roll", typed, "--json")
    assert (status, out, errors.count("\n")) == (2, "", 1) and REFUSED[typed] in errors


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (("2d6", "--times", 0), "1 or more"),
        (("2d6", "--times", -3), "1 or more"),
        (("2d6", "--times", 500_001), "at most 500,000 times"),
        (("21d100", "--odds"), "2,000 faces"),
        (("50d6!", "--odds"), "counting each explosion"),
        (("20d6!kh3", "--odds"), "400 faces"),
        (("d1000*d1000", "--odds"), "50,000 totals"),
        (("d1000*1000+d1000", "--odds"), "50,000 totals"),
        (("d6", "--odds", "--times", 2), "does not go with"),
    ],
)
def test_limits(cli, arguments, why):
    status, out, errors = cli("roll", *arguments)
    assert (status, out) == (2, "") and why in errors


def test_a_minus_among_the_shells_words_is_no_option(cli):
    words = cli("roll", "--seed", -5, "4d6", "-L", "-d4", "-1", "--times", 9)
    assert words == cli("roll", "4d6kh3-d4-1", "--times=9", "--seed=-5") and words[0] == 0


@pytest.mark.parametrize(
    ("typed", "sides", "total"),
    [
        ("2d6", (6, 6), sum),
        ("4d6-L", (6,) * 4, lambda faces: sum(sorted(faces)[1:])),
        ("3d4-H+2", (4,) * 3, lambda faces: sum(sorted(faces)[:2]) + 2),
        ("d8-2d20kl-1", (8, 20, 20), lambda faces: faces[0] - min(faces[1:]) - 1),
        ("4d6d2", (6,) * 4, lambda faces: sum(sorted(faces)[2:])),
        ("4dF", (3,) * 4, lambda faces: sum(faces) - 8),
        ("d66", (6, 6), lambda faces: 10 * faces[0] + faces[1]),
        ("d666", (6, 6, 6), lambda faces: int("".join(map(str, faces)))),
        ("d066", (66,), sum),
        ("1-(d6+2)*d4x3", (6, 4), lambda faces: 1 - (faces[0] + 2) * faces[1] * 3),
        ("3d10>7+1", (10,) * 3, lambda faces: sum(face > 7 for face in faces) + 1),
        ("4d4kl2>=2", (4,) * 4, lambda faces: sum(face >= 2 for face in sorted(faces)[:2])),
        ("2d6ro<3kh", (6,) * 4, lambda faces: max(faces[at + (faces[at] < 3)] for at in (0, 2))),
    ],
)
def test_the_odds_are_those_of_every_way_the_dice_can_fall_and_the_rolls_keep_to_them(
    cli, typed, sides, total
):
    ways = Counter(map(total, product(*(range(1, each + 1) for each in sides))))
    exact = {str(each): str(Fraction(count, ways.total())) for each, count in ways.items()}
    assert json.loads(cli("roll", typed, "--odds", "--json")[1])["chances"] == exact
    seen = Counter(json.loads(cli("roll", typed, "--times", 5000, "--seed", 1, "--json")[1])["totals"])
    assert set(seen) <= set(ways)
    assert max(abs(seen[each] / 5000 - count / ways.total()) for each, count in ways.items()) < 0.02


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("2d6!", sum),
        ("2d6>=5!", lambda faces: sum(face >= 5 for face in faces)),
        ("2d6!kh2", lambda faces: sum(sorted(faces)[-2:])),
        ("2d6!dh1", lambda faces: sum(faces) - max(faces)),
    ],
)
def test_exploding_dice_are_exact_up_to_the_cut_that_is_named(cli, typed, total):
    chains = [[6] * sixes + [last] for sixes in range(8) for last in range(1, 6)] + [[6] * 8]
    exact = Counter()
    for one, other in product(chains, repeat=2):
        exact[total(one + other)] += Fraction(1, 6 ** len(one + other))
    answer = json.loads(cli("roll", typed, "--odds", "--json")[1])
    assert answer["chances"] == {str(each): str(chance) for each, chance in exact.items()}
    assert answer["cut_off"] == {typed: 7} and "after 7 explosions" in cli("roll", typed, "--odds")[1]
    seen = Counter(json.loads(cli("roll", typed, "--times", 5000, "--seed", 1, "--json")[1])["totals"])
    assert max(abs(seen[each] / 5000 - chance) for each, chance in exact.items()) < 0.02


def test_digits_are_said_to_be_digits(cli):
    assert "as digits" in cli("roll", "d66")[1] and "write d066" in cli("roll", "d66", "--json")[1]
    assert "digits" not in cli("roll", "d066")[1]


def test_a_chart_lists_only_the_totals_that_can_come(cli):
    rows = cli("roll", "d4x1000", "--odds")[1].splitlines()[2:]
    assert [row.split()[:2] for row in rows] == [[f"{face}000", "25.00%"] for face in range(1, 5)]


def test_the_faces_come_from_the_devices_generator(cli):
    dice = Dice(b"7")
    faces = [1 + dice.below(6) for _ in range(4)]
    shown = [str(face) for face in faces]
    least = 3 - faces[::-1].index(min(faces))
    shown[least] = f"({shown[least]})"
    assert (
        cli("roll", "4d6-L+1", "--seed", 7)[1] == f"{sum(faces) - min(faces) + 1} = [{' '.join(shown)}] + 1\n"
    )
    assert cli("roll", "20d100")[1] != cli("roll", "20d100")[1]


def test_the_odds_are_drawn_and_a_long_table_is_grouped(cli):
    lines = cli("roll", "2d6", "--odds")[1].splitlines()
    assert lines[0] == "2d6: from 2 to 12, and 7.00 on average"
    assert lines[7].split()[:3] == ["7", "16.67%", "58.33%"]
    assert [len(line.split()[3]) for line in lines[2:8]] == [7, 13, 20, 27, 33, 40]
    lines = cli("roll", "3d100", "--odds")[1].splitlines()
    assert len(lines) == 102 and lines[2].split()[:5] == ["3", "to", "5", "<0.01%", "100.00%"]
