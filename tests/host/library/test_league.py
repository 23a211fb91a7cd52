"""The league: ratings, streaks, head-to-head, dates, and the same in a terminal and on a page."""

import json
import re
import sys
from dataclasses import replace
from datetime import date
from html.parser import HTMLParser
from itertools import combinations, permutations, product
from pathlib import Path
from random import Random

import pytest
from rich.cells import cell_len

import pyramid_host
from pyramid_host import GameSummary, InputError, Seat
from pyramid_host._league import tables
from pyramid_host._league.people import FIRST_RATING, SETTLING_GAMES, lookalikes, rank_people
from pyramid_host._library import results
from pyramid_host._library.stats import compute_stats
from pyramid_host._text.dates import read_period
from tests.support.saves import NAMES, camel_game

from .test_library import add

MARKUP = ["<script>alert(1)</script>", '"><img src=x>', "</style>&amp;", "[bold]Zoë"]


def game(result, slug="camel-up"):
    """As in `Ana 9* Ben 4`, where a star is a win and a name that ends in `bot` is a bot's."""
    pairs = re.findall(r"(\S+) (-?\d+)(\*?)", result)
    seats = tuple(Seat(name, int(score), bool(star), name.endswith("bot")) for name, score, star in pairs)
    return GameSummary(
        "a", Path("a"), slug, "referee", False, None, None, "*" in result, 9, seats, "", {}, {}
    )


def league(*played):
    return {person.name: person for person in rank_people([game(each) for each in played])}


def test_a_rating_follows_the_places_and_not_the_seats():
    for seats in permutations(["Ana 9*", "Ben 5", "Cho 5", "Dev 1"]):
        ana, ben, cho, dev = (league(" ".join(seats))[name].rating for name in NAMES[:4])
        assert ana > FIRST_RATING > dev and ana > ben == cho > dev


def tables_with_ties():
    """Every way for up to six to tie, and some for up to twenty."""
    rng = Random(1)
    for count in range(2, 21):
        every = product((0, 1), repeat=count - 1)
        for steps in (
            every if count <= 6 else ([rng.randrange(2) for _ in range(count - 1)] for _ in range(5))
        ):
            yield rng.sample([-sum(steps[:at]) for at in range(count)], count)


@pytest.mark.parametrize("draws", [0, 3])
def test_among_equals_a_better_place_gains_more_wherever_the_ties_are(draws):
    for scores in tables_with_ties():
        before = [" ".join(f"P{at} 0*" for at in range(len(scores)))] * draws
        people = league(*before, " ".join(f"P{at} {n}{'*' * (n == 0)}" for at, n in enumerate(scores)))
        rated = sorted((score, people[f"P{at}"].rating) for at, score in enumerate(scores))
        for (worse, less), (better, more) in combinations(rated, 2):
            assert less < more if worse < better else less == more, scores


def test_beating_a_stronger_player_is_worth_more():
    before = ["Ben 9* Cho 1"] * 5
    assert league(*before, "Ana 9* Ben 1")["Ana"].rating > league(*before, "Ana 9* Cho 1")["Ana"].rating


def test_a_shared_win_counts_for_each_and_leaves_them_level():
    ana, ben, cho = league("Ana 9* Ben 9* Cho 2").values()
    assert (ana.wins, ben.wins, ben.shared_wins, ben.streak, cho.wins) == (1, 1, 1, 1, 0)
    assert ana.rating == ben.rating > FIRST_RATING
    assert (ana.against(ben), ana.against(cho), cho.against(ana)) == ((0, 0, 1), (1, 0, 0), (0, 1, 0))


def test_the_winner_comes_first_whatever_the_scores():
    assert results.places(game("Ana 3* Ben 9 Cho 9 Dev 4 Eli 1*")) == [1, 3, 3, 5, 1]


def test_where_the_lowest_score_wins_it_is_also_the_best():
    games = [game("Ana 3* Ben 9 Cho 5"), game("Ana 8 Ben 2* Cho 5")]
    games = [replace(each, lowest_wins=True) for each in games]
    assert results.places(games[0]) == [1, 3, 2]
    assert [row.best_score for row in compute_stats(games).standings] == [3, 2, 5]


def test_scores_are_averaged_only_within_a_title():
    games = [game("Ana 10* Ben 1"), game("Ana 15* Ben 2"), game("Ana 600* Ben 3", "bikepacking")]

    def scores():
        rows = compute_stats(games).standings
        return [(row.title, row.mean_score, row.best_score) for row in rows if row.player == "Ana"]

    assert scores() == [("Bikepacking", 600, 600), ("Camel Up", 12.5, 15)]
    games[:] = [replace(each, game="camel-up") for each in games]
    titles = {10: "Catan", 15: "Yacht", 600: "CATAN"}
    games[:] = [replace(each, title=titles[each.seats[0].score]) for each in games]
    assert scores() == [("Catan", 305, 600), ("Yacht", 15, 15)]


