"""Every released command answers as it did: its exit status, its JSON and CSV, and the files it writes."""

import csv
import io
import json
import re
import shutil

import pytest

import pyramid_host

from . import command_lines
from .compare import assert_kept, outline
from .folders import contents, copy, records
from .stored import blank_device, copy_inputs, succeed
from .versions import TODAY, at_once, every_release

FLAG = re.compile(r"(?<![\w-])--?[a-z][a-z-]*")
_RANDOM_END = re.compile(r"\b(a4cf12-\d+)-[0-9a-f]{6}\b")

pytestmark = pytest.mark.long


@pytest.fixture
def desk(release, tmp_path):
    """The folder that each version gets a copy of."""
    folder = tmp_path / "desk"
    copy_inputs(release, folder)
    (folder / "out").mkdir()
    for name in ("deck.toml", "sample.toml"):
        shutil.copy(next((release.root / "host").rglob(name)), folder)
    return folder


def rows(text):
    return sorted(csv.DictReader(io.StringIO(text)), key=lambda row: next(iter(row.values())))  # by id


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
        elif name.endswith(".html"):
            found[name] = data.lower().startswith(b"<!doctype html")
    written = {name: text for name, text in records(folder).items() if text != kept.get(name)}
    # The checksum in a simulated game's file name only keeps different runs apart.
    return found | {re.sub(r"-[0-9a-f]{8}(?=-\d{6}\.txt)", "", name): text for name, text in written.items()}


def outcomes(release, desk, lines, statuses=frozenset({0})):
    old, new = at_once(lambda version: outcome(version, desk, lines), (release, TODAY))
    assert {old[line]["status"] for line in lines} == statuses, [
        line for line in lines if old[line]["status"]
    ]
    assert all("json" in old[line] for line in lines if "--json" in line and not old[line]["status"])
    return old, new


@every_release
def test_a_released_library_is_listed_shown_and_exported_as_it_was(release, stored, desk):
    copy(stored / "library", desk / "library")
    shows = [f"show '{path.stem}' --json" for path in sorted(desk.glob("library/*.txt"))]
    assert_kept(*outcomes(release, desk, [*shows, "stats --json", "export -o out/plays.bgsplay"]))


def test_the_library_s_commands(release, stored, desk):
    copy(stored / "library", desk / "library")
    assert_kept(*outcomes(release, desk, command_lines.LIBRARY))


def test_the_device_s_commands(release, desk):
    def answers(version):
        folder = copy(desk, desk.with_name(version.name))
        with version.serve(blank_device(folder)) as sim:
            said = succeed(version, folder, command_lines.VISIT, sim.port)
        found = {line: answer["json"] for line, answer in zip(command_lines.VISIT, said, strict=True)}
        for line, answer in found.items():
            if line.startswith("doctor"):
                answer["findings"] = {each["check"]: each for each in answer["findings"]}
        return json.loads(_RANDOM_END.sub(r"\1", json.dumps(found | records(folder / "library"))))

    old, new = at_once(answers, (release, TODAY))
    assert len(old[command_lines.SYNC]["new"]) > 1
    assert_kept(old, new)


def test_replay(release, stored, desk):
    copy(stored / "as-synced", desk / "records")
    copy(release.root / "tests" / "cases" / "records", desk / "records")
    lines = [f"replay records/{path.name} --json" for path in sorted(desk.glob("records/*.txt"))]
    assert_kept(*outcomes(release, desk, lines + command_lines.REPLAY, {0, 2}))


def test_odds_hints_and_reviews(release, desk):
    shutil.copy(release.root / "tests" / "cases" / "records" / "camel-finish-prizes.txt", desk / "records")
    assert_kept(*outcomes(release, desk, command_lines.ODDS + command_lines.ADVICE))


def test_roll(release, desk):
    assert_kept(*outcomes(release, desk, command_lines.ROLL))


def test_bots_games_give_the_same_keys_and_files(release, desk):
    """Which moves a seed gives is not promised."""
    lines = command_lines.SIMULATE + command_lines.PLAY
    old, new = outcomes(release, desk, lines)
    assert [new[line]["status"] for line in lines] == [0] * len(lines)
    assert outline(old) - outline(new) == set()


@every_release
def test_a_game_that_a_release_saved_goes_on_from_where_it_was(release, desk):
    def moves():
        return {path.name: pyramid_host.replay(path).moves for path in (desk / "left").glob("*.txt")}

    (desk / "left").mkdir()
    lines = command_lines.LEFT + (command_lines.LEFT_SINCE_0_2 if release.name != "0.1.0" else [])
    succeed(release, desk, lines)
    assert (desk / "left" / "day-2.txt").read_text().count(" bank ") == 4
    saved = moves()
    succeed(TODAY, desk, [f"play --resume left/{name} <" + " 1" * 60 for name in saved])
    assert len(saved) == len(lines)
    for name, resumed in moves().items():
        assert resumed[: len(saved[name])] == saved[name] != resumed, name


@every_release
def test_a_saved_game_keeps_its_deal(release, desk):
    succeed(release, desk, [command_lines.LEFT_BY_PEOPLE])
    old, new = outcomes(release, desk, ["play --resume people.txt <" + " 1" * 500])
    assert " collected " in old["people.txt"]
    assert_kept(old, new)


def test_exit_statuses(release, desk):
    assert_kept(*outcomes(release, desk, command_lines.OTHERS + command_lines.REFUSED, {0, 1, 2}))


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
