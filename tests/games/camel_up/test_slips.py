"""Wrong keys and double taps in Camel Up."""

import pytest

from pyramid_rules.camel_up import rules as core
from tests.games.camel_up.test_panel import loaded_roll, position, stage, state
from tests.players.camel_up import dice
from tests.players.camel_up.bots import turn_to
from tests.players.camel_up.referee import CARD, TILE, said, taps
from tests.players.menus import choose, new_game, read, through_menu

FOUR_ROLLS = "FOX roll purple 1; OWL roll yellow 1; ELK roll blue 1; FOX roll green 1"


def dice_out(sim):
    return sim.device.match.rules.dice_out().bit_count()


def rolled(sim, times):
    return [dice.roll(sim) for _ in range(times)][-1]


def test_a_double_tap_on_ok_keeps_the_leg(sim):
    rolled(sim, 2)
    assert "First pick one" in taps(sim, "ok", "ok")
    assert "1>No" in taps(sim, "1")
    taps(sim, "ok", "back")
    assert dice_out(sim) == 2


def test_after_undoing_the_starting_places_the_capstone_goes_on_with_the_leg(sim):
    rolled(sim, 2)
    through_menu(sim, "Starting places", "Yes")
    sim.wait(800)
    assert dice_out(sim) == 0
    sim.hold("back", 800)
    sim.cut_power()
    assert dice.roll(sim) and dice_out(sim) == 3


def test_a_new_game_of_dice_keeps_the_leg(sim):
    shown = rolled(sim, 2)
    new_game(sim, "Camel Up", "Pyramid")
    assert dice.shown_die(sim) == shown and dice_out(sim) == 2 and read(sim)[7] == "left them"


def test_holding_the_capstone_rolls_nothing_whether_it_is_cancelled_or_undone(sim):
    shown = rolled(sim, 4)
    sim.down("capstone")
    sim.wait(1600)
    assert sim.text()[7] == "Let go to cancel"
    sim.up("capstone")
    sim.wait(900)
    assert dice.shown_die(sim) == shown and dice_out(sim) == 4
    sim.hold("capstone", 3200)
    assert dice_out(sim) == 0
    sim.hold("back", 800)
    assert dice.shown_die(sim) == shown and dice_out(sim) == 4 and not sim.device.match.pending_count()


@pytest.mark.parametrize("waited_ms", [0, 3200])
def test_only_the_capstone_hurries_a_bot(sim, waited_ms):
    stage(sim, script="FOX ticket red; OWL ticket red", bots=(2,))
    before = state(sim)
    sim.wait(waited_ms)
    sim.tap(CARD)
    sim.wait(1000)
    assert "bot's turn" in " ".join(taps(sim, "2")) and state(sim) == before
    sim.tap("capstone")
    sim.wait(300)
    assert state(sim) != before


def bot_rolls(sim, camel, steps):
    """Hurry the bot into this roll, and return as its tumble begins."""
    sim.device.switcher.home._coach.bot.decide = lambda: core.ROLL
    count = sim.device.match.count
    loaded_roll(sim, camel, steps, wait_ms=150)
    assert sim.device.match.count == count + 1 and "Rolling" in sim.text()[0]


def test_an_action_begun_in_a_tumble_is_not_finished_as_another(sim):
    stage(sim, script="FOX ticket red; OWL ticket red", bots=(2,))
    bot_rolls(sim, core.RED, 1)
    before = state(sim)
    sim.tap(CARD)
    sim.wait(400)
    assert "was rolling" in " ".join(taps(sim, "2")) and state(sim) == before
    assert taps(sim, "2")[2] == "FOX took GREEN 5"


