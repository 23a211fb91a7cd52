"""The examples of records and decks in the reference work as printed."""

import re

import pytest

from pyramid_host._records.reader import parse_record
from tests.games.tables import deal
from tests.support import ROOT

DOCS = ROOT / "docs" / "reference"


def example(page, opening):
    return re.search(rf"```\w*\n({re.escape(opening)}.*?)```", (DOCS / f"{page}.md").read_text(), re.S)[1]


@pytest.mark.parametrize(("game", "scores"), [("camper-damper", [0, 2]), ("sasquatch", [11, -1, 14])])
def test_the_record(game, scores):
    rules = parse_record(example("moves", f"game {game}"))[1].rules
    assert [rules.score(seat) for seat in range(rules.seats())] == scores


def test_the_deck(tmp_path):
    path = tmp_path / "deck.toml"
    path.write_text(example("decks", "[[category]]"))
    assert deal("sasquatch", 4, data=path).cards().total() == 49
