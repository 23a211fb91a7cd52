"""What the display and the matrix tell a table that has not read the manual."""

from itertools import product

import pytest

from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.rules import move_of
from tests.games.camel_up.test_panel import NAMES, loaded_roll, stage, state
from tests.players.camel_up import dice
from tests.players.camel_up.bots import RACERS
from tests.players.camel_up.race import enter_start
from tests.players.camel_up.referee import said, screens, taps, turn_back_to
from tests.players.matrix import FIREWORKS, listen
from tests.players.menus import new_game, read, through_menu

YELLOW, CYAN, SAND = 4, 9, 12  # in the palette of the lights
LEG_OF_EIGHT = (
    "FOX ticket red; OWL ticket green; ELK tile 4 +; BEE partner FOX; YAK roll purple 1; CAT roll blue 1;"
    "EMU ticket blue; RAM loser red; FOX roll yellow 1; OWL roll green 1"
)
NEARLY_HOME = "1:P 2:GBY 16:R 9:K 10:W"


def heard(sim):
    return " ".join(word for word, _ in listen(sim))


def play(sim, kind, who=0, number=0):
    """As a phone does, with no key."""
    assert sim.device.switcher.home.play(move_of(kind, who, number))
    return read(sim)


def rename(sim, seats):
    sim.device.match.names[:seats] = [b"%dLEXANDE" % seat for seat in range(seats)]
    sim.device.panel.redraw()


def test_the_pyramid_level_lists_the_dice_in_order_and_lights_no_key(sim):
    rolled = []
    for count in range(1, 6):
        rolled.append(dice.roll(sim))
        lines = read(sim)
        assert lines[0] == rolled[-1]
        assert ("backward" in lines[2]) == lines[0].startswith(("BLACK", "WHITE"))
        out, _, inside = said(lines[3:7]).removesuffix(" The leg is over").partition(" Inside: ")
        assert out == "Dice out: " + ", ".join(rolled)
        assert len(inside.split()) == (6 - count if count < 5 else 0)
        assert not any(map(any, sim.matrix()[7]))
    sim.hold("back", 800)
    assert f"Undone: You rolled {rolled[-1]}" in said(read(sim))


def test_the_matrix_names_who_is_next_in_their_colour_after_a_move_with_no_key(sim):
    stage(sim)
    play(sim, core.TICKET, core.BLUE)
    assert listen(sim) == [("NEXT", SAND), ("OWL", CYAN)]
    assert sim.device.switcher.home.roll()
    sim.wait(1400)
    assert heard(sim) == "NEXT ELK"


def test_a_press_in_the_hops_is_not_talked_over(sim):
    stage(sim)
    loaded_roll(sim, core.RED, 3, wait_ms=600)
    assert taps(sim, "6")[0].startswith("Tile on") and heard(sim) == ""


def test_eight_payments_fit_one_screen_and_the_reasons_are_numbered(sim):
    stage(sim, script=LEG_OF_EIGHT, seats=8)
    assert loaded_roll(sim, core.RED, 1, wait_ms=900)[4].endswith("leg end")
    gains = "FOX +6 OWL +2 ELK +1 BEE +5 YAK +1 CAT +1 EMU -1 RAM 0"
    assert heard(sim) == f"LEG END {gains} NEXT BEE"
    assert dice.shown_die(sim) == "RED 1"
    table, *reasons = screens(sim)
    assert table[0] == "Leg 1 over: money"
    assert said([row[:10] for row in table[3:7]] + [row[10:] for row in table[3:7]]) == gains
    assert [said(lines[:7]) for lines in reasons] == [
        "FOX +6 1 of 8 RED came 1st +5 Dice rolled +1",
        "OWL +2 2 of 8 GREEN came 2nd +1 Dice rolled +1",
        "ELK +1 3 of 8 Dice rolled +1 Tile, already paid +1",
        "BEE +5 4 of 8 From the partner +5",
        "YAK +1 5 of 8 Dice rolled +1",
        "CAT +1 6 of 8 Dice rolled +1",
        "EMU -1 7 of 8 Losing tickets -1",
        "RAM 0 8 of 8 No tickets, no rolls",
    ]
    sim.cut_power()
    turn_back_to(sim, "Leg 1")
    assert screens(sim)[1:] == reasons


