"""`follow` and `move` on the device: what they report, what they refuse, and what they leave alone."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from pyramid_device.storage.journal import ENTRY_BYTES
from pyramid_host._link.follow import (
    CHUNK_BYTES,
    FREE,
    IN_A_MENU,
    ON_A_PAGE,
    Copy,
    back_words,
    fix_words,
    move_words,
    read_news,
    undo_words,
)
from pyramid_host._link.frames import parse_reply, request_line
from pyramid_host._link.remote import Remote
from pyramid_host._records.reader import parse_record
from pyramid_host._simulator import Simulator
from pyramid_rules.any_dice import rules as any_dice
from pyramid_rules.bikepacking import rules as bike
from pyramid_rules.camel_up import rules as camel
from pyramid_rules.sasquatch import rules as sasquatch
from tests.players.menus import new_game
from tests.runtimes.test_loop import planted
from tests.support.players import game_players
from tests.support.rig import FirmwareCrash, UnixRig, WasmRig
from tests.support.saves import camel_game, connection_to, journal_bytes, moves_of, stock, undo
from tests.support.watcher import Watcher

FIFO_BYTES = 128
RED_TICKET, GREEN_TICKET = (camel.move_of(camel.TICKET, racer, 0) for racer in range(2))
RIDERS = "game bikepacking\nplayers Ana Ben Cho\n"
TALLY = RIDERS + "Ana arrive\nBen arrive\nCho arrive\n"
SLAPPERS = "game sasquatch\nplayers Ana Ben Cho\n"


@cache
def _image(text, bots):
    record = parse_record(text)[0] if text else camel_game(1, seats=3, moves=1)
    with Simulator() as sim:
        stock(sim, [replace(record, bots=bots)])
        return sim.flash.image()


@pytest.fixture
def followed():
    """A device in a record's game, or else at the start of a race, and its watcher."""
    sims = []

    def follow(text="", bots=0, **options):
        sims.append(sim := Simulator(image=_image(text, bots), **options))
        watcher = Watcher(sim)
        sim.wait(100)
        watcher.begin_at(journal_bytes(sim, watcher.mark.number))
        return sim, watcher

    yield follow
    for sim in sims:
        sim.close()


def in_step(sim, watcher):
    sim.wait(300)
    return watcher.copy.mark == watcher.mark and watcher.copy.data == journal_bytes(sim, watcher.mark.number)


def test_polls_alone_keep_a_copy_of_the_journal_through_undo_and_a_power_cut(followed):
    sim, watcher = followed()
    marks = {watcher.mark}
    for key in "12345" * 3:  # 45 entries, which go round the ring
        for step in (lambda: sim.tap(key), lambda: undo(sim), lambda: sim.tap(key)):  # noqa: B023
            step()
            assert in_step(sim, watcher)
            marks.add(watcher.mark)
    assert len(marks) == 46
    sim.cut_power()
    sim.tap("1")
    sim.wait(1500)
    assert in_step(sim, watcher) and watcher.mark not in marks


def test_a_roll_is_reported_only_once_it_has_landed(followed):
    sim, watcher = followed()
    before = watcher.mark
    sim.down("capstone")
    sim.wait(60)
    sim.up("capstone")
    assert sim.device.match.count == 2
    while sim.device.panel.screen is not sim.device.switcher.home:
        assert watcher.mark == before
        sim.wait(5)
    sim.wait(200)
    assert watcher.mark.entries == before.entries + 1


def test_a_move_is_saved_before_it_is_answered_and_a_repeat_makes_no_second(followed):
    sim, watcher = followed()
    words = move_words(watcher.mark, RED_TICKET)
    watcher.stop()
    send, sizes = sim.uart.send, []
    sim.uart.send = lambda *data: sizes.append(len(journal_bytes(sim, watcher.mark.number))) or send(*data)
    assert watcher.ask(words).status == "ok"
    assert sizes[-1] == len(watcher.copy.data) + ENTRY_BYTES
    sim.cut_power()
    assert watcher.ask(words).status == "stale"
    assert moves_of(sim.device.match)[1:] == [RED_TICKET]


