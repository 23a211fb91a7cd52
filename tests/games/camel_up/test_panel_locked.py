"""What the scripted players do not reach, on real MicroPython with the heap locked."""

from random import Random

from tests.players.camel_up.referee import has_winner, real_roll, roll, taps
from tests.players.menus import new_game
from tests.support.rig import UnixRig, WasmRig


def test_stray_keys_every_page_and_a_bot_allocate_nothing(unix_micropython):
    rng = Random(1)
    keys = [*"12345678", "left", "right", "right", "back", "capstone", "capstone"]
    with UnixRig() as rig:
        new_game(rig, "Camel Up", "Referee", 6, bots=(2,))
        for _ in range(800):
            rig.tap(rng.choice(keys))
            rig.wait(rng.choice((50, 50, 800)))
        rig.tap("back")
        rig.wait(3000)
        assert has_winner(rig.text())
        facts = rig.facts()
    assert facts["locked_moves"] > 50
    assert facts["clipped"] == 0


def test_a_leg_of_real_dice_and_its_undoing_allocate_nothing_on_32_bits(wasm_micropython):
    with WasmRig() as rig:
        new_game(rig, "Camel Up", "Referee", 8)
        roll(rig)
        for key in "12347":
            lines = real_roll(rig, key, "3")
        assert lines[0].startswith("WHITE 3") and "leg end" in " ".join(lines)
        rig.wait(4000)
        assert taps(rig, "right")[0].endswith("1 of 8")
        rig.hold("back", 800)
        facts = rig.facts()
    assert facts["locked_moves"] >= 5 and facts["clipped"] == 0
