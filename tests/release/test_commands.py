"""Every released command answers as it did: its exit status, its JSON and CSV, and the files it writes."""

import csv
import io
import json
import re
import shutil

import pytest

from . import command_lines
from .compare import assert_kept
from .folders import contents, copy, records
from .stored import RECORDS, succeed
from .versions import TODAY, Version

FLAG = re.compile(r"(?<![\w-])--?[a-z][a-z-]*")
# By release, the file and the line that dealt a wrong game. Cards go under the pack at a camp (B16).
WRONG_LINES = {"0.1.0": ("bikepacking/dealer.py", "        self.rng.shuffle(table.pack)\n")}


@pytest.fixture
def desk(release, tmp_path):
    """The folder that each version gets a copy of."""
    folder = tmp_path / "desk"
    copy(RECORDS, folder / "records")
    (folder / "out").mkdir()
    for name in ("deck.toml", "sample.toml"):
        shutil.copy(next((release.root / "host").rglob(name)), folder)
    return folder


@pytest.fixture
def corrected(release, tmp_path):
    """The release without its wrong line, so that whole seeded games can still be compared."""
    if release.name not in WRONG_LINES:
        return release
    root = tmp_path / "corrected"
    for part in ("host", "firmware"):
        copy(release.root / part, root / part)
    name, line = WRONG_LINES[release.name]
    (path,) = (root / "host").rglob(name)
    before, after = path.read_text().split(line)
    path.write_text(before + after)
    return Version(release.name, root)


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def outcome(version, desk, lines):
    """All that a program could rely on, and none of the wording."""
    folder = copy(desk, desk.with_name(version.name))
    kept = records(folder)
    found = {}
    for line, answer in version.pyramid(folder, {line: line for line in lines}).items():
        found[line] = {key: answer[key] for key in ("status", "json") if key in answer}
        if answer["status"]:
            found[line]["lines of complaint"] = len(answer["errors"].splitlines())
            found[line]["line named"] = re.findall(r": line (\d+):", answer["errors"])
        elif line.startswith("export") and "json" not in answer:
            found[line]["rows"] = rows(answer["text"])
    for name, data in contents(folder / "out").items():
        if name.endswith(".csv"):
            found[name] = rows(data.decode())
        elif name.endswith((".json", ".bgsplay")):
            found[name] = json.loads(data)
    written = {name: text for name, text in records(folder).items() if text != kept.get(name)}
    # The checksum in a simulated game's file name only keeps different runs apart.
    return found | {re.sub(r"-[0-9a-f]{8}(?=-\d{6}\.txt)", "", name): text for name, text in written.items()}


def assert_same_outcome(release, desk, lines, statuses=frozenset({0})):
    old = outcome(release, desk, lines)
    assert {old[line]["status"] for line in lines} == statuses
    assert all("json" in old[line] for line in lines if "--json" in line and not old[line]["status"])
    assert_kept(old, outcome(TODAY, desk, lines))


def test_the_library_s_commands(release, stored, desk):
    copy(stored / "library", desk / "library")
    shows = [f"show '{path.stem}' --json" for path in sorted(desk.glob("library/*.txt"))]
    assert_same_outcome(release, desk, shows + command_lines.LIBRARY)


def test_replay(release, stored, desk):
    copy(stored / "as-synced", desk / "records")
    copy(next((release.root / "tests").rglob("camel-00.txt")).parent, desk / "records")
    lines = [f"replay records/{path.name} --json" for path in sorted(desk.glob("records/*.txt"))]
    assert_same_outcome(release, desk, lines + command_lines.REPLAY, {0, 2})


def test_odds(release, desk):
    assert_same_outcome(release, desk, command_lines.ODDS)


def test_seeded_simulations_play_the_same_moves(corrected, desk):
    assert_same_outcome(corrected, desk, command_lines.SIMULATE)


def test_seeded_play_makes_the_same_moves(corrected, desk):
    assert_same_outcome(corrected, desk, command_lines.PLAY)


def test_a_released_game_is_resumed_as_it_was_dealt(release, desk):
    (desk / "left").mkdir()
    succeed(release, desk, command_lines.LEFT)
    assert (desk / "left" / "day-2.txt").read_text().count(" bank ") == 4
    assert_same_outcome(release, desk, command_lines.RESUME)


def test_exit_statuses(release, desk):
    assert_same_outcome(release, desk, command_lines.OTHERS + command_lines.REFUSED, {0, 1, 2})


def test_every_released_flag_is_still_offered_and_is_tried_here(release, tmp_path):
    (overview,) = succeed(release, tmp_path, ["--help"])
    commands = re.findall(r"^ {4}([a-z]+)\b", overview["text"], re.MULTILINE)
    assert {"sim", "play"} < set(commands)
    helps = [f"{command} --help" for command in commands]
    groups = (value for name, value in vars(command_lines).items() if name.isupper())
    lines = [line for group in groups if isinstance(group, list) for line in group]
    old, new = (succeed(version, tmp_path, helps) for version in (release, TODAY))
    for command, was, now in zip(commands, old, new, strict=True):
        assert _offered(was) <= _offered(now), command
        tried = {flag for line in lines if line.startswith(f"{command} ") for flag in FLAG.findall(line)}
        assert _offered(was) - {"-h", "--help"} <= tried, f"add a line for {command} to command_lines.py"


def _offered(help_answer):
    entries = re.findall(r"^  (-\S.*?)(?:  |$)", help_answer["text"], re.MULTILINE)
    return set(FLAG.findall(" ".join(entries)))
