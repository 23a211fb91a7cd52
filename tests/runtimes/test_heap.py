"""Every level, with its menus and the link, fits either board's heap: the DevKit's with 16 KB to spare."""

import pytest

from tests.runtimes import heap
from tests.support.micropython import firmware_sources
from tests.support.players import game_players
from tests.support.rig import FirmwareCrash, TouchWasmRig, WasmRig

SPARE_BYTES = 16 * 1024
PLAYERS = game_players()
HEAVIEST = "camel_up.bots"


@pytest.mark.parametrize(
    ("kind", "spare_bytes"),
    [(WasmRig, SPARE_BYTES), pytest.param(TouchWasmRig, 0, marks=pytest.mark.long)],
)
@pytest.mark.parametrize(
    "name", [name if name == HEAVIEST else pytest.param(name, marks=pytest.mark.long) for name in PLAYERS]
)
def test_a_level_plays_in_the_capped_heap(name, kind, spare_bytes, wasm_micropython):
    with heap.crowded_rig(heap.board_areas(spare_bytes), kind) as rig:
        heap.play_and_open_everything(rig, PLAYERS[name])
        facts = rig.facts()
        _, names = rig.heap_extremes()
    assert facts["restarts"] and facts["locked_moves"] >= 3 and not facts["clipped"]
    assert 0 < names <= heap.MOST_NAMES


@pytest.mark.parametrize(
    "planted",
    ["hoard = [bytearray(1000) for _ in range(40)]", "bytearray(57_000)"],
    ids=["too much in all", "a block larger than an area"],
)
@pytest.mark.long
def test_a_planted_need_for_more_fails(planted, wasm_micropython):
    path = "pyramid_device/games/camel_up/__init__.py"
    changed = {path: f"{firmware_sources()[path]}\n{planted}\n"}
    with pytest.raises(FirmwareCrash, match="capped heap"):
        with heap.crowded_rig(heap.board_areas(SPARE_BYTES), changed=changed) as rig:
            heap.play_and_open_everything(rig, PLAYERS["camel_up.race"])
