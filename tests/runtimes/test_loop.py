"""The whole loop, from a key through saving and drawing, on real MicroPython with the heap locked."""

import pytest

from tests.players import menus
from tests.players.camel_up import dice as camel_dice
from tests.runtimes.game_changes import LEAK_BYTES_A_GAME, heap_growth
from tests.support.micropython import firmware_sources, without_viper
from tests.support.players import game_players
from tests.support.rig import FirmwareCrash, TouchUnixRig, UnixRig, WasmRig

SCREEN = "pyramid_device/ui/dice_screen.py"
PLAYERS = game_players()


@pytest.fixture
def unix_rig(unix_micropython):
    return UnixRig


@pytest.fixture
def wasm_rig(wasm_micropython):
    return WasmRig


@pytest.mark.parametrize("kind", [UnixRig, pytest.param(TouchUnixRig, marks=pytest.mark.long)])
@pytest.mark.parametrize("name", PLAYERS)
def test_a_whole_game_on_the_unix_port(name, kind, unix_micropython):
    """With the fewest seats. test_heap.py plays the most, with 32-bit integers."""
    with kind() as rig:
        PLAYERS[name].play(rig, PLAYERS[name].SEATS[0])
        facts = rig.facts()
    assert facts["locked_moves"] >= 3
    assert facts["clipped"] == 0


def test_a_roll_survives_a_power_cut(unix_rig):
    with unix_rig() as rig:
        die = camel_dice.roll(rig)
        rig.cut_power()
        assert die and camel_dice.shown_die(rig) == die


def planted(path, method, line):
    """The source with a line added at the start of a method."""
    head, found, rest = firmware_sources()[path].partition(f"    def {method}(")
    assert found, f"{path} has no {method}"
    signature, _, body = rest.partition(":\n")
    return {path: f"{head}{found}{signature}:\n        {line}\n{body}"}


@pytest.mark.parametrize(
    ("path", "method"),
    [
        (SCREEN, "press"),
        ("pyramid_device/games/camel_up/dice.py", "draw"),
        ("pyramid_device/storage/match.py", "save"),
    ],
)
@pytest.mark.long
def test_a_planted_allocation_fails(path, method, unix_rig):
    with pytest.raises(FirmwareCrash, match=f"(?s)in {method}.*MemoryError"):
        with unix_rig(changed=planted(path, method, "[self]")) as rig:
            rig.tap("capstone")


@pytest.mark.long
def test_a_planted_large_integer_fails_only_with_32_bits(unix_rig, wasm_rig):
    changed = planted(SCREEN, "press", "key * 1000000000")
    with unix_rig(changed=changed) as rig:
        assert camel_dice.roll(rig)
    with wasm_rig(changed=changed) as rig, pytest.raises(FirmwareCrash, match="MemoryError"):
        rig.tap("capstone")


def test_no_viper_is_ever_dropped(unix_rig):
    """Importing it again would leak machine code, which no measure of the heap shows."""
    with unix_rig() as rig:
        menus.new_game(rig, "Camel Up", "Track")
        menus.set_up(rig, "Camel Up", "Track")
        kept = {name.replace(".", "/") + ".py" for name in rig.facts()["modules"]}
    with_viper = {path for path, source in firmware_sources().items() if without_viper(source) != source}
    with_viper -= {path for path in with_viper if "/boards/" in path and "/devkit/" not in path}
    assert with_viper and with_viper <= kept
    assert not [path for path in kept if "/games" in path]


@pytest.mark.long
def test_a_planted_leak_fails_the_soak(unix_rig):
    leak = "self._device.keys.leaked = [getattr(self._device.keys, 'leaked', 0)]"
    rig = unix_rig(changed=planted("pyramid_device/switcher.py", "load_rules", leak))
    with rig:
        assert heap_growth(rig, "Sasquatch", "Judge", 10) >= LEAK_BYTES_A_GAME * 10
