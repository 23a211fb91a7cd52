"""What it means to answer as a release did: anything may be added, and nothing else may change."""

import math
import re

# Keys whose values are wording, or differ from run to run or between versions. Only their types must stay.
_FREE = {"about", "advice", "caveat", "comments", "found"}
_FREE |= {"entryDate", "modificationDate", "firmware", "micropython", "protocol", "free_flash", "port"}
_FREE |= {"rating", "deviation"}  # ratings are worked out afresh, by a better model
# Lists that follow the ratings or the order of the library's games, and the keys that tell their items apart.
_UNORDERED = {"people": ("player",), "head_to_head": ("player", "opponent"), "plays": ("uuid",)}
_SYNC_DAY = re.compile(r"synced \d{4}-\d\d-\d\d")


def differences(old, new, where=""):
    """A line for each part of the JSON value `old` that `new` lacks or contradicts."""
    if type(old) is not type(new):
        return [f"{where}: was {old!r:.200}, is {new!r:.200}"]
    if isinstance(old, dict):
        if "plays" in old and "plays" in new:
            old, new = _references_in_place(old), _references_in_place(new)
        found = [f"{where}/{key}: is gone" for key in old if key not in new]
        for key in old:
            if key in new and not (key in _FREE and type(old[key]) is type(new[key])):
                is_record = key.endswith(".txt") and isinstance(old[key], str)
                compare = _lost_lines if is_record else differences
                found += compare(old[key], new[key], f"{where}/{key}")
        return found
    if isinstance(old, list):
        if len(old) != len(new):
            return [f"{where}: had {len(old)} items, has {len(new)}: {new!r:.200}"]
        old, new = _in_order(old, where), _in_order(new, where)
        return [line for at, item in enumerate(old) for line in differences(item, new[at], f"{where}/{at}")]
    if isinstance(old, str):
        old, new = _respelt(old), _respelt(new)
    same = math.isclose(old, new) if isinstance(old, float) else old == new
    return [] if same else [f"{where}: was {old!r:.200}, is {new!r:.200}"]


def assert_kept(old, new):
    assert old, "the release gave nothing to compare with"
    found = differences(old, new)
    assert not found, "\n".join(found[:20])


def outline(value, where=""):
    """The place and type of each part of a JSON value, whatever its place in a list."""
    if isinstance(value, dict):
        return {line for key, item in value.items() for line in outline(item, f"{where}/{key}")}
    if isinstance(value, list):
        return {line for item in value for line in outline(item, f"{where}/*")}
    return set() if value is None else {f"{where}: {type(value).__name__}"}


def _in_order(items, where):
    are_games = all(isinstance(item, dict) and {"id", "synced"} <= item.keys() for item in items)
    keys = ("id",) if are_games else _UNORDERED.get(where.rpartition("/")[2], ())
    return sorted(items, key=lambda item: [item[key] for key in keys])


def _respelt(line):
    """One die of 66 sides is written d066, since d66 means two dice to `roll`."""
    return "set d066" if line == "set d66" else line


def _references_in_place(export):
    """A BG Stats file with each reference replaced by its player or game.

    An anonymous seat is only its name: release 0.1.0 wrote a player for each, and the app has one for all.
    """
    games = {game["id"]: game | {"id": 0} for game in export["games"]}
    players = {player["id"]: player | {"id": 0} for player in export["players"]}

    def seated(score):
        player = players[score["playerRefId"]]
        name = score.get("anonymousName", player["name"])
        return score | {"playerRefId": {"anonymous": name} if player["isAnonymous"] else player}

    def played(play):
        scores = [*map(seated, play["playerScores"])]
        return play | {"gameRefId": games[play["gameRefId"]], "playerScores": scores}

    return export | {
        "players": {player["name"]: player for player in players.values() if not player["isAnonymous"]},
        "userInfo": export["userInfo"] | {"meRefId": players.get(export["userInfo"]["meRefId"])},
        "games": {game["uuid"]: game for game in games.values()},
        "plays": [*map(played, export["plays"])],
    }


def _lost_lines(old, new, where):
    """A record may gain lines, and reword any comment but that of an undone roll."""
    remaining = map(_respelt, _lines(new))
    return [
        f"{where}: lacks the line {line!r}" for line in map(_respelt, _lines(old)) if line not in remaining
    ][:1]


def _lines(record):
    lines = _SYNC_DAY.sub("synced", record).splitlines()
    return [line for line in lines if line and (line[0] != "#" or line.startswith("# undone roll"))]