def test_bots_and_unnamed_seats_are_not_people_but_can_beat_them():
    people = league("Ana 9* Robot 1 ELK 1", "FOX 9* Ana 2 Fox 5", "Cho 9* Robot 1")
    assert list(people) == ["Fox", "Ana", "Cho"]
    ana = people["Ana"]
    assert (ana.played, ana.wins, ana.streak, len(ana.ratings), people["Cho"].rating) == (2, 1, 0, 1, None)


def test_a_streak_runs_across_missed_and_unfinished_games():
    win, loss = "Ana 9* Ben 1", "Ana 1 Ben 9*"
    ana = league(win, win, win, loss, win, "Ben 9* Cho 1", "Ana 0 Ben 5", win)["Ana"]
    assert (ana.streak, ana.best_streak, ana.played) == (2, 3, 6)


def test_one_lucky_game_does_not_top_the_table():
    draws = ["Ana 9* Ben 9*"] * SETTLING_GAMES
    people = league(*draws, "Cho 9* Ana 1 Ben 1")
    assert list(people) == ["Ana", "Ben", "Cho"] and people["Cho"].rating > people["Ana"].rating
    assert [tables.rating_of(each)[-1] == "?" for each in people.values()] == [False, False, True]


def test_letter_case_makes_no_second_person_and_accents_make_a_suggestion():
    people = league("ana 9* José 1", "Ana 9* José 1 Zoe 1 Zoë 1", "Ana 9* Jose 1")
    assert people["Ana"].played == 3
    assert [(one.name, other.name) for one, other in lookalikes([*people.values()])] == [("Jose", "José")]


def test_head_to_head_keeps_to_the_regulars_in_a_large_club():
    games = [game(f"Ana 9* Guest{number} 1") for number in range(20)] + [game("Ana 9* Ben 1")] * 2
    table = next(tables.details(compute_stats(games), rank_people(games)))
    assert len(table.rows) == tables.MOST_HEAD_TO_HEAD and "12 of 22" in table.note
    assert table.rows[0][table.headings.index("Ben")] == "2-0"


@pytest.fixture
def season(library):
    """Games with no date, only a sync's, and two real dates, of which the later id has the earlier."""
    dates = [
        {},
        {"synced": date(2025, 3, 31)},
        {"played": date(2025, 3, 1), "synced": date(2025, 6, 1)},
        {"played": date(2024, 12, 31)},
    ]
    return [add(library, f"g{at}", replace(camel_game(at), **each)) for at, each in enumerate(dates)]


def test_the_json_agrees_with_the_replays_in_the_order_of_play(cli, season):
    facts = [pyramid_host.replay(season[at]).facts for at in (0, 3, 2, 1)]
    stats = json.loads(cli("stats", "--json")[1])
    assert len(stats["people"]) == 4 and len(stats["head_to_head"]) == 12
    for row in stats["people"]:
        form = "".join("W" if row["player"] in each["winners"] else " " for each in facts)
        runs = [len(run) for run in form.split(" ")]
        assert (row["wins"], row["streak"], row["best_streak"]) == (sum(runs), runs[-1], max(runs))
    for row in stats["standings"]:
        scores = [each["scores"][row["player"]] for each in facts]
        assert (row["mean_score"], row["best_score"]) == (sum(scores) / 4, max(scores))
    for row in stats["head_to_head"]:
        gaps = [each["scores"][row["player"]] - each["scores"][row["opponent"]] for each in facts]
        assert (row["ahead"], row["level"]) == (sum(gap > 0 for gap in gaps), gaps.count(0))


@pytest.mark.parametrize(
    ("words", "ids", "guessed"),
    [
        ("--since 2025", ["g2", "g1"], True),
        ("--until 2024-12-31", ["g3"], True),
        ("--since 2025-03-01 --until 2025-03-01", ["g2"], True),
        ("--since 2025-03 --until 2025-03", ["g2", "g1"], True),
        ("--since 2025-04", [], False),
    ],
)
def test_both_ends_count_and_games_with_no_date_are_owned_up_to(cli, season, words, ids, guessed):
    status, out, errors = cli("games", "--json", *words.split())
    assert (status, [each["id"] for each in json.loads(out)]) == (0, ids)
    assert "1 game with no date: left out" in errors and ("day of the sync" in errors) == guessed
    assert json.loads(cli("stats", "--json", *words.split())[1])["finished"] == len(ids)


