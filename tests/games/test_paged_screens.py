"""What Camper Damper, Sasquatch and Bikepacking say, on the display and on the matrix."""

import re
from random import Random

import pytest

from pyramid_device.ui.keys import BACK, RIGHT
from pyramid_rules.bikepacking import rules as bike
from pyramid_rules.camper_damper import rules as camper
from pyramid_rules.sasquatch import rules as sasquatch
from tests.players.bikepacking import referee as rider
from tests.players.camper_damper import referee as camping
from tests.players.matrix import FIREWORKS, listen
from tests.players.menus import choose, new_game, read
from tests.players.sasquatch import judge
from tests.support.micropython import firmware_sources

GAMES = {
    "camper": ("Camper Damper", "Referee"),
    "sasquatch": ("Sasquatch", "Judge"),
    "bike": ("Bikepacking", "Referee"),
}
ORANGE, CYAN, SAND = 8, 9, 12  # the first two seats' colours, and that of other words
LONG_NAMES = [b"ALEXAND" + bytes([letter]) for letter in b"ABCDEFGHIJ"]


def begin(sim, game, seats, *moves):
    new_game(sim, *GAMES[game], seats)
    home = sim.device.switcher.home
    for move in moves:
        assert home.play(move)
    sim.wait(100)
    return home


def taps(sim, *keys):
    for key in keys:
        sim.tap(key)
    return " ".join(" ".join(read(sim)).split())


def said(sim):
    return " ".join(word for word, _ in listen(sim))


def is_dark(pips):
    return not any(map(any, pips))


DICE = camper.dice_move(camper.FIX_DICE, 1, 1, 1)
ALL_IN = [bike.move_of(bike.ARRIVE, seat) for seat in range(3)]
RACE = [sasquatch.move_of(verb, seat) for verb, seat in ((1, 0), (2, 1), (2, 2), (3, 2))]
OUT = sasquatch.move_of(sasquatch.OUT, 0)


def test_no_screen_calls_the_capstone_top():
    for path, source in firmware_sources().items():
        if re.match("pyramid_device/games/(bike|camper|sasq)", path):
            assert not re.search(r'b"[^"]*\bTop\b', source), path


def test_camper_damper_names_who_is_next_and_the_winner(sim):
    begin(sim, "camper", 2, DICE)
    sim.tap("1")
    assert listen(sim) == [("NEXT", SAND), ("OWL", CYAN)]
    assert read(sim)[0] == "OWL's turn" and read(sim)[5] == "FOX placed Food"
    taps(sim, *"8283")
    assert listen(sim) == [(FIREWORKS, 0), ("FOX", ORANGE), ("WINS", ORANGE), (FIREWORKS, 0)]
    assert is_dark(sim.pips())


def test_camper_dampers_pips_show_the_dice_and_never_the_turn(sim):
    camping.begin(sim, 2, "111")
    taps(sim, "1")
    assert [any(pip) for pip in sim.pips()] == [False, True, False] * 4


@pytest.mark.parametrize(
    ("game", "moves"),
    [("camper", []), ("sasquatch", []), ("sasquatch", RACE), ("bike", []), ("bike", ALL_IN)],
)
def test_the_pips_are_dark_with_no_roll_to_show(sim, game, moves):
    begin(sim, game, 3, *moves)
    assert is_dark(sim.pips())


def test_sasquatch_names_the_taker_even_after_a_late_slap_and_the_result_then_ages(sim):
    judge.begin(sim, 3)
    judge.open_race(sim, 1)
    taps(sim, "2", "ok", "3")
    assert said(sim) == "ELK TAKES" and read(sim)[0] == "ELK takes pile"
    sim.wait(12_000)
    assert read(sim)[0] == "Sasquatch"
    assert taps(sim, "right").startswith("Last pile: ELK could not slap 1st OWL")


def test_a_race_opens_on_go_while_the_banner_still_speaks(sim):
    judge.begin(sim, 3)
    judge.race(sim, 1, [2, 3])
    assert sim.device.panel.banner.showing
    judge.open_race(sim, 2)
    assert {pixel for row in sim.matrix()[:7] for pixel in row if pixel[0] or pixel[2]} == set()


