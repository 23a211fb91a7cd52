"""Makes what the owner of a version has stored: a well-used device, and the library that it was synced to."""

import json

from .folders import copy
from .versions import HERE

RECORDS = HERE / "records"
SINCE_0_2 = HERE / "v0_2_0"
SETTINGS = [4, 1, 0, 3, 2, 2, 1]  # none is the default


def copy_inputs(version, folder):
    """Copies the files that a user of this version might have typed. Returns the records among them."""
    copy(RECORDS, folder / "records")
    if version.name != "0.1.0":
        copy(SINCE_0_2, folder)
    return [f"records/{path.name}" for path in sorted((folder / "records").iterdir())]


def succeed(version, folder, lines, port=""):
    """The answers to command lines, none of which may fail."""
    answers = version.pyramid(folder, {line: line for line in lines}, port)
    for line, answer in answers.items():
        assert answer["status"] == 0, f"'pyramid {line}' on {version.name}: {answer['errors']}"
    return list(answers.values())


def blank_device(folder):
    """A new simulator, whose chip has the same id in every run."""
    (folder / "device").mkdir(parents=True)
    (folder / "device" / "chip-id.bin").write_bytes(bytes.fromhex("246f28a4cf12"))
    return folder / "device"


def make_device(version, folder):
    """Fills `device/`, `moments/` with copies of it from along the way, and `saves.json` with its files."""
    lines = [f"push {record} --port PORT" for record in copy_inputs(version, folder)]
    settings = SETTINGS[:6]
    if version.name != "0.1.0":
        lines, settings = [*lines, "sets sets.toml --port PORT"], SETTINGS
    with version.serve(blank_device(folder)) as sim:
        succeed(version, folder, ["names Zoë 'Mary Ann' 李雷 --port PORT", *lines], sim.port)
    (folder / "saves.json").write_text(json.dumps(version.run("play_games", folder, settings)))


def make_library(version, folder):
    """Fills `as-synced/`, and `library/` with the same after its owner's edits.

    `synced-device/` is the device after that sync. `lists.json` and `games.json` are how the version
    lists the roster and the sets, and the edited library.
    """
    library = folder / "library"
    lists = ["names --json --port PORT"] + ["sets --json --port PORT"] * (version.name != "0.1.0")
    with version.serve(copy(folder / "device", folder / "synced-device")) as sim:
        report, *answers = succeed(version, folder, ["sync --json --port PORT", *lists], sim.port)
    said = {line: answer["json"] for line, answer in zip(lists, answers, strict=True)}
    (folder / "lists.json").write_text(json.dumps(said))
    copy(library, folder / "as-synced")
    games = succeed(version, folder, ["games --json"])[0]["json"]
    assert len(games) == len(report["json"]["new"])
    named, annotated, moved = [game["id"] for game in games if len(game["players"]) == 3][-3:]
    succeed(version, folder, [f"names --game {named} Ana - =Cho", f"date {named} 2025-03-08"])
    if version.name != "0.1.0":
        titled = next(game["id"] for game in games if game["game"] == "any-dice" and game["over"])
        succeed(version, folder, [f"sets --title {titled} 'Our rummy'", "names --rename Dee Didi"])
    with (library / f"{annotated}.txt").open("a") as record:
        record.write("# It rained.\n")
    (library / "old").mkdir()
    (library / f"{moved}.txt").rename(library / "old" / "renamed.txt")
    # With the same start it would be the game that was pushed, which the release wrongly counts twice.
    typed = (RECORDS / "camel-up.txt").read_bytes()
    (library / "typed in.txt").write_bytes(typed.replace(b"start 1:RG", b"start 1:GR"))
    (folder / "games.json").write_text(succeed(version, folder, ["games --json"])[0]["text"])
