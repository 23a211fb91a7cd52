"""Faces that are counted, a limit on the rolls, a bag that gives handfuls, and winners who are named."""

import re
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from pyramid_host._games.any_dice.set_file import read_sets
from pyramid_host._games.any_dice.set_line import write_set
from pyramid_host._games.any_dice.sets import set_in
from pyramid_host._records.reader import parse_record
from pyramid_host._records.story import story
from pyramid_rules.dice import Dice
from tests.games import tables
from tests.games.any_dice.test_panel import put_sets
from tests.games.any_dice.test_rules import TOKYO, ZOMBIES, evenly, played, seen, throws
from tests.players.any_dice.dice import open_dice, open_more, roll, taps, undo, use
from tests.players.any_dice.scores import begin, end
from tests.players.menus import choose, entries, read, through_menu
from tests.runtimes import heap
from tests.support import ROOT
from tests.support.saves import plug


def test_worded_faces_are_counted_and_have_no_total():
    lines = f"set {TOKYO};roll 2 claw heart claw 2 claw"
    table = seen(lines)
    assert (table.total, table.chart) == (None, ())
    assert table.facts()["counts"] == {"2": 2, "claw": 3, "heart": 1}
    told = "\n".join(story(parse_record("game any-dice\n" + lines.replace(";", "\n"))[0]))
    assert "    2 x2, claw x3, heart x1" in told and "otal" not in told
    offers = tables.actions("any-dice", 2, f"set {TOKYO};Ana roll 1 2 3 3 3 3").offers(0)
    assert not [offer for offer in offers if "Score the dice" in offer.label]


@pytest.mark.parametrize(
    ("lines", "total"),
    [
        ("set 2d3 faces miss hit=1 crit=2;roll miss crit", 2),
        ("set 2d6, d2 faces ship gate;roll 3 4 ship", 7),
        ("set 2d3 faces blank=0 1 2;roll 2 1", 3),
    ],
)
def test_faces_that_were_given_a_worth_are_still_summed(lines, total):
    assert (seen(lines).total, seen(lines).counts) == (total, ())


def test_a_turn_has_only_so_many_rolls():
    lines = "set 2d6, rolls 2;Ana roll 1 2;Ana hold 1;Ana roll 3"
    for more in ("Ana roll 4", "Ana hold 2"):
        assert "all its rolls" in tables.refusal("any-dice", 2, f"{lines};{more}")
    assert [offer.group for offer in tables.actions("any-dice", 2, lines).offers(0)] == [
        "score",
        "score",
        "next",
    ]
    assert tables.played("any-dice", 2, f"{lines};Ana next;Ben roll 1 1").rules.rolls() == 1
    assert played("set 2d6, rolls 1;set 2d6;roll 1 1;roll 1 1").rules.rolls() == 2


def hand(rules):
    return tuple(map(rules.die_at, range(rules.places())))


def test_every_handful_is_equally_likely_and_a_held_die_is_thrown_again():
    bag = "set 5d2, draw 2"
    assert throws(bag, of=hand) == evenly(permutations(range(5), 2))
    assert throws(f"{bag};draw 1 1 5 2;hold 2", of=hand) == evenly((die, 4) for die in (1, 2, 3))
    assert throws(f"{bag};draw 1 1 5 2;hold 2", of=lambda rules: rules.face(4)) == evenly((1, 2))
    assert throws(f"{bag};draw 1 1 2 1;draw 3 1 4 1", of=hand) == evenly((4, die) for die in range(4))


def test_thirteen_dice_come_three_at_a_time_and_go_back_when_the_turn_ends():
    rules, dice, drawn = played(f"set {ZOMBIES}").rules, Dice(b"cup"), []
    for _ in range(5):
        for _ in range(3):
            assert not rules.apply(rules.roll(dice))
        drawn += hand(rules)
    assert sorted(drawn[:13]) == list(range(13)) and (rules.drawn(), rules.rolls()) == (3, 5)
    lines = f"set {ZOMBIES};draw green brain red feet 13 shot;hold 2;draw green brain red brain yellow feet"
    table = seen(lines)
    assert (table.facts()["counts"], table.bag.left) == ({"brain": 3, "feet": 1, "shot": 1}, 8)
    assert [die.name for die in table.dice] == ["green", "red", "yellow"]
    assert seen(f"{lines};next").bag.left == 13


def test_a_file_gives_the_limit_and_the_handful(tmp_path):
    (path := tmp_path / "sets.toml").write_text('name = "Cup"\ndraw = 3\nrolls = 4\ncount = 13\nsides = 6')
    assert write_set(read_sets(path)[0]) == "set 13d6, bag of dice, draw 3, rolls 4, called Cup"


