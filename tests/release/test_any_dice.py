"""A release has no Any dice. Its host must say so, sync the other games, and lose nothing."""

from .command_lines import SYNC
from .folders import records
from .stored import blank_device, succeed
from .versions import TODAY

GAMES = {
    "dice.txt": "game any-dice\nplayers Ana Ben\nset d2 faces heads tails, called Toss\nAna roll tails",
    "other.txt": "game camper-damper\nplayers Ana Ben\ndice 1 2 3",
}


def test_the_released_host_says_that_it_is_too_old_and_syncs_the_others(release, tmp_path):
    def synced():
        return " ".join(records(tmp_path / "library").values())

    for name, text in GAMES.items():
        (tmp_path / name).write_text(text)
    with TODAY.serve(blank_device(tmp_path)) as sim:
        succeed(TODAY, tmp_path, [f"push {name} --port PORT" for name in GAMES], sim.port)
        answer = release.pyramid(tmp_path, {SYNC: SYNC}, sim.port)[SYNC]
        (message,) = answer["json"]["warnings"] + answer["json"]["failures"]
        assert "a game or level that this version does not have" in message
        assert "dice 1 2 3" in synced() and "any-dice" not in synced()
        succeed(TODAY, tmp_path, [SYNC], sim.port)
    assert "Ana roll tails" in synced()
