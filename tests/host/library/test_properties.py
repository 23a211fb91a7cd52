"""Rules that hold for any library, tried on seeded ones that are full of games which look alike."""

import json
from dataclasses import replace
from datetime import date, timedelta
from random import Random

import pytest

from pyramid_host._library import versions
from pyramid_host._library.library import listing_of
from tests.support.saves import camel_game

from .test_library import add

PEOPLE = ("Ana", "Ben", "Cho")
DAY = date(2025, 3, 8)
SEEDS = range(6)


def sheet(*header, players="Ana Ben", scores=(1, 0)):
    moves = (f"{name} score {score}" for name, score in zip(players.split(), scores, strict=True))
    return "\n".join(["game any-dice", f"players {players}", *header, *moves, "end\n"])


def sheets(seed, count=16):
    """Names and texts of short games, no two of which are the same."""
    rng = Random(seed)
    texts = {}
    while len(texts) < count:
        header = [
            rng.choice(["", "title Chess", "title Go"]),
            rng.choice(["", f"date {DAY}", f"date {DAY + timedelta(1)}"]),
            rng.choice(["", "", "rule wins lowest"]),
            rng.choice(["", "", "", f"id logged-{len(texts)}"]),
        ]
        texts[sheet(*header, players=" ".join(rng.sample(PEOPLE, 2)))] = None
    return [
        (f"game{number}", text) for number, text in zip(rng.sample(range(120), count), texts, strict=True)
    ]


def exported(library):
    """In the order of play: each game's id, with the uuids of its play, its game and its players."""
    document = json.loads(library.export("bgstats"))
    games, players = ({each["id"]: each["uuid"] for each in document[key]} for key in ("games", "players"))
    return [
        (game.id, play["uuid"], games[play["gameRefId"]], *(players[s["playerRefId"]] for s in scores))
        for game, play in zip(library.games(), document["plays"], strict=True)
        for scores in [play["playerScores"]]
    ]


def ids(library):
    return [game.id for game in library.games()]


@pytest.mark.parametrize("seed", SEEDS)
def test_adding_or_removing_a_record_changes_no_other_game_s_id_uuids_or_order(library, seed):
    before = []
    for name, text in sheets(seed):
        add(library, name, text)
        after = exported(library)
        assert [row for row in after if row in before] == before
        assert len({row[1] for row in after}) == len(before) + 1
        before = after
    for path in Random(seed).sample(library.paths(), 4):
        text = path.read_text()
        path.unlink()
        assert set(exported(library)) < set(before)
        path.write_text(text)
        assert exported(library) == before


@pytest.mark.parametrize("seed", SEEDS)
def test_renaming_changes_nothing_but_the_name(cli, library, seed):
    def league():
        stats = json.loads(cli("stats", "--json")[1])
        return sorted(
            json.dumps(row) for key in ("people", "head_to_head", "standings") for row in stats[key]
        )

    for name, text in sheets(seed):
        add(library, name, text)
    rng, people, uuids = Random(seed), list(PEOPLE), exported(library)
    for _ in range(4):
        before, old = league(), people.pop(rng.randrange(3))
        people.append(new := rng.choice([name for name in (*PEOPLE, "Zed") if name not in (*people, old)]))
        assert cli("names", "--rename", old, new)[0] == 0
        assert exported(library) == uuids and league() == sorted(row.replace(old, new) for row in before)


def test_whoever_takes_a_name_that_was_given_up_is_another_player(cli, library):
    add(library, "a", sheet())
    cli("names", "--rename", "Ana", "Ann")
    add(library, "b", sheet())
    ann, ana = (row[3] for row in exported(library))
    assert ann != ana


@pytest.mark.parametrize(
    ("first", "second", "change"),
    [
        (sheet(), sheet(players="Anna Ben"), "names --rename Anna Ana"),
        (sheet(), sheet(players="Anna Ben"), "names --game b Ana -"),
        (sheet(f"date {DAY}"), sheet(), f"date b {DAY}"),
        (sheet("date 2025-01-01"), sheet(), f"date a b {DAY}"),
        (sheet("title Go"), sheet("title Chess"), "sets --title b Go"),
    ],
    ids=["rename", "seats", "date", "two dates", "title"],
)
def test_no_change_makes_two_games_one(cli, library, first, second, change):
    add(library, "a", first)
    add(library, "b", second)
    before = {row[:2] for row in exported(library)}
    assert cli(*change.split())[0] == 0
    assert {row[:2] for row in exported(library)} == before and len(before) == 2


@pytest.mark.parametrize("line", ["title Go", f"date {DAY}", f"synced {DAY}", "id other", "rule wins lowest"])
def test_short_games_are_one_only_if_their_headers_agree(library, line):
    for name, text in {"a": sheet(), "a copy": f"# mine\n{sheet()}", "b": sheet(line)}.items():
        add(library, name, text)
    assert len(library.games()) == 2 and [path.stem for path in library.skipped] == ["a copy"]