def test_sasquatch_counts_the_piles_taken_through_fixes_undo_and_a_power_cut(sim):
    begin(
        sim, "sasquatch", 3, *RACE, *RACE, sasquatch.move_of(sasquatch.FIX + sasquatch.TAKE, 1), *RACE, *RACE
    )
    sim.hold("back", 800)
    for _ in range(2):
        assert taps(sim, "right", "right").startswith("Piles taken ELK 2 OWL 1 FOX 0")
        sim.cut_power()


def test_sasquatch_says_each_score_and_names_joint_winners(sim):
    begin(sim, "sasquatch", 2, OUT)
    judge.count(sim, 1)
    assert said(sim) == "FOX +8 NEXT OWL"
    sim.tap("back")
    choose(sim, "Scores so far")
    assert taps(sim).startswith("Scores so far FOX 8 OWL 0")
    assert taps(sim, "back").startswith("OWL's sets?")
    judge.count(sim, 3)
    judge.count(sim, 1)
    assert said(sim) == f"OWL +8 {FIREWORKS} FOX OWL WIN {FIREWORKS}"
    assert read(sim)[0] == "FOX & OWL win!"


def test_bikepacking_says_the_bonus_each_gain_and_what_comes_after_a_camp(sim):
    begin(sim, "bike", 3)
    rider.roll(sim)
    assert said(sim) == "NEXT OWL"
    sim.tap(rider.ARRIVE)
    assert said(sim) == "FOX +20 NEXT OWL"
    rider.all_arrive(sim)
    assert said(sim) == "TALLY FOX"
    assert "FOX banks -5 Story+Situation 5 >less Cringe 10 plus spoons 0" in taps(sim, "7", "right", "8")
    sim.tap("ok")
    assert said(sim) == "FOX -5 TALLY OWL"
    assert taps(sim, "8", "ok", "6", "ok").startswith("Next: OWL FOX -5 15 OWL +10 10 ELK +1 1 Capstone:roll")
    assert said(sim) == "FOX -5 OWL +10 ELK +1 NEXT OWL"


def test_the_wood_goblin_says_what_to_do(sim):
    begin(sim, "bike", 3, *(bike.move_of(bike.STOP, seat) for seat in range(3)))
    assert said(sim) == "GOBLIN FOX"
    assert "Draw in turn for help FOX draws first <FOX> stopped 2:solved" in taps(sim)


def test_winners_too_many_for_the_headline_lead_the_table(sim):
    begin(
        sim,
        "bike",
        3,
        bike.move_of(bike.FIX_END),
        *ALL_IN,
        *(bike.move_of(bike.BANK, 0, n) for n in (0, 20, 20)),
    )
    assert read(sim)[0] == "FOX & OWL & ELK win!"
    sim.device.match.names[:3] = LONG_NAMES[:3]
    assert taps(sim, "left", "right").startswith(
        "These 3 win! 1st ALEXANDA 20 1st ALEXANDB 20 1st ALEXANDC 20"
    )


def test_the_last_moves_keep_their_movers_after_a_power_cut(sim):
    roll = bike.move_of(bike.REAL_ROLL, 3, 4)
    begin(sim, "bike", 4, roll, bike.move_of(bike.STOP, 1), roll, bike.move_of(bike.PAIR, 3))
    for _ in range(2):
        assert taps(sim, "8", "left").startswith(
            "Last moves > ELK paired with BEE - ELK rolled 7 - OWL is stopped - FOX rolled 7"
        )
        sim.cut_power()


