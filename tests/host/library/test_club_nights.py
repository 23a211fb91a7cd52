"""Three nights of a club, from the first game to a pyramid that has been replaced."""

import json
import shlex
import shutil
from contextlib import nullcontext

from pyramid_host import Library
from pyramid_host._league.people import rank_people
from pyramid_host._records.reader import parse_record
from pyramid_host._simulator import Simulator
from tests.players.any_dice.dice import taps
from tests.players.menus import read, through_menu
from tests.support.saves import camel_game, plug, stock

CLUB = ["Olu", "Priya", "Tom", "Siobhan"]
NIGHTS = ["2025-03-04", "2025-03-11", "2025-03-18"]
TOKYO = f"""game any-dice
players {" ".join(CLUB)}
set 6d6 faces 1 2 3 heart claw energy, rolls 3, called "King of Tokyo"
Olu roll 2 1 heart claw energy 3
Olu next
"""


def test_three_nights_and_a_new_pyramid(sim, cli, library, tmp_path, monkeypatch):
    def run(line):
        status, out, errors = cli(*shlex.split(line), "--library", library.folder)
        assert status == 0, errors
        return out + errors

    def sync(device, night):
        report = plug(device).sync(library)
        assert not report.warnings and not report.failures
        for game_id in report.new:
            run(f"date {game_id} {night}")

    def ratings():
        return {person.name: person.rating for person in rank_people(library.games())}

    def plays():
        return {play["uuid"]: play for play in json.loads(library.export("bgstats"))["plays"]}

    plug(sim).set_roster(CLUB)
    stock(sim, [camel_game(1, names=CLUB)])
    sync(sim, NIGHTS[0])
    run(f"log Wingspan Olu=90 Priya=81 Tom=77 --date {NIGHTS[0]}")
    first_night = plays()
    run("log Wingspan Olu=90 Priya=91 Tom=77 --correct last")
    assert plays().keys() == first_night.keys() and library.games()[-1].winners == ["Priya"]

    stock(sim, [camel_game(2, names=CLUB)])
    sync(sim, NIGHTS[1])
    remark = run(f"log Codenames Olu Priya Tom Siobahn --winner Tom --winner Siobahn --date {NIGHTS[1]}")
    run(remark.rpartition("pyramid ")[2])
    before = ratings()
    run(f"log Pandemic {' '.join(CLUB)} --lost --date {NIGHTS[1]}")
    assert ratings() == before and set(before) == set(CLUB)

    run(f"log 'camel up' Olu=22 Priya=31 Tom=18 --date {NIGHTS[2]}")
    stock(sim, [parse_record(TOKYO)[0]])
    sync(sim, NIGHTS[2])
    before, exported = ratings(), plays()

    library = Library(shutil.copytree(library.folder, tmp_path / "elsewhere"))
    with Simulator(seed=2) as blank:
        monkeypatch.setattr(
            "pyramid_host._cli.commands.restore.connect", lambda port: nullcontext(plug(blank))
        )
        for _ in range(2):
            run("restore --yes")
            sync(blank, NIGHTS[2])
        assert (ratings(), plays().keys(), list(plug(blank).roster())) == (before, exported.keys(), CLUB)
        blank.wait(3000)
        taps(blank, "right 8 ok")
        through_menu(blank, "End the game", "Pick")
        taps(blank, "3 ok 8")
        blank.wait(500)
        assert read(blank)[0] == "TOM wins"
        sync(blank, NIGHTS[2])

    games = library.games()
    assert [str(game.played) for game in games] == [NIGHTS[0]] * 2 + [NIGHTS[1]] * 3 + [NIGHTS[2]] * 2
    assert {game.name: game.winners for game in games if game.game == "any-dice"} == {
        "Wingspan": ["Priya"],
        "Codenames": ["Tom", "Siobhan"],
        "Pandemic": [],
        "King of Tokyo": ["Tom"],
    }
    assert {person.name: person.played for person in rank_people(games)} == dict(
        zip(CLUB, (7, 7, 7, 5), strict=True)
    )
    assert len(plays()) == 7 and plays().keys() > exported.keys() > first_night.keys()
    titles = json.loads(library.export("bgstats"))["games"]
    assert [(each["name"], each["cooperative"], each["usesTeams"]) for each in titles] == [
        ("Camel Up", False, False),
        ("Wingspan", False, False),
        ("Codenames", False, True),
        ("Pandemic", True, False),
        ("King of Tokyo", False, False),
    ]
    run("stats -o league.html")
    assert "None" not in (page := (tmp_path / "league.html").read_text()) and "Pandemic" in page