def test_the_copy_of_a_long_game_may_lack_its_id_and_date(library):
    add(library, "a", replace(camel_game(1), id="a", played=DAY))
    add(library, "b", camel_game(1))
    assert ids(library) == ["a"]


def test_a_play_keeps_its_uuid_through_a_new_file_name_a_date_and_a_corrected_score(library):
    add(library, "b", sheet("title Go"))
    path = add(library, "c", sheet("title Chess"))

    def uuids():
        return {game.title: row[1] for game, row in zip(library.games(), exported(library), strict=True)}

    before = uuids()
    path = path.rename(path.with_stem("a"))
    assert uuids() == before
    library.set_date("a", DAY)
    assert uuids() == before
    path.write_text(path.read_text().replace("score 1", "score 2"))
    assert uuids() == before


def test_a_choice_of_games_gets_the_uuids_of_the_whole_library(cli, library):
    add(library, "a", sheet())
    add(library, "b", sheet(players="Cho Ben"))
    (play,) = json.loads(cli("export", "--format", "bgstats", "--player", "Cho")[1])["plays"]
    assert play["uuid"] == exported(library)[1][1]


def test_the_uuids_of_earlier_exports_stay(library):
    for name, text in EXPORTED_BEFORE.items():
        add(library, name, text)
    assert [" ".join(each[:8] for each in row) for row in exported(library) if row[0] != "chess"] == [
        "go e063e8dc 1b608e70 be9390bf 26f14ba4",
        "golf 9814075c 2207fe36 be9390bf 26f14ba4",
        "others 617d9d80 1b608e70 62ce6675 26f14ba4",
        "a4cf12-1 17f5da76 39426445 be9390bf 26f14ba4",
    ]


EXPORTED_BEFORE = {
    "chess": sheet("title Chess"),  # which was taken for a copy of the next, and left out
    "go": sheet("title Go"),
    "golf": sheet("title Golf", "rule wins lowest", scores=(70, 72)),
    "others": sheet("title Go", players="Cho Ben"),
    "synced": sheet("id a4cf12-17-9f3c01", f"date {DAY}", scores=(5, 6)),
}


@pytest.mark.parametrize("title", ["", "title Golf"])
def test_bg_stats_has_a_game_for_each_table_of_the_statistics(library, title):
    add(library, "a", sheet(title, "rule wins lowest"))
    add(library, "b", sheet(title))
    assert [game["highestWins"] for game in json.loads(library.export("bgstats"))["games"]] == [False, True]


@pytest.mark.parametrize("form", ["game{}", "{}", "Round {} b", "night-2-{}", "a4cf12-{}-9f3c01"])
def test_numbers_in_names_sort_as_numbers(library, form):
    names = [form.format(number) for number in (1, 2, 9, 10, 11, 100)]
    for score, name in enumerate(names):
        add(library, name, sheet(f"date {DAY}", scores=(score, -1)))
    assert ids(library) == names and library.find("last").stem == names[-1]


@pytest.mark.parametrize("seed", SEEDS)
def test_one_device_s_games_keep_their_order_whichever_are_dated(library, seed):
    rng, played, expected = Random(seed), DAY, {"a4cf12": [], "0b77e0": []}
    for number in range(30):
        played += timedelta(rng.randrange(3))
        chip = rng.choice(list(expected))
        expected[chip].append(game_id := f"{chip}-{number % 20}-{rng.randrange(16**6):06x}")
        if number == 20:  # the devices were erased, some days after their last sync
            played += timedelta(14)
        synced = played + timedelta(6 - played.weekday())
        dated = f"date {played}" if rng.random() < 0.4 else ""
        add(library, game_id, sheet(f"id {game_id}", f"synced {synced}", dated))
    assert {chip: [each for each in ids(library) if each.startswith(chip)] for chip in expected} == expected
    days = [game.played for game in library.games() if game.played]
    assert days == sorted(days)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_index_of_pushed_games_finds_what_comparing_every_pair_does(library, monkeypatch, seed):
    rng, played = Random(seed), [[]]
    for number in range(40):
        source = rng.choice(played)
        kept = source[: len(source) - rng.choice([0, 0, 1, 4])]
        played.append(scores := kept + [rng.randrange(3) for _ in range(rng.choice([0, 1, 3, 9]))])
        pushed = f"# moves that came from a pushed record: {len(source)}\n"
        pushed += f"# pushed from the game with the fingerprint: {'0' * 24}\n"
        pushed += f"# pushed moves that were undone since: {len(source) - len(kept)}\n"
        moves = "".join(f"{PEOPLE[at % 2]} score {score}\n" for at, score in enumerate(scores))
        add(library, f"g{number}", f"game any-dice\nid g{number}\nplayers Ana Ben\n{pushed}{moves}")

    def grouped():
        return [[each.path for each in game.versions] for game in listing_of(library).with_versions]

    indexed, added = grouped(), set()
    monkeypatch.setattr(versions._Index, "add", lambda index, version, game: added.add(game))
    monkeypatch.setattr(versions._Index, "near", lambda index, version: sorted(added))
    assert indexed == grouped() and 1 < len(indexed) < 40