@pytest.mark.parametrize(
    ("game", "before", "labels", "change"),
    [
        ("camper", [DICE], ["Whose turn", "ELK"], "the turn from FOX to ELK"),
        ("camper", [DICE], ["A Store card", "Fun", "OWL"], "Store Fun from unsold to OWL"),
        ("camper", [DICE], ["Dampers played", "Food", "3"], "Food Dampers used from 0 to 3"),
        ("sasquatch", RACE, ["A player's slap", "OWL", "No slap"], "OWL's slap from 1st to none"),
        ("sasquatch", [OUT], ["Who went out", "Nobody"], "first out from FOX to nobody"),
        ("bike", [], ["Where the ride ends", "Camp 2"], "the end from the finish to camp 2"),
    ],
)
def test_fix_and_undo_say_what_changed(sim, game, before, labels, change):
    begin(sim, game, 3, *before)
    sim.device.switcher.open_menu()
    for label in ("Fix", *labels):
        choose(sim, label)
    assert taps(sim).endswith(f"Fixed: {change}")
    sim.hold("back", 800)
    assert taps(sim).endswith(f"Undone: {change}")


@pytest.mark.parametrize(
    ("game", "before", "keys", "half_made"),
    [
        ("camper", [], ["capstone"], ["right"]),
        ("camper", [DICE], "1", "52"),
        ("sasquatch", [OUT], ["3", "ok"], "2"),
        ("bike", [], ["capstone"], "72"),
        ("bike", [], "734", "8"),
        ("bike", [], "5", ["right"]),
        ("bike", ALL_IN, ["8", "ok"], ["right", "6"]),
    ],
)
def test_a_move_made_without_keys_leaves_the_screen_as_the_keys_do(sim, game, before, keys, half_made):
    def outcome():
        sim.wait(700)
        return read(sim), listen(sim), match.draft, home.cancels()

    home, match = begin(sim, game, 3, *before), sim.device.match
    taps(sim, *keys)
    by_keys, move = outcome(), match.move(-1)
    sim.hold("back", 800)
    taps(sim, *half_made)
    assert home.roll() if match.rules.is_roll(move) else home.play(move)
    assert outcome() == by_keys


def any_move(game, rng):
    """Most are refused. The rest cover every kind, with the extreme numbers."""
    if game == "camper":
        return rng.randrange(1, 12) | rng.choice([rng.randrange(32), rng.randrange(160)]) << 5
    if game == "sasquatch":
        verb = rng.choice([1, 2, 2, 2, 3, 6, 7, 10, 11, 14, 15] * 9 + [4, 5, 12, 13])
        return sasquatch.move_of(verb, rng.randrange(8), rng.choice([0, 0, 1, 7, 255, 0xFFFF, 499_999]))
    kind = rng.choice([bike.ROLL, bike.STOP, bike.ARRIVE, bike.BANK] * 2 + list(range(bike.REAL_ROLL + 1)))
    value = rng.choice([0, 0, rng.randrange(10), 6, bike.MOST_POINTS, bike.HIGHEST_SCORE - bike.LOWEST_SCORE])
    return bike.move_of(kind, rng.choice([0, rng.randrange(10)]), value)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("game", "seats"), [("camper", 5), ("sasquatch", 8), ("bike", 9)])
def test_the_longest_names_and_numbers_fit_and_stay_apart(sim, game, seats, seed):
    def look():
        device.panel.draw()
        device.panel.light()
        rows = [bytes(cell & 127 for cell in device.text.cells[at : at + 21]) for at in range(0, 168, 21)]
        assert not (device.text.clipped or device.panel.note.clipped or home.banner._text.clipped), rows
        assert not any(re.search(rb"ALEXAND.[-+\w]|[a-z][-+]?\d", row) for row in rows), rows

    home, device, rng = begin(sim, game, seats), sim.device, Random(seed)
    device.match.names[:] = LONG_NAMES
    for _ in range(1500):
        move = any_move(game, rng)
        if home.play(move):
            look()
            home.undo()
            look()
            while device.match.rules.check(move):  # it was undone with its race
                move = any_move(game, rng)
            assert home.play(move)
            device.panel.notice(b"")
            look()
            home.open_standing()
            for _ in range(5):
                look()
                home.press(RIGHT)
            home.press(BACK)
    assert device.match.count > 10
