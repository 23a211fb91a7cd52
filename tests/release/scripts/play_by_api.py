"""A user's program: it plays each game move by move, and keeps all that a bot of its own would be shown."""

import os
from pathlib import Path

from exchange import answer

import pyramid_host

PLAYERS = ["Ana", "Ben", "Cho", "Dee", "Eli", "Fay"]
GAMES = {
    "camel-up": (6, {"tickets": "5-4-3-2"}),
    "camper-damper": (3, None),
    "sasquatch": (3, None),
    "bikepacking": (3, {"spoon": "30"}),
}


def play(name, seats, rules):
    game = pyramid_host.Game(name, PLAYERS[:seats], seed=1, rules=rules)
    views, details = [], {}
    if name == "camel-up":
        game.play(pyramid_host.hints(game)[0].move)
    while not game.over:
        views.append(game.view(game.player))
        for choice in game.choices():
            assert choice.label and isinstance(choice.question, str)
            details.setdefault(choice.action, []).append({"offered": True} | choice.details)
        choice = game.ask("random")
        game.play(choice if len(views) % 2 else choice.label)
    record = Path(f"{name}-{os.getpid()}.txt")
    record.write_text(game.record())
    assert pyramid_host.replay(record).facts["winners"] == game.view()["winners"]
    return {"view": [*views, game.view()], "choices": details}


answer(lambda _: {name: play(name, *table) for name, table in GAMES.items()})