def test_a_move_from_before_an_undo_is_stale_though_the_game_stands_the_same(followed):
    sim, watcher = followed()
    words = move_words(watcher.mark, RED_TICKET)
    sim.tap("2")
    undo(sim)
    assert watcher.ask(words).status == "stale"
    sim.wait(100)
    for field in range(3):
        wrong = [*watcher.mark]
        wrong[field] += 2
        assert watcher.ask(move_words(wrong, RED_TICKET)).status == "stale"
    assert watcher.move(RED_TICKET) == "ok"


@pytest.mark.parametrize("keys", [["2"], ["capstone"], ["6", "1"], ["7", "1"]], ids=" ".join)
@pytest.mark.parametrize("key_lead_ms", [20, 2, -3, -40, -400])
def test_a_key_in_the_same_moment_makes_no_move_for_the_next_player(followed, keys, key_lead_ms):
    sim, watcher = followed()
    watcher.stop()
    for at, key in enumerate(keys):
        start_us = (500 - key_lead_ms + 700 * at) * 1000
        sim.down(key, start_us)
        sim.up(key, start_us + 60_000)
    sim.wait(500)
    sim.serial_write(request_line(b"1", move_words(watcher.mark, RED_TICKET)))
    sim.wait(3000)
    assert sim.device.match.count == 2
    assert (sim.device.match.move(1) == RED_TICKET) == (b"#=1 ok" in sim.serial_read())
    sim.tap("3")
    assert sim.device.match.count == 3


def test_the_menu_opens_straight_after_a_phone_s_move(followed):
    sim, watcher = followed()
    assert watcher.move(RED_TICKET) == "ok"
    sim.tap("ok")
    assert watcher.move(GREEN_TICKET) == "menu"


@pytest.mark.parametrize(
    ("text", "bots", "key", "move", "status"),
    [
        ("", 0, "ok", RED_TICKET, "menu"),
        ("", 0, "6", RED_TICKET, "keys"),
        ("", 0, "back", RED_TICKET, "keys"),
        ("", 0, "capstone", RED_TICKET, "busy"),
        ("", 1, None, RED_TICKET, "bot"),
        ("", 1, None, None, "bot"),
        ("", 0, None, camel.move_of(camel.PARTNER, 1, 0), "refused"),
        ("", 0, None, camel.move_of(camel.ROLL, 0, 3), "bad"),
        ("", 0, None, camel.move_of(camel.FIX_MONEY, 0, 99), "bad"),
        ("", 0, None, 2**30 + RED_TICKET, "bad"),
        ("", 0, None, -1, "bad"),
        (RIDERS, 0, None, bike.move_of(bike.ROLL, 6, 6), "bad"),
        (RIDERS, 0, None, bike.move_of(bike.JOIN), "bad"),
        (TALLY, 0, "8", bike.move_of(bike.BANK, 0, 5), "keys"),
        (SLAPPERS, 0, None, sasquatch.move_of(sasquatch.RACE), "bad"),
        (SLAPPERS, 0, None, None, "bad"),
        (SLAPPERS.replace(" Cho", ""), 0, "1", sasquatch.move_of(sasquatch.OUT), "keys"),
        (SLAPPERS + "Ana out\n", 0, "3", sasquatch.move_of(sasquatch.SETS, 1, 2), "keys"),
    ],
)
def test_a_move_is_refused(followed, text, bots, key, move, status):
    sim, watcher = followed(text, bots)
    if key:
        sim.down(key)
        sim.wait(150)
    before = moves_of(sim.device.match)
    assert watcher.ask(move_words(watcher.mark, move)).status == status
    assert moves_of(sim.device.match) == before


def test_a_number_left_over_from_an_undone_tally_does_not_stop_the_ride(followed):
    sim, watcher = followed(TALLY + "Ana bank 7\n")
    undo(sim)
    undo(sim)
    assert sim.device.match.draft
    assert watcher.move(None) == "ok"


