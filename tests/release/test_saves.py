"""What a release's firmware saved opens whole on today's."""

import json

import pytest

from .compare import assert_kept
from .folders import contents, copy, records
from .stored import RECORDS, succeed
from .versions import TODAY, at_once, every_release

pytestmark = every_release


def test_the_saves_hold_all_that_a_device_can(release, stored, tmp_path):
    """Or the other tests would pass on too little."""
    copy(stored / "as-synced", tmp_path / "library")
    games = succeed(release, tmp_path, ["games --json"])[0]["json"]
    endings = {}
    for game in games:
        endings.setdefault((game["game"], game["level"]), set()).add(game["over"])
    assert len(endings) >= 8
    for (game, level), over in endings.items():
        assert over == ({False} if level in ("pyramid", "dice") else {False, True}), (game, level)
    assert {game["over"] for game in games if game["bots"]} == {False, True}
    assert any("# undone roll" in record for record in records(tmp_path / "library").values())
    kinds = {path.split("/")[2] for path in json.loads((stored / "saves.json").read_text())}
    assert kinds >= {"games", "shelves", "state", "settings", "roster", "crash"}
    if release.name != "0.1.0":
        assert kinds >= {"sets", "used"} and ("any-dice", "scores") in endings
        assert any(" real\n" in record for record in records(tmp_path / "library").values())


def test_saves_boot_to_the_same_game_and_undo_goes_on_from_there(release, stored, tmp_path):
    old, new = (version.run("boot", tmp_path, str(stored / "moments")) for version in (release, TODAY))
    assert all(states["booted"]["moves"] and states["booted"] != states["undone"] for states in old.values())
    assert any(states["booted"]["undone rolls"] for states in old.values())
    assert old["settings changed"]["booted"]["settings"] != old["pushed"]["booted"]["settings"]
    assert_kept(old, new)


def test_saves_sync_to_the_same_records_and_keep_the_roster_and_sets(release, stored, tmp_path):
    old = json.loads((stored / "lists.json").read_text())
    with TODAY.serve(copy(stored / "device", tmp_path / "device")) as sim:
        report, *lists = succeed(TODAY, tmp_path, ["sync --json --port PORT", *old], sim.port)
    assert report["json"]["warnings"] == []
    assert_kept(old, {line: answer["json"] for line, answer in zip(old, lists, strict=True)})
    assert records(stored / "as-synced").keys() == records(tmp_path / "library").keys()
    assert_kept(records(stored / "as-synced"), records(tmp_path / "library"))


def test_the_released_library_lists_the_same_games(stored, tmp_path):
    copy(stored / "library", tmp_path / "library")
    (games,) = succeed(TODAY, tmp_path, ["games --json"])
    assert_kept(json.loads((stored / "games.json").read_text()), games["json"])


@pytest.mark.long
def test_a_sync_into_the_released_library_changes_nothing(stored, tmp_path):
    library = copy(stored / "library", tmp_path / "library")
    before = contents(library)
    syncs = ["sync --json --port PORT", "sync --json --all --port PORT"]
    with TODAY.serve(copy(stored / "synced-device", tmp_path / "device")) as sim:
        reports = [answer["json"] for answer in succeed(TODAY, tmp_path, syncs, sim.port)]
    for report in reports:
        assert not any(report[key] for key in ("new", "updated", "restored", "warnings", "failures")), report
        assert len(report["unchanged"]) == len(records(stored / "as-synced"))
    del before[".sync/summaries"]  # a cache, which every change of the code makes stale
    after = contents(library)
    (ledger,) = (name for name in before if name.endswith(".ledger"))
    assert_kept(json.loads(before.pop(ledger)), json.loads(after[ledger]))
    assert [name for name in before if name not in after or after[name] != before[name]] == []
    assert records(library).keys() == records(stored / "library").keys()


@pytest.mark.long
def test_a_record_that_the_release_pushed_is_one_game_with_its_copy(stored, tmp_path):
    library = copy(stored / "as-synced", tmp_path / "library")
    synced = len(records(library))
    copy(RECORDS, library)
    assert len(succeed(TODAY, tmp_path, ["games --json"])[0]["json"]) == synced < len(records(library))


@pytest.mark.long
def test_a_game_goes_on_in_the_released_library(release, stored, tmp_path):
    """Only the library's hidden copy of a journal tells an undo on the device from an owner's edit."""

    def outcome(version):
        folder = tmp_path / version.name
        library = copy(stored / "library", folder / "library")
        device = copy(stored / "synced-device", folder / "device")
        (folder / "undo").write_text("wait 1000\nhold back 800\n")
        succeed(version, folder, ["sim --script undo --data device"])
        with version.serve(device) as sim:
            report = succeed(version, folder, ["sync --json --port PORT"], sim.port)[0]["json"]
        assert (len(report["updated"]), report["warnings"]) == (1, [])
        return records(library)

    assert_kept(*at_once(outcome, (release, TODAY)))
