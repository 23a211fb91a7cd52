"""A release's host does not know Bikepacking's real dice, and must lose nothing for that."""

from pyramid_host._records.reader import parse_record
from pyramid_host._simulator import Simulator
from tests.players.bikepacking.referee import REAL_DICE, roll
from tests.players.menus import new_game

from .command_lines import SYNC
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
        moves = [sim.device.match.move(index) for index in range(3)]
        journal = max((data for path, data in sim.files().items() if "/games/" in path), key=len)
    with TODAY.serve(device) as sim:
        release.pyramid(tmp_path, {"sync": SYNC}, sim.port)
        assert journal in [path.read_bytes() for path in (tmp_path / "library").rglob("*.journal")]
        succeed(TODAY, tmp_path, [SYNC], sim.port)
    (path,) = (path for path in (tmp_path / "library").glob("*.txt") if "bikepacking" in path.read_text())
    assert parse_record(path.read_text())[0].moves == moves
