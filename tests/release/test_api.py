"""A program written against a release's `pyramid_host` keeps working."""

import pytest

from .compare import assert_kept, outline
from .folders import copy
from .stored import blank_device, copy_inputs
from .versions import TODAY, at_once

# A game may end with no scores, so these start as None. Programs read a Standing, and never make one.
NEW_DEFAULTS = {"Standing": ["mean_score", "best_score"]}


def broken_calls(old, new):
    """The parameters that would make a call which was right for `old` wrong for `new`."""
    by_name = {each["name"]: (at, each) for at, each in enumerate(new)}
    broken = []
    for at, was in enumerate(old):
        place, now = by_name.pop(was["name"], (None, None))
        if (
            now is None
            or (was["by position"] and not (now["by position"] and place == at))
            or (was["by name"] and not now["by name"])
            or was["default"] not in (None, now["default"])
        ):
            broken.append(was["name"])
    return broken + [name for name, (_, added) in by_name.items() if added["default"] is None]


def test_every_name_field_and_signature_is_kept(release, tmp_path):
    old, new = (version.run("describe_api", tmp_path) for version in (release, TODAY))
    assert_kept(old["names"], new["names"])
    broken = {name: broken_calls(was, new["calls"][name]) for name, was in old["calls"].items()}
    assert broken and {name: parameters for name, parameters in broken.items() if parameters} == NEW_DEFAULTS


@pytest.mark.long
def test_a_program_gets_the_same_results(release, stored, tmp_path):
    def outcome(version):
        folder = tmp_path / version.name
        copy(stored / "library", folder / "library")
        copy_inputs(release, folder)
        with version.serve(blank_device(folder)) as sim:
            return version.run("use_api", folder, sim.port)

    assert_kept(*at_once(outcome, (release, TODAY)))


@pytest.mark.long
def test_a_player_s_program_is_shown_the_same_keys(release, tmp_path):
    old, new = at_once(lambda version: version.run("play_by_api", tmp_path), (release, TODAY))
    assert all(game["view"] and game["choices"] for game in old.values())
    assert outline(old) - outline(new) == set()
