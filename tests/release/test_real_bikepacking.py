"""A release's host does not know Bikepacking's real dice, and must lose nothing for that."""

from pyramid_host._simulator import Simulator
from tests.players.bikepacking.referee import REAL_DICE, roll
from tests.players.menus import new_game

from .command_lines import SYNC
from .folders import records
from .stored import blank_device, succeed
from .versions import TODAY


def test_the_released_host_keeps_the_journal_whole_and_today_s_reads_it_on(release, tmp_path):
    device = blank_device(tmp_path)
    with Simulator(device, seed=1) as sim:
        new_game(sim, "Bikepacking", "Referee", 3)
        roll(sim)
        for key in REAL_DICE + "34":
            sim.tap(key)
        roll(sim)
        (journal,) = (data for path, data in sim.files().items() if "/games/" in path and b"FOX" in data)
    with TODAY.serve(device) as sim:
        release.pyramid(tmp_path, {"sync": SYNC}, sim.port)
        assert journal in [path.read_bytes() for path in (tmp_path / "library").rglob("*.journal")]
        succeed(TODAY, tmp_path, [SYNC], sim.port)
    (record,) = (text for text in records(tmp_path / "library").values() if "bikepacking" in str(text))
    assert "OWL roll 3 4 real" in str(record) and "ELK roll" in str(record)