def test_the_guide_s_sets(tmp_path):
    text = re.findall("```toml(.*?)```", (ROOT / "docs/reference/sets.md").read_text(), re.S)[1]
    (path := tmp_path / "sets.toml").write_text(text)
    untitled = [replace(each, title=None) for each in read_sets(path)]
    assert untitled == [set_in(played(f"set {line}").rules) for line in (TOKYO, ZOMBIES)]


def test_the_hosts_form_has_a_field_for_each_player():
    table = tables.actions("any-dice", 3, "Ana score 5")
    fix = table.fixes()[-1]
    assert [(field.name, field.words) for field in fix.fields] == [
        (n, ("lost", "won")) for n in tables.NAMES[:3]
    ]
    told = [table.tell(fix.move(values)).text for values in ([0, 1, 1], [0, 0, 0], [1, 1, 1])]
    assert told == ["Ben and Cho won", "Nobody won", "Everyone won"]


def counts_shown(panel):
    pairs = (word.split(":") for word in " ".join(read(panel)[:2]).split())
    return {face: int(times) for face, times in pairs}


def test_the_panel_counts_the_faces_and_stops_at_the_last_roll(sim):
    put_sets(sim, [TOKYO])
    open_dice(sim)
    use(sim, "S00")
    rules, names = sim.device.match.rules, ["1", "2", "3", "heart", "claw", "energy"]
    for number in (1, 2, 3):
        assert roll(sim)[6].endswith(f"roll {number}/3")
        assert counts_shown(sim) == Counter(names[rules.face(die) - 1] for die in range(6))
    assert "No rolls are left" in " ".join(roll(sim)) and rules.rolls() == 3
    taps(sim, "right")
    assert roll(sim)[6].endswith("roll 1/3")


def test_the_panel_makes_a_set_with_a_limit(sim):
    open_dice(sim)
    taps(sim, "7")
    open_more(sim)
    for label in ("Make", "Rolls"):
        choose(sim, label)
    taps(sim, "right right ok")
    choose(sim, "Use")
    sim.wait(500)
    assert roll(sim)[6].endswith("roll 1/2")


def test_the_panel_draws_handfuls_for_ever_and_undo_gives_the_same_one(sim):
    put_sets(sim, [ZOMBIES])
    open_dice(sim)
    use(sim, "S00")
    first = roll(sim)
    assert first[6] == "In bag: 10 of 13" and sum(counts_shown(sim).values()) == 3
    undo(sim)
    assert roll(sim)[:7] == first[:7]
    taps(sim, "2")
    assert roll(sim)[6] == "In bag: 8 of 13" and sum(counts_shown(sim).values()) == 5
    for _ in range(76):
        taps(sim, "right")
        assert roll(sim)[6] == "In bag: 10 of 13"
    assert sim.device.match.count < 100 and not sim.device.text.clipped


@pytest.mark.parametrize(
    ("who", "headline", "winners"),
    [
        ("Nobody", "Nobody wins", 0),
        ("Everyone", "ELK + win", 4),
        ("2", "OWL wins", 1),
        ("1 3 4 3", " win", 2),
    ],
)
def test_the_panel_names_the_winners(sim, library, who, headline, winners):
    begin(sim, 4)
    taps(sim, "2")
    if who.isalpha():
        end(sim, who)
    else:
        through_menu(sim, "End the game")
        assert "score" not in str(entries(read(sim)))
        choose(sim, "Pick")
        assert "First mark" in " ".join(taps(sim, "ok"))
        taps(sim, f"{who} ok")
        choose(sim, "Yes")
    sim.wait(500)
    assert read(sim)[0].endswith(headline) and "0" not in "".join(read(sim)[2:6])
    assert not plug(sim).sync(library).warnings
    (game,) = library.games()
    assert (len(game.winners), game.has_result, game.seats[0].score) == (winners, True, None)


@pytest.mark.long
def test_counted_sets_play_in_the_capped_heap_and_allocate_nothing(wasm_micropython):
    long = " ".join(letter * 20 for letter in "abcdefgh")
    with heap.crowded_rig(heap.board_areas(16 * 1024)) as rig:
        put_sets(
            rig, [TOKYO, ZOMBIES, f"8d8 faces {long}, rolls 99", "purple 16d4 faces -99 999 red x, draw 6"]
        )
        begin(rig, 8)
        for at in range(4):
            use(rig, f"S{at:02}")
            for _ in range(3):
                roll(rig)
                taps(rig, "1")
            rig.wait(3000)
            taps(rig, "right ok")
        assert end(rig, "Nobody")[0] == "Nobody wins"
        facts = rig.facts()
    assert facts["locked_moves"] >= 24 and not facts["clipped"]