SCORERS = "game any-dice\nplayers Ana Ben\nset d6\n"
NUMBERS = pytest.mark.parametrize(
    ("text", "keys", "number"),
    [
        (SCORERS, ["right", "8"], lambda points: any_dice.points_move(any_dice.SCORE, 0, points)),
        (SLAPPERS + "Ana out\n", ["3"], lambda sets: sasquatch.move_of(sasquatch.SETS, 0, sets)),
        (TALLY, ["8"], lambda points: bike.move_of(bike.BANK, 0, points)),
    ],
    ids=["score", "count", "bank"],
)


@NUMBERS
@pytest.mark.parametrize("restart", [False, True])
def test_a_number_undone_on_the_panel_is_entered_again_from_a_phone(followed, text, keys, number, restart):
    sim, watcher = followed(text)
    before = moves_of(sim.device.match)
    assert watcher.move(number(12)) == "ok"
    sim.wait(600)
    undo(sim)
    if restart:
        sim.cut_power()
    sim.wait(1500)
    assert sim.device.match.draft
    assert watcher.move(number(7)) == "ok"
    assert moves_of(sim.device.match) == [*before, number(7)] and not sim.device.match.draft


@NUMBERS
@pytest.mark.parametrize("back_ms", [60, 800])
def test_one_back_lets_in_a_phone_that_a_half_typed_number_held_up(followed, text, keys, number, back_ms):
    sim, watcher = followed(text)
    before = moves_of(sim.device.match)
    for key in keys:
        sim.tap(key)
    sim.wait(1500)
    assert watcher.move(number(7)) == "keys"
    sim.hold("back", back_ms)
    sim.wait(300)
    assert sim.device.match.draft
    assert watcher.move(number(7)) == "ok"
    assert moves_of(sim.device.match) == [*before, number(7)]


def test_a_count_made_out_of_turn_and_undone_is_not_offered_for_another_player(followed):
    sim, watcher = followed(SLAPPERS + "Ana out\n")
    assert watcher.move(sasquatch.move_of(sasquatch.SETS, 2, 5)) == "ok"
    sim.wait(600)
    undo(sim)
    assert sim.text()[0] == "ANA's sets?" and sim.text()[2].endswith(" 0")


def test_damaged_and_odd_requests_do_nothing(followed):
    sim, watcher = followed()
    watcher.stop()
    sim.serial_read()
    rng, sound = Random(1), request_line(b"1", move_words(watcher.mark, RED_TICKET))
    for at in range(2, len(sound) - 1):
        sim.serial_write(sound[:at] + bytes([sound[at] ^ 1 << rng.randrange(4)]) + sound[at + 1 :])
        sim.wait(15)
    assert not any(map(parse_reply, sim.serial_read().split(b"\n")))
    for words in ("follow x", "follow  1", "follow " + "9" * 200, "move x", "move", "move " + "1 " * 100):
        assert watcher.ask(words).status in ("bad", "stale")
    assert read_news(watcher.ask("follow 999999999").payload)[:2] == (watcher.mark, b"")
    assert sim.device.match.count == 1


def test_a_poll_tells_of_the_keys_and_the_menu_which_the_host_can_close(followed):
    sim, watcher = followed()
    sim.wait(5000)
    assert watcher.quiet_s >= 4.9 and watcher.panel == FREE
    for key, panel in (("ok", IN_A_MENU), ("6", IN_A_MENU), ("right", ON_A_PAGE)):
        sim.tap(key)
        sim.wait(1000)
        assert 0.5 < watcher.quiet_s < 1.5 and watcher.panel == panel
        assert watcher.ask(back_words(watcher.mark)).status == "ok"
        sim.wait(1000)
        assert watcher.panel == FREE
    assert watcher.move(RED_TICKET) == "ok"


def test_polls_let_the_panel_rest_and_a_move_wakes_it(followed):
    sim, watcher = followed()
    sim.device.idle._since -= 599_000
    sim.wait(2000)
    assert sim.device.idle.stage == 1
    assert watcher.move(RED_TICKET) == "ok" and sim.device.idle.stage == 0