def test_reasons_add_up_when_money_stops_at_0_and_a_tile_counts_in_its_own_leg_only(sim):
    first = "FOX tile 4 +; OWL roll blue 1; ELK roll red 1; FOX roll green 1; OWL roll yellow 1;"
    first += "ELK roll purple 1; fix money FOX 1;"
    bets = "FOX ticket purple; fix turn FOX;" * 3 + "fix turn OWL;"
    rolls = "".join(
        f"OWL roll {colour} 1; fix turn OWL;" for colour in ("red", "green", "blue", "black", "yellow")
    )
    stage(sim, script=first + bets + rolls)
    turn_back_to(sim, "Leg 2")
    assert said(screens(sim)[1][:7]) == "FOX -1 1 of 3 Losses, stop at 0 -1"


def test_after_the_payments_the_race_page_says_whose_turn_it_is(sim):
    stage(sim, script=LEG_OF_EIGHT, seats=8, bots=(3,))
    assert loaded_roll(sim, core.RED, 1)[0] == "RED 1"
    before, seen = state(sim), []
    while state(sim) == before:
        seen.append(said(sim.text()[:3]))
        sim.wait(250)
    shown = list(dict.fromkeys(seen))
    assert shown[1].startswith("Leg 1 over") and shown[2] == "BEE's turn Leg 2 begins"


@pytest.mark.parametrize("colour", ["red", "green"])
@pytest.mark.parametrize("then", ["", "ELK winner ?"])
def test_the_last_legs_money_leaves_out_the_finish_cards(sim, colour, then):
    bets = f"fix money OWL 32; fix turn OWL; OWL winner {colour}; {then or 'ELK ticket blue'};"
    bets += "fix turn OWL; OWL ticket red; fix turn OWL; OWL tile 16 +; fix turn OWL"
    stage(sim, "1:P 2:GBY 15:R 9:K 10:W", bets)
    loaded_roll(sim, core.RED, 1)
    sim.wait(4000)
    assert "OWL +6 has 39" in said(read(sim))
    taps(sim, "back", *"1" * bool(then))
    assert sim.device.match.rules.over() and "OWL +6 has 39" in said(turn_back_to(sim, "Leg 1"))


def test_a_bot_waits_until_the_payments_are_said_unless_it_is_hurried(sim):
    stage(sim, script=LEG_OF_EIGHT, seats=8, bots=(3,))
    loaded_roll(sim, core.RED, 1)
    before = state(sim)
    assert heard(sim).endswith("RAM 0 NEXT BEE") and state(sim) == before
    sim.wait(6000)
    assert state(sim) != before
    sim.hold("back", 800)
    sim.tap("capstone")
    sim.wait(8000)
    assert read(sim)[0] == "Leg 1 over: money" and state(sim) == before
    sim.tap("capstone")
    sim.wait(1500)
    assert state(sim) != before


def test_a_bot_behind_a_page_says_that_it_waits(sim):
    stage(sim, script="FOX ticket red", bots=(1,))
    before = state(sim)
    for key in ("left", "left", "right", "right", "right", "right", "right", "right"):
        lines = taps(sim, key)
        assert lines[7] == "Bot waits  Back:go on" or "Capstone: hurry it" in lines
    sim.wait(8000)
    assert read(sim)[7] == "Bot waits  Back:go on" and state(sim) == before


def test_the_end_names_each_gain_and_the_winner(sim):
    stage(sim, NEARLY_HOME, "FOX winner red; OWL winner blue")
    assert loaded_roll(sim, core.RED, 1, wait_ms=900)[:3] == ["RED 1", "", "Crosses the line!"]
    assert heard(sim) == f"RACE END FOX +8 OWL -1 ELK +1 {FIREWORKS} FOX WINS {FIREWORKS}"
    sim.wait(9000)
    assert said(read(sim)).startswith("FOX wins! Coins in hand: FOX 11 OWL 2 ELK 4")


def test_the_last_card_brings_the_cards_gains_and_a_shared_win_names_everyone(sim):
    stage(sim, NEARLY_HOME, "FOX winner ?; OWL loser ?; ELK roll red 1")
    assert read(sim)[0] == "Turn FOX's card" and taps(sim, "1")[0] == "Turn OWL's card"
    assert taps(sim, "5")[:3] == ["Shared win", "", "FOX & OWL win"]
    assert heard(sim) == f"RACE END FOX +8 OWL +8 ELK 0 {FIREWORKS} FOX OWL WIN {FIREWORKS}"


