import json

import pytest

from pyramid_host._games.camel_up.position import Position, parse_position
from pyramid_host._system.errors import InputError
from tests.support import CASES_FOLDER

START = "1:RG 2:B 3:YP 15:K 16:W"


def test_the_odds_cases_pass_through_the_core_unchanged():
    for line in (CASES_FOLDER / "camel-odds.jsonl").read_text().splitlines():
        position = parse_position(json.loads(line)["position"])
        assert Position.of(position.rules()) == position


@pytest.mark.parametrize(
    "typed",
    [
        "dice=xr 6:+ 16:w 15:k 3:yp 2:b 1:rg",
        "1: RG,\u00a02 : B, 3:YP 15:K 16:W 6:+ Dice = RX",
        "1:red,green 2:blue 3:yellow,purple 15:black 16:white 6:+1 dice=red,grey",
        "1: Red and Green; 2: B; 3: Y, P; 15: K; 16: W; 6: cheer; dice: R, X.",
        "1:red/green,2:b,3:yellow+purple,15:k,16:w,6:+,dice=red gray",
    ],
)
def test_order_case_spelling_and_spacing_do_not_matter(typed):
    assert str(parse_position(typed)) == f"{START} 6:+ dice=RX"


@pytest.mark.parametrize("text", ["2:B 3:YP 15:K 16:W 18:RG", "-2:KRG 2:B 3:YP 16:W", f"{START} dice=X"])
def test_a_decided_position_still_has_its_camels(text):
    position = parse_position(text)
    assert position.decided()
    assert Position.of(position.rules()).stacks == position.stacks


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "missing: red"),
        ("1:RG 2:B 3:YP 15:K", r"missing: white \(W\)"),
        (f"{START} 5:R", "red camel .* twice"),
        (f"{START} 1:R", "space 1 is listed twice"),
        (f"{START} 5:Z", "'Z' is not a camel"),
        (f"{START} five", "'FIVE' is not a space"),
        (f"{START} 5:yelow", "unknown colour 'yelow'; did you mean 'yellow'"),
        ("1:red,gren 2:B 3:YP 15:K 16:W", "'GREN' is not a space"),
        ("1:RG 2:B YP 15:K 16:W", "'YP' is not a space"),
        ("1:R 6:boo green 2:B 3:YP 15:K 16:W", "'GREEN' is not a space"),
        (f"{START} 6:+2", "'.' is not a camel"),
        (f"{START} 2:+", "'2:.': .*camel"),
        (f"{START} 6:+ 7:-", "'7:-': .*next to"),
        (f"{START} 6:+ 6:-", "two tiles"),
        (f"{START} 17:+", "2 to 16"),
        (f"{START} -3:+", "2 to 16"),
        ("2:RGBYP 15:K 16:W 1:-", "2 to 16"),
        ("1:RGBYP 15:K 20:W", "no space 20"),
        ("0:K 1:GBYP 17:R 16:W", "only one unit"),
        (f"{START} dice=", "no dice"),
        (f"{START} dice=RR", "R twice"),
        (f"{START} dice=K", "'K' is not a die"),
        (f"{START} dice=RG dice=RG", "given twice"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(text, reason):
    with pytest.raises(InputError, match=reason):
        parse_position(text)
