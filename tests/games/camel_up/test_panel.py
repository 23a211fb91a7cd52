"""The Track and Referee screens, by keys alone."""

import re
from random import Random

import pytest

from pyramid_host._games.camel_up.position import Position, parse_position
from pyramid_host._games.camel_up.start import place_moves
from pyramid_host._records.reader import parse_record
from pyramid_host._simulator import KEYS, Simulator
from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.rules import move_of
from tests.players.camel_up import race as camel_race
from tests.players.camel_up import referee as camel_referee
from tests.players.camel_up.dice import shown_die
from tests.players.camel_up.referee import CARD, PARTNER, TILE, roll, said, taps, whose_turn
from tests.players.menus import choose, new_game, read, set_up, through_menu

NAMES = "FOX OWL ELK BEE YAK CAT EMU RAM".split()
SPREAD = "1:P 2:Y 3:B 7:G 10:R 15:K 16:W"


@pytest.fixture
def panel():
    with Simulator(seed=3) as simulator:
        yield simulator


def stage(panel, start=SPREAD, script="", seats=3, bots=()):
    """Begin a Referee game, and put the device at the end of these lines of a record."""
    new_game(panel, "Camel Up", "Referee", seats, bots)
    text = f"game camel-up\nplayers {' '.join(NAMES[:seats])}\nstart {start}\n" + script.replace(";", "\n")
    for move in parse_record(text)[0].moves:
        assert panel.device.match.play(move) == 0
    panel.device.switcher.return_to_game()
    return read(panel)


def loaded_roll(panel, camel, steps, wait_ms=camel_referee.ROLL_MS):
    panel.device.match.rules.roll = lambda dice: move_of(core.ROLL, camel, steps)
    panel.tap("capstone")
    panel.wait(wait_ms)
    del panel.device.match.rules.roll
    return panel.text()


def undo(panel, times=1):
    for _ in range(times):
        panel.hold("back", 800)
    panel.wait(2600)
    return read(panel)


def fix(panel, *labels):
    return through_menu(panel, "Fix", *labels)


def state(panel):
    return panel.device.match.rules.state[:]


def position(panel):
    return str(Position.of(panel.device.match.rules))


def stacks_on_the_matrix(panel):
    """Read from the canvas, in which a camel is its number plus one. Dim cells are tiles and dice."""
    cells = panel.device.lights.cells[12:]
    columns = {x + 1: [cells[y * 16 + x] - 1 for y in range(6, -1, -1)] for x in range(16)}
    stacks = {space: [cell for cell in column if 0 <= cell < 7] for space, column in columns.items()}
    return Position({space: stack for space, stack in stacks.items() if stack}).camels()


@pytest.mark.parametrize("seats", [3, 8])
def test_a_whole_game_ends_in_the_final_table_and_undoes_to_nothing(panel, seats):
    final = camel_referee.play(panel, seats)
    match = panel.device.match
    table = dict(re.findall(r"([A-Z]{3}) +(\d+)", " ".join(final[3:7])))
    assert table == {NAMES[seat]: str(match.rules.score(seat)) for seat in range(seats)}
    moves = [match.move(index) for index in range(match.count)]
    kinds = {move & 31 for move in moves}
    assert kinds >= {core.TICKET, core.TILE, core.CARD, core.REVEAL}
    assert (core.PARTNER in kinds) == (seats == 8)
    rules = core.Rules()
    rules.start(core.REFEREE, seats, 0)
    states = []
    for move in moves:
        states.append(rules.state[:])
        rules.apply(move)
    for index, earlier in enumerate(reversed(states)):
        panel.hold("back", 800)
        if index % 9 == 0:
            panel.cut_power()
        assert state(panel) == earlier


def test_a_whole_race_at_the_track_level(panel):
    camel_race.play(panel, 0)
    assert panel.device.match.rules.over()


def test_a_forgotten_ticket_is_slipped_in_and_no_die_changes(panel):
    stage(panel)
    dice = [roll(panel) and shown_die(panel) for _ in range(3)]
    places = position(panel)
    assert whose_turn(undo(panel, 3)) == "FOX"
    assert taps(panel, "3")[:3] == ["OWL's turn", "", "FOX took BLUE 5"]
    assert [roll(panel) and shown_die(panel) for _ in range(3)] == dice
    assert position(panel) == places
    assert panel.device.match.rules.last_mover() == 0 and whose_turn(read(panel)) == "OWL"