@pytest.mark.parametrize("bots", [(1,), (1, 2)])
@pytest.mark.parametrize("after_ms", [450, 1500])
def test_hurrying_a_bot_at_a_legs_end_brings_on_the_payments(sim, bots, after_ms):
    stage(sim, script=FOUR_ROLLS, bots=bots)
    bot_rolls(sim, core.RED, 3)
    before = state(sim)
    sim.wait(after_ms)
    for _ in range(1 if bots == (1,) else 3):
        sim.tap("capstone")
    sim.wait(4000)
    assert read(sim)[0] == "Leg 1 over: money" and state(sim) == before


def test_holding_back_from_inside_a_bots_tumble_undoes_once_it_lands(sim):
    stage(sim, script="FOX ticket red", bots=(1,))
    bot_rolls(sim, core.RED, 1)
    sim.hold("back", 900)
    assert sim.device.match.rules.turn() == 0 and sim.device.match.pending_count() == 1


def test_no_card_is_entered_while_a_page_covers_its_question(sim):
    stage(sim, "1:P 2:GBY 16:R 9:K 10:W", "FOX winner ?")
    loaded_roll(sim, core.RED, 1)
    before = state(sim)
    sim.wait(3500)
    assert read(sim)[0] == "Leg 1 over: money" and not any(map(any, sim.matrix()[7]))
    assert taps(sim, "3")[0] == "Turn FOX's card" and state(sim) == before
    assert "Last card: BLUE" in taps(sim, "3")


@pytest.mark.parametrize("key", [TILE, CARD])
def test_a_slow_back_cancels_an_action_and_undoes_nothing(sim, key):
    shown = stage(sim, script="FOX ticket red")
    sim.tap(key)
    sim.hold("back", 2000)
    assert read(sim) == shown


@pytest.mark.parametrize(("turns", "bots"), [(["left"], ()), (["right"] * 3, ()), (["right"], (1, 2))])
@pytest.mark.parametrize("held_ms", [750, 3000])
def test_a_slow_back_closes_a_page_and_undoes_nothing(sim, turns, bots, held_ms):
    shown = stage(sim, script="FOX ticket red", bots=bots)
    before = state(sim)
    assert taps(sim, *turns) != shown
    sim.hold("back", held_ms)
    assert read(sim) == shown and state(sim) == before


@pytest.mark.parametrize("move", [core.move_of(core.TICKET, core.BLUE, 0), core.ROLL])
@pytest.mark.parametrize("count", [2, 8])
def test_taps_that_hurry_the_last_bot_do_not_roll_for_the_person(sim, move, count):
    stage(sim, script="FOX ticket red; OWL ticket red", bots=(2,))
    sim.device.switcher.home._coach.bot.decide = lambda: move
    sim.wait(2500)
    before = sim.device.match.count
    for _ in range(count):
        sim.tap("capstone")
        sim.wait(100)
    sim.wait(1300)
    assert sim.device.match.count == before + 1
    sim.tap("capstone")
    assert sim.device.match.count == before + 2


def test_a_double_tap_that_brings_on_the_payments_does_not_roll(sim):
    stage(sim, script=FOUR_ROLLS, bots=(1,))
    bot_rolls(sim, core.RED, 3)
    before = state(sim)
    sim.wait(2500)
    assert taps(sim, "capstone", "capstone")[0] == "Leg 1 over: money" and state(sim) == before


def test_looking_at_a_camels_place_leaves_it_under_its_riders(sim):
    stage(sim, "1:RGBYP 15:K 16:W")
    before = state(sim)
    through_menu(sim, "Fix", "A camel", "RED")
    taps(sim, "ok", "ok")
    assert state(sim) == before
    for label in ("A camel", "RED"):
        choose(sim, label)
    assert "Fix: RED moved from 1 to 1" in said(taps(sim, "ok", "8"))
    assert position(sim).startswith("1:GBYPR")


def test_a_tickets_worth_is_rounded_once(sim):
    stage(sim, "1:GR 2:B 3:PY 14:W 15:K", "FOX tile 6 -; OWL tile 16 +")
    assert turn_to(sim, "Bet")[1].split() == ["RED", "5", "+0.8"]