@pytest.mark.parametrize(
    ("spellings", "first", "last"),
    [
        ("2025-03-09|2025/3/9|20250309|9 March 2025|Mar 9th, 2025|9th of march|march 9", "2025-03-09", None),
        ("2025-02|2/2025|February 2025|FEB|last month", "2025-02-01", "2025-02-28"),
        ("2024|last year", "2024-01-01", "2024-12-31"),
        ("september|Sept. 2024", "2024-09-01", "2024-09-30"),
        ("29 February", "2024-02-29", None),
        ("today| Today ", "2025-03-31", None),
        ("yesterday|1 day ago", "2025-03-30", None),
        ("2 weeks ago|14d|last 14 days", "2025-03-17", None),
        ("1 month ago", "2025-02-28", None),
        ("last week", "2025-03-24", "2025-03-30"),
        ("9999 years ago", "0001-01-01", None),
    ],
)
def test_dates_as_people_type_them(spellings, first, last):
    for typed in spellings.split("|"):
        assert list(map(str, read_period(typed, date(2025, 3, 31)))) == [first, last or first], typed


@pytest.mark.parametrize(
    "typed", ["", "soon", "03/04/2025", "3/4/25", "3/4", "2025-13", "0000", "31 feb", "25"]
)
def test_a_date_that_is_wrong_or_could_mean_two_days_is_refused(typed):
    with pytest.raises(InputError):
        read_period(typed, date(2025, 3, 31))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--since 03/04/2025", "--since: write the date as year-month-day"),
        ("--until 2025-02-30", "--until: the calendar has no"),
        ("--since 2025 --until 2024", "is after --until 2024-12-31"),
        ("-o library/g0.txt", "must end in .html"),
        ("-o library", "is a folder"),
        ("-o nowhere/league.html", "no folder"),
    ],
)
def test_bad_options_are_named_in_one_line(cli, season, words, cause):
    status, out, errors = cli("stats", *words.split())
    assert (status, out, errors.count("\n")) == (2, "", 1) and cause in errors


def test_with_nobody_to_rank_it_says_why(cli, library, tmp_path):
    assert "pyramid sync" in cli("stats")[1] and json.loads(cli("stats", "--json")[1])["people"] == []
    assert cli("stats", "-o", "a.html")[0] == 0 and "Nobody is in" in (tmp_path / "a.html").read_text()
    add(library, "a", camel_game(1, names=["FOX", "ELK", "OWL", "Ana"]))
    assert "names --game" in cli("stats")[1] and "FOX (unnamed)" in cli("stats")[1]
    assert "No such games (since 2025-01-01)" in cli("stats", "--since", "2025")[1]


@pytest.mark.parametrize("columns", [40, 60])
def test_a_narrow_terminal_gets_every_cell_on_lines_that_fit(cli, library, monkeypatch, columns):
    add(library, "a", camel_game(1, seats=8, names=["Christopher", "李雷", *NAMES]))
    piped = cli("stats")[1]
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = cli("stats")[1]
    assert max(map(cell_len, shown.splitlines())) <= columns < max(map(cell_len, piped.splitlines()))
    assert all(shown.split().count(word) >= piped.split().count(word) for word in piped.split())
    assert shown.index("Rating") < shown.index("Head to head") < shown.index("Camel Up") < shown.index("Dice")


class Parsed(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


def test_the_page_has_the_same_figures_and_names_only_as_text(cli, library, tmp_path):
    add(library, "a", camel_game(1, names=MARKUP))
    status, out, _ = cli("stats", "-o", "league.html", "--json", "--player", MARKUP[0])
    page = (tmp_path / "league.html").read_text(encoding="utf-8")
    parsed, stats = Parsed(page), json.loads(out)
    assert status == 0 and not parsed.tags & {"script", "img"} and "://" not in page
    expected = [f"{row['rating']}?" for row in stats["people"]]
    expected += [f"{row['mean_score']:.1f}" for row in stats["standings"]]
    assert {*MARKUP, *expected} <= set(parsed.texts)


@pytest.mark.long
def test_the_page_fits_a_small_phone_and_fetches_nothing(cli, library, tmp_path, chromium):
    from playwright.sync_api import sync_playwright

    add(library, "a", camel_game(1, seats=8, names=[*MARKUP, "W" * 200, *NAMES]))
    cli("stats", "-o", "league.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 320, "height": 568}, offline=True)
        asked, complaints = [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(url := (tmp_path / "league.html").as_uri())
        assert (asked, complaints) == ([url], [])
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        assert set(MARKUP) < set(page.locator(".name").all_inner_texts())


def test_a_bot_that_joins_late_is_no_person(cli, library):
    cli("simulate", "bikepacking", "--games", 1, "--late", "camp-1", "--seed", 1, "--save", library.folder)
    for name in ("Roll", "Eve"):  # the second has the record spelt afresh
        library.name_seats("last", [None, None, None, name])
        stats = json.loads(cli("stats", "--json")[1])
        assert (len(stats["standings"]), stats["people"]) == (4, [])