@pytest.mark.parametrize(
    ("start", "script", "die", "told"),
    [
        ("5:BR 1:GYP 15:K 16:W", "", (2, 2), "BLUE 2|Runs to space 7|with RED"),
        (SPREAD, "", (5, 2), "BLACK 2|Runs backward to 13|Rolled by FOX"),
        ("1:GBYP 12:K 16:WR", "", (5, 1), "BLACK 1: WHITE runs|Runs backward to 15|with RED"),
        ("1:RGBYPKW", "", (0, 1), "RED 1|Runs to space 2|with all the others"),
        (SPREAD, "FOX tile 5 +", (2, 2), "BLUE 2|Runs to space 6|Cheered on by a tile|FOX gets 1 coin"),
        (
            "1:RYPGKW 9:B",
            "FOX tile 3 -",
            (0, 2),
            "RED 2|Runs to space 2|with YELLOW PURPLE|GREEN BLACK WHITE|Booed: goes UNDER|FOX gets 1 coin",
        ),
        ("1:GBY 2:KR 5:P 10:W", "", (6, 3), "WHITE 3: BLACK runs|Finishes backward!|with RED"),
    ],
)
def test_a_roll_says_what_to_do_on_the_table(panel, start, script, die, told):
    stage(panel, start, script)
    assert "|".join(filter(None, loaded_roll(panel, *die))).startswith(told + "|")


def test_the_unit_hops_space_by_space_and_back_under_the_stack(panel):
    stage(panel, "3:GRY 5:B 10:P 12:K 16:W", "FOX tile 6 -")
    loaded_roll(panel, core.RED, 3, wait_ms=0)
    frames = []
    for _ in range(60):
        panel.wait(30)
        if panel.device.panel.screen is panel.device.switcher.home and not panel.device.panel.stale:
            frames.append(stacks_on_the_matrix(panel).removesuffix(" 10:P 12:K 16:W"))
    assert list(dict.fromkeys(frames)) == [
        "3:GRY 5:B",
        "3:G 4:RY 5:B",
        "3:G 5:BRY",
        "3:G 5:B 6:RY",
        "3:G 5:RYB",
    ]


def test_the_arrows_visit_legal_spaces_only(panel):
    stage(panel, script="FOX tile 5 +; OWL tile 12 -; ELK ticket red")
    panel.tap(TILE)
    visited = {int(taps(panel, "right")[0].split()[2]) for _ in range(16)}
    assert visited == {4, 6, 8, 9, 14}
    taps(panel, "back")
    assert panel.device.match.rules.turn() == 0


@pytest.mark.parametrize(
    ("seats", "script", "keys", "reason"),
    [
        (3, "FOX ticket red; OWL ticket red; ELK ticket red; FOX ticket red", "1", "No tickets left"),
        (3, "FOX winner ?; OWL winner ?; ELK winner ?;" * 5, CARD, "All 5 cards"),
        (3, "", PARTNER, "6 or more"),
        (6, "FOX partner OWL", PARTNER, "two partners"),
        (6, "FOX partner ELK", PARTNER + "3", "two partners"),
        (6, "", PARTNER + "1", "someone else"),
        (7, "FOX partner BEE; OWL partner YAK; ELK partner CAT; fix turn EMU", PARTNER, "two partners"),
        (3, "", CARD + "5", "one of the choices"),
    ],
)
def test_an_illegal_action_says_why_and_changes_nothing(panel, seats, script, keys, reason):
    stage(panel, script=script, seats=seats)
    before = state(panel)
    assert reason in " ".join(taps(panel, *keys))
    assert state(panel) == before


def test_a_colour_used_twice_is_refused_and_either_card_can_be_corrected(panel):
    laid = "FOX winner ?; OWL ticket red; ELK ticket red; FOX loser ?; OWL roll red 1"
    assert stage(panel, "1:P 2:GBY 16:R 9:K 10:W", laid)[4] == "Winner pile, card 1"
    assert taps(panel, "5")[3:5] == ["FOX       PURPLE   -1", "Loser pile, card 1"]
    assert "Used twice" in " ".join(taps(panel, "5"))
    assert undo(panel)[4] == "Winner pile, card 1"
    assert said(taps(panel, "1", "5")).startswith("FOX wins! Coins in hand: FOX 19")
    assert said(taps(panel, "left")).startswith("RED won the race Finish cards paid: FOX RED +8")
    assert said(taps(panel, "right")).startswith("PURPLE came last Finish cards paid: FOX PURPLE +8")