def test_the_track_level_names_the_leading_and_the_winning_camel(sim):
    new_game(sim, "Camel Up", "Track")
    enter_start(sim)
    for camel in range(5):
        lines = play(sim, core.REAL_ROLL, 4 - camel, 1)
    assert lines[4:6] == ["Leg over. Tiles off", "1st YELLOW 2nd PURPLE"]
    sim.wait(300)
    assert listen(sim)[2:] == [("YELLOW", YELLOW), ("LEADS", YELLOW)]
    play(sim, core.PLACE, core.BLUE, 16)
    play(sim, core.REAL_ROLL, core.BLUE, 1)
    sim.wait(300)
    assert heard(sim) == f"RACE END BLUE WINS {FIREWORKS}"


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("FOX ticket blue", "FOX took BLUE 5 ticket"),
        ("FOX roll white 2", "FOX rolled WHITE 2. Undone roll is next"),
        ("FOX tile 5 -", "FOX put a booing tile on 5"),
        ("FOX loser red", "FOX laid a card on the loser pile"),
        ("FOX partner CAT", "FOX partnered CAT"),
        ("fix money OWL 999", "Fix: OWL's money from 3 to 999"),
        ("fix turn ELK", "Fix: turn from FOX to ELK"),
        ("fix camel black 4", "Fix: BLACK moved from 15 to 4"),
        ("FOX tile 12 +; fix tile FOX 14 +", "Fix: FOX's tile from 12 to 14, cheers"),
    ],
)
def test_undo_and_the_latest_moves_tell_a_move_alike(sim, line, told):
    stage(sim, script=line, seats=6)
    assert said(turn_back_to(sim, "Latest")[2:]).startswith(told.partition(".")[0])
    sim.tap("back")
    sim.hold("back", 800)
    assert said(read(sim)).endswith("Undone: " + told)


def test_the_latest_moves_hold_a_round_with_the_bots_and_follow_an_undo(sim):
    stage(sim, script="FOX ticket red; OWL ticket red; ELK roll blue 1", bots=(1, 2))
    sim.tap("1")
    sim.wait(12_000)
    turn_back_to(sim, "Latest")
    told = said(line for lines in screens(sim) for line in lines[2:7])
    assert told.startswith("ELK ") and " OWL " in told.partition("FOX")[0]
    assert "FOX took RED 2 ticket ELK rolled BLUE 1 OWL took RED 3 ticket FOX took RED 5 ticket" in told
    sim.tap("back")
    sim.hold("back", 800)
    assert "Undone: FOX took RED 2 ticket and later moves" in said(read(sim))
    assert turn_back_to(sim, "Latest")[2] == "ELK rolled BLUE 1"


def test_holdings_and_the_tickets_on_offer_stand_in_for_the_cardboard(sim):
    bets = "FOX ticket red; OWL partner FOX; ELK ticket red; fix turn FOX; FOX ticket red; fix turn FOX;"
    bets += "FOX tile 5 -; fix turn FOX; FOX roll red 1; OWL ticket red; fix turn FOX"
    stage(sim, script=bets, seats=6)
    assert taps(sim, "right", "right")[2:4] == ["1:RED    none left", "2:GREEN  wins up to 5"]
    turn_back_to(sim, "coins")
    fox, owl, *others = (said(lines[:7]) for lines in screens(sim))
    assert fox == (
        "FOX: 3 coins Tickets: RED 5 2 Pyramid tickets: 1 Booing tile on 5 Partner: OWL Finish cards left: 5"
    )
    assert owl == "OWL: 3 coins Tickets: RED 2 Tile in hand Partner: FOX Finish cards left: 5"
    assert [words[:3] for words in others] == NAMES[2:6]


@pytest.mark.parametrize("ended", [False, True])
def test_no_screen_depends_on_the_colour_of_a_card_that_is_not_turned(sim, ended):
    def everything(colour):
        stage(sim, NEARLY_HOME, "FOX winner ?")
        seen = [play(sim, core.CARD, RACERS.index(colour), 1), heard(sim)]
        if ended:
            seen += [loaded_roll(sim, core.RED, 1), heard(sim), taps(sim, "back")]
        for _ in range(5):
            sim.tap("left")
            seen += [screens(sim), sim.device.lights.cells[:]]
            if len(seen[-2]) > 1:
                sim.tap("left")
        sim.tap("back")
        for _ in range(1 + ended):
            sim.hold("back", 800)
        assert "Undone: OWL laid a card" in said(read(sim))
        return [*seen, read(sim)]

    assert everything("PURPLE") == everything("GREEN")


