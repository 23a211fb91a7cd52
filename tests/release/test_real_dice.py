"""A release does not know real dice. Its host must keep such a game whole for a later one."""

from pyramid_host._records.reader import parse_record

from .command_lines import SYNC
from .folders import records
from .stored import blank_device, succeed
from .versions import TODAY

MOVES = ["Ana roll blue 1", "Ben roll red 2 real", "Cho ticket red", "Ana roll black 3 real"]
RECORD = "game camel-up\nplayers Ana Ben Cho\nstart 1:RG 2:B 3:YP 15:K 16:W\n" + "\n".join(MOVES)


def test_the_released_host_keeps_a_camel_up_journal_with_real_dice(release, tmp_path):
    def journals(host):
        return {path.read_bytes() for path in (tmp_path / host).rglob("*.journal")}

    for host in ("old", "new"):
        (tmp_path / host).mkdir()
    (tmp_path / "game.txt").write_text(RECORD)
    with TODAY.serve(blank_device(tmp_path)) as sim:
        succeed(TODAY, tmp_path, ["push game.txt --port PORT"], sim.port)
        succeed(release, tmp_path / "old", [SYNC], sim.port)
        succeed(TODAY, tmp_path / "new", [SYNC], sim.port)
        assert journals("old") == journals("new") != set()
        (report,) = succeed(TODAY, tmp_path / "old", [SYNC], sim.port)
    assert report["json"]["warnings"] == report["json"]["failures"] == []
    (text,) = [text for text in records(tmp_path / "old" / "library").values() if "Ana" in text]
    assert parse_record(text)[0].moves == parse_record(RECORD)[0].moves