def test_each_fix_is_a_move_that_survives_a_power_cut_and_can_be_undone(panel):
    stage(panel)
    before = state(panel)
    assert said(fix(panel, "Whose turn", "ELK")).startswith("ELK's turn Fix: turn from FOX to ELK")
    fix(panel, "Money", "OWL")
    assert "Fix: OWL's money from 3 to 8" in said(taps(panel, "7", "ok"))
    fix(panel, "A camel", "RED")
    assert "Fix: RED moved from 10 to 7" in said(taps(panel, "left", "left", "left", "ok"))
    assert "Fix: FOX's tile to 5, cheers" in said(fix(panel, "A tile", "FOX", "Cheering", "Space 5"))
    fix(panel, "A tile", "FOX", "Booing", "Space 5")
    fix(panel, "A tile", "OWL", "Booing", "Space 9")
    assert "Tile taken off 9" in fix(panel, "A tile", "OWL", "Off")
    panel.cut_power()
    assert position(panel) == "1:P 2:Y 3:B 7:GR 15:K 16:W 5:- dice=RGBYPX"
    assert taps(panel, "right")[3:6] == ["FOX    3", "OWL    8", "ELK    3"]
    panel.tap("back")
    undo(panel, 7)
    assert state(panel) == before


def test_a_game_drops_to_simpler_levels_and_undo_brings_the_bets_back(panel):
    stage(panel, script="FOX ticket red; OWL roll blue 2")
    before = state(panel)
    assert fix(panel, "Simpler level", "Track", "Yes")[2:4] == ["Fix: bets now stay on", "the table"]
    assert "Bets stay on the table" in said(taps(panel, "1"))
    assert "Dice out: BLUE 2" in fix(panel, "Simpler level", "Pyramid", "Yes")
    undo(panel, 1)
    undo(panel, 1)  # a new press, since the change of screens dropped the first
    assert state(panel) == before
    assert whose_turn(read(panel)) == "ELK"


def test_the_pages_go_round_and_the_house_rule_hides_the_odds(panel):
    def titles():
        return [taps(panel, "right")[0] for _ in range(16)]

    race = stage(panel)[0]
    assert titles().index(race) == 13  # the seven camels' places fill two screens of the latest moves
    set_up(panel, "Camel Up", "Referee", 3)
    choose(panel, "Odds")
    choose(panel, "Start")
    race = roll(panel)[0]
    assert titles()[:9] == [
        "Money",
        "Tickets on offer",
        "Dice",
        "Spaces, bottom first",
        "Latest moves first",
        *(f"{name}: 3 coins" for name in NAMES[:3]),
        race,
    ]


def test_one_person_plays_with_bots_whose_cards_stay_secret(panel):
    stage(panel, "8:P 9:Y 10:B 11:G 13:R 15:K 16:W", bots=(1, 2))
    match = panel.device.match
    taps(panel, "1")
    assert "bot's turn" in " ".join(taps(panel, "1"))
    panel.wait(12_000)
    assert match.rules.turn() == 0 and match.count == 10
    undo(panel)
    assert match.count == 7
    seen = set()
    for _ in range(400):
        lines = read(panel)
        seen.add(said(lines[2:4]))
        if match.rules.over():
            break
        if match.rules.turn() == 0:
            roll(panel)
        panel.wait(1500)
    assert match.rules.over() and match.rules.turned()
    cards = [line for line in seen if "laid" in line]
    assert cards and all(
        re.fullmatch(r"(OWL|ELK) laid a card on the (winner|loser) pile", line) for line in cards
    )


@pytest.mark.parametrize("seats", [3, 8])
def test_no_text_is_cut_off_with_the_longest_names_on_a_crowded_track(panel, seats):
    """The simulator raises on clipped text."""
    rng = Random(seats)
    new_game(panel, "Camel Up", "Referee", seats)
    match = panel.device.match
    match.names[:seats] = [b"WWWWWWW%d" % seat for seat in range(seats)]
    keys = [key for key in KEYS if key not in ("ok", "shake")] + ["right"] * 4 + ["capstone"]
    for start in ("10:RGBYPKW", "10:R 11:G 12:B 13:Y 14:P 15:K 16:W", "2:KWRGB 3:YP"):
        for move in place_moves(parse_position(start).stacks.items()):
            panel.device.match.play(move)
        panel.device.match.play(move_of(core.FIX_MONEY, seats - 1, core.MOST_MONEY))
        panel.device.switcher.return_to_game()
        for _ in range(150):
            panel.tap(rng.choice(keys))
            panel.wait(rng.choice((50, 700)))
        assert match.count > 8
        while match.undo():
            pass
        match.put_back()