def test_polls_and_a_sync_s_longest_request_fit_the_ring_through_a_slap_race(followed):
    sim, watcher = followed(SLAPPERS, erase_ms=500)
    sim.tap("1")
    watcher._send("put 0 " + "A" * (CHUNK_BYTES * 4 // 3))
    sim.wait(7000)
    assert sim.device.match.count == 2 and in_step(sim, watcher)
    assert sim.uart.dropped == 0


def test_a_slap_race_is_timed_the_same_while_it_is_followed(followed):
    def race(polled):
        sim, watcher = followed(SLAPPERS)
        if not polled:
            watcher.stop()
        sim.tap("1")
        for key, after_us in (("3", 1_500_000), ("2", 1_500_400)):
            sim.down(key, after_us)
        sim.wait(3000)
        rules = sim.device.match.rules
        return rules.slapper(0), rules.gap(1)

    (first, gap), (first_alone, gap_alone) = race(True), race(False)
    assert first == first_alone == 2 and gap == pytest.approx(gap_alone, abs=10)


def test_nothing_of_the_link_stays_in_memory(wasm_micropython):
    """The handlers of a sync go while polls go on, and those of the polls once they stop."""
    with WasmRig() as rig:
        watcher = Watcher(rig, poll_ms=500)
        Remote(connection_to(rig)).state()
        rig.wait(4000)
        following = rig.facts()
        assert not [name for name in following["modules"] if name.endswith("requests")]
        watcher.stop()
        rig.wait(11_000)
        after = rig.facts()
        assert following["heap_used"] - after["heap_used"] > 1500
        assert not [name for name in after["modules"] if name.endswith(("live", "moves", "actions"))]


@pytest.mark.parametrize("rig_kind", [UnixRig, WasmRig])
def test_following_and_a_phone_s_moves_allocate_nothing(rig_kind, unix_micropython, wasm_micropython):
    with rig_kind() as rig:
        new_game(rig, "Camel Up", "Referee", 3)
        watcher = Watcher(rig)
        rig.wait(200)
        watcher.begin_at(Remote(connection_to(rig)).read(watcher.mark.number))
        start, before = watcher.copy, rig.facts()["locked_moves"]
        for move in (None, RED_TICKET, None, camel.move_of(camel.CARD, 2, 0), GREEN_TICKET, None, None):
            assert watcher.move(move) == "ok"
        rig.tap("1")  # which is refused
        assert watcher.move(camel.move_of(camel.PARTNER, 1, 0)) == "refused"
        assert watcher.ask(fix_words(watcher.mark, camel.move_of(camel.FIX_MONEY, 1, 9))).status == "ok"
        rig.wait(200)
        assert watcher.ask(undo_words(watcher.mark)).status == "ok"
        rig.wait(200)
        assert watcher.ask("move 999999999 999999999 1073741824").status == "stale"
        assert watcher.ask(move_words(watcher.mark, 9_999_999_999)).status == "bad"
        watcher.copy = start
        rig.wait(300)
        assert watcher.copy == Copy.of(Remote(connection_to(rig)).read(watcher.mark.number))
        assert rig.facts()["locked_moves"] == before + 8
        assert 100 < watcher.longest_reply <= FIFO_BYTES


@pytest.mark.long
def test_an_allocation_planted_in_the_follower_fails(unix_micropython):
    changed = planted("pyramid_device/link/live.py", "checksum", "[self]")
    with pytest.raises(FirmwareCrash, match="(?s)in checksum.*MemoryError"), UnixRig(changed=changed) as rig:
        Watcher(rig)
        rig.wait(500)


@pytest.mark.long
@pytest.mark.parametrize("name", game_players())
def test_a_followed_game_allocates_nothing(name, unix_micropython):
    player = game_players()[name]
    with UnixRig() as rig:
        watcher = Watcher(rig, poll_ms=200)
        player.play(rig, player.SEATS[0])
        assert rig.facts()["locked_moves"] >= 3 and watcher.answers > 10
