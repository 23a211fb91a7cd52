import json

import pytest

from pyramid_host._cli import main
from tests.games.camel_up.odds.positions import CASES

POSITION = "4:P 5:Y 6:B 7:KGR 15:W dice=RX"


def odds(capsys, *arguments):
    assert main(["odds", *arguments]) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize("words", [[POSITION], POSITION.split(), [POSITION.lower().replace(" ", ",\u00a0")]])
def test_json_has_exact_fractions(words, capsys):
    assert json.loads(odds(capsys, *words, "--json")) == CASES[POSITION]


def test_the_table_has_percentages_bars_and_ticket_values(capsys):
    rows = [line.split() for line in odds(capsys, POSITION).splitlines() if line.startswith("red")]
    assert rows == [
        ["red", "66.7%", "████████", "16.7%", "██", "0.0%"],
        ["red", "+3.33", "+2.67", "+2.00", "+1.33"],
    ]


def test_a_slight_chance_is_not_shown_as_none(capsys):
    assert "The race ends in this leg: <0.1%" in odds(capsys, "6:RG 7:Y 8:PB 10:KW")


@pytest.mark.parametrize(
    ("position", "ranks", "ends"),
    [("1:RG 2:B 3:YP 15:K 16:W dice=X", "PYR", "0"), ("-1:KR 2:GB 3:YP 16:W", "PYR", "1")],
)
def test_a_decided_leg_is_certain(position, ranks, ends, capsys):
    facts = json.loads(odds(capsys, "--json", "--races", "10", "--", position))
    assert [facts[place][racer] for place, racer in zip(("first", "second", "last"), ranks, strict=True)] == [
        "1"
    ] * 3
    assert facts["race_ends"] == ends


def test_the_race_is_an_estimate(capsys):
    assert "estimated from 200 samples" in odds(capsys, POSITION, "--races", "200")
    estimate = json.loads(odds(capsys, "1:R 3:GB 4:Y 15:P 16:KW", "--races", "200", "--json"))[
        "race_estimate"
    ]
    assert estimate["races"] == 200
    assert estimate["wins"]["P"] > 0.9
    assert sum(estimate["loses"].values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["1:RG 2:B 3:YP 15:K"], "missing: white"),
        (["1:RG 2:BR 3:YP 15:K 16:W"], "twice"),
        (["1:RG 2:B 3:YP 15:K 16:W 5:+ 6:-"], "next to"),
        (["1:RG 2:B 3:YP 15:K 16:W 3:+"], "camel"),
        (["1:RG 2:B 3:YP 15:K 16:W dice="], "no dice"),
        ([POSITION, "--races", "0"], "--races"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(arguments, reason, capsys):
    assert main(["odds", *arguments]) == 2
    out, err = capsys.readouterr()
    assert not out and reason in err and err.count("\n") == 1