def test_the_fullest_screens_lose_no_letter(sim):
    """The simulator raises on clipped text."""
    tickets = "".join(f"FOX ticket {colour}; fix turn FOX;" for colour in RACERS * 4)
    money = "".join(f"fix money {name} 999;" for name in NAMES)
    tiles = "".join(f"fix tile {name} {2 * seat + 2} {'+-'[seat % 2]};" for seat, name in enumerate(NAMES))
    rolls = "FOX partner OWL; fix turn FOX; FOX roll black 2; fix turn FOX;"
    stage(sim, "1:B 3:R 5:G 11:Y 13:P 9:W 15:K", tickets + money + tiles + rolls, seats=8)
    rename(sim, 8)
    assert said(turn_back_to(sim, "coins")).count("5 3 2 2") == 5
    assert "Cheering 2 6 10 14 Booing 4 8 12 16" in said(turn_back_to(sim, "Spaces"))
    assert taps(sim, "back", "right")[3] == "0LEXAN 999 4LEXAN 999"
    for camel in range(4):
        play(sim, core.REAL_ROLL, camel, 1)
    sim.wait(4500)
    assert taps(sim, "right")[7] == "Tile, already paid +1"
    sim.tap("back")
    for _ in range(14):
        sim.hold("back", 800)
        read(sim)


def test_every_move_fits_its_rows_with_a_name_of_any_length(sim):
    stage(sim, seats=8)
    tell_move = sim.modules["pyramid_device.games.camel_up.telling"].tell_move
    home, panel = sim.device.switcher.home, sim.device.panel
    two_rows = type(panel.note)(2)
    numbers = {core.FIX_MONEY: 999, core.FIX_TILE: 33, core.ROLL: 3, core.REAL_ROLL: 3, core.CARD: 0}
    home.rules.score = lambda seat: 1040
    home.rules.tile_of = lambda seat: 12
    for length, kind, who in product(range(1, 9), range(core.ROLL, core.REAL_ROLL + 1), range(5)):
        home.names[:8] = [b"W" * length] * 8
        move = move_of(kind, who, numbers.get(kind, 16))
        two_rows.clear()
        tell_move(
            two_rows.line(0, 2), home.names, move, 0, {core.TICKET: 5, core.FIX_MONEY: 1040}.get(kind, 12)
        )
        home.undone(core.ROLL)
        home.undone(move)
        home.tell_undone(move, panel.notice(b"Undone: "))
        panel.note.put(b". Undone roll is next")
        assert (two_rows.clipped, panel.note.clipped) == (0, 0), (two_rows.cells, panel.note.cells)


def test_eight_long_names_can_share_the_win(sim):
    stage(sim, NEARLY_HOME, "fix money FOX 2", seats=8)
    rename(sim, 8)
    loaded_roll(sim, core.RED, 1, wait_ms=900)
    names = [f"{seat}LEXANDE" for seat in range(8)]
    assert heard(sim).endswith(f"{FIREWORKS} {' '.join(names)} WIN {FIREWORKS}")
    winners, table = screens(sim)
    assert said(winners[:7]) == f"Shared win {' & '.join(names)} win"
    assert table[3] == "0LEXANDE 3 4LEXANDE 3"


def test_a_fix_before_the_start_says_what_it_changed(sim):
    new_game(sim, "Camel Up", "Referee", 3)
    assert "capstone rolls it" in said(read(sim))
    assert "Fix: turn from FOX to ELK" in said(through_menu(sim, "Fix", "Whose turn", "ELK"))


def test_the_first_turn_says_how_to_roll_and_how_to_take_a_ticket(sim):
    new_game(sim, "Camel Up", "Referee", 4)
    sim.tap("capstone")
    sim.wait(1000)
    shown = read(sim)
    assert (
        shown[0] == "Start, bottom first"
        and "Capstone:roll  6:tile" in shown
        and "1-5:ticket" in " ".join(shown)
    )
