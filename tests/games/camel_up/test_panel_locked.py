"""What the scripted players do not reach, on real MicroPython with the heap locked."""

from random import Random

from tests.players.camel_up.referee import has_winner
from tests.players.menus import new_game
from tests.support.rig import UnixRig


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
