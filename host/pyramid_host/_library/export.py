"""The library as CSV, as JSON and as a BG Stats play file."""

import csv
import io
import json
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date, datetime
from itertools import zip_longest
from urllib.parse import quote

from .._text.phrases import printable
from .._text.words import fold
from .listing import Listing
from .memory import Memory
from .results import is_person, places
from .summary import GameSummary, Seat
from .uuids import Keys, uuid_of

FORMATS = ("csv", "json", "bgstats")

_GAME_COLUMNS = ("id", "game", "level", "date", "synced", "over", "moves")
_SEAT_COLUMNS = ("seat", "player", "bot", "score", "won")
_BGSTATS_PAGE = "https://app.bgstatsapp.com/createPlay.html"
_FORMULA_STARTS = ("=", "+", "-", "@")


def export(format: str, games: Sequence[GameSummary], listing: Listing) -> str:
    """Some or all of a listing's games, in one of `FORMATS`."""
    if format == "bgstats":
        return as_bgstats(games, Keys(listing), Memory.load(listing.folder))
    return as_csv(games) if format == "csv" else as_json(games)


def as_json(games: Sequence[GameSummary]) -> str:
    return json.dumps([game.as_json() for game in games], indent=1) + "\n"


def as_csv(games: Sequence[GameSummary]) -> str:
    """A row for each seat of each game, or one for a game with no players."""
    out = io.StringIO()
    writer, quoting = csv.writer(out), csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow((*_GAME_COLUMNS, *_SEAT_COLUMNS, "title", "place"))
    for game in games:
        start = (
            _escape_formula(game.id),
            game.game,
            game.level,
            game.played,
            game.synced,
            _yes_no(game.over),
            game.moves,
        )
        seats: list[tuple[object, ...]] = [
            (number, _escape_formula(seat.name), _yes_no(seat.bot), seat.score, _yes_no(seat.won))
            for number, seat in enumerate(game.seats, 1)
        ]
        ranks = places(game) if game.has_result else []
        for cells, place in zip_longest(seats or [("",) * len(_SEAT_COLUMNS)], ranks):
            row = (*start, *cells, _escape_formula(game.name), place)
            (quoting if any(";" in str(cell) for cell in row) else writer).writerow(row)
    return out.getvalue()


def _yes_no(flag: bool) -> str:
    return "yes" if flag else "no"


def _escape_formula(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking text for a formula.

    Where commas mark decimals, a spreadsheet splits lines at semicolons, even at those in quotes.
    """
    return ";".join(
        f"'{part}" if unicodedata.normalize("NFKC", part).lstrip().startswith(_FORMULA_STARTS) else part
        for part in printable(text).split(";")
    )


def bgstats_plays(games: Sequence[GameSummary]) -> list[GameSummary]:
    """The games that have a result."""
    return [game for game in games if game.has_result]


def as_bgstats(games: Sequence[GameSummary], keys: Keys, memory: Memory) -> str:
    now = f"{datetime.now():%Y-%m-%d %H:%M:%S}"
    players: dict[str, dict[str, object]] = {}
    titles: dict[str, dict[str, object]] = {}
    by_title = defaultdict(list)
    for game in bgstats_plays(games):
        by_title[keys.game(game)].append(game)

    def entry(table: dict[str, dict[str, object]], key: str, name: str, **rest: object) -> object:
        common = {"id": len(table) + 1, "uuid": uuid_of(key), "name": name, "modificationDate": now}
        return table.setdefault(key, common | rest)["id"]

    def player_id(seat: Seat) -> object:
        if not is_person(seat):  # the app has one player for them all, and a name on each score
            return entry(players, "anonymous", "Anonymous player", isAnonymous=True)
        return entry(players, keys.player(seat.name), seat.name, isAnonymous=False)

    def game_id(game: GameSummary) -> object:
        if known := titles.get(keys.game(game)):
            return known["id"]
        alike = by_title[keys.game(game)]
        kind = {
            "cooperative": all(each.cooperative for each in alike),
            "highestWins": not game.lowest_wins,
            "noPoints": all(each.seats[0].score is None for each in alike),
            "usesTeams": any(each.teams for each in alike),
        }
        return entry(titles, keys.game(game), game.name, **kind, bggId=memory.bgg_id(game.name), bggYear=0)

    locations: dict[str, dict[str, object]] = {}
    location = entry(
        locations, f"location {fold(memory.location)}".strip(), memory.location or "Dice Pyramid"
    )
    plays = [
        {"uuid": uuid_of(keys.play(game))} | _play(game, game_id(game), location, player_id, now)
        for game in bgstats_plays(games)
    ]
    people = [player["id"] for player in players.values() if not player["isAnonymous"]]
    document = {
        "about": "This is a play file that can be read by Board Game Stats.",
        "userInfo": {"meRefId": people[0] if people else 1},
        "players": list(players.values()),
        "locations": list(locations.values()),
        "games": list(titles.values()),
        "plays": plays,
    }
    return json.dumps(document, indent=1) + "\n"


def bgstats_link(game: GameSummary, listing: Listing) -> str:
    """Hands one finished game to the app."""
    keys, memory = Keys(listing), Memory.load(listing.folder)
    play = {
        "sourceName": "Dice Pyramid",
        "sourcePlayId": uuid_of(keys.play(game)),
        "playDate": f"{game.played or game.synced or date.today()} 12:00:00",  # UTC, so that the day holds
        "game": {
            "name": game.name,
            "sourceGameId": uuid_of(keys.game(game)),
            "bggId": memory.bgg_id(game.name),
            "highestWins": not game.lowest_wins,
            "noPoints": game.seats[0].score is None,
        },
        "players": [
            {
                "name": seat.name,
                "sourcePlayerId": uuid_of(keys.player(seat.name)),
                **({} if seat.score is None else {"score": seat.score}),
                "rank": rank,
                "winner": seat.won,
                "startPlayer": seat is game.seats[0],
            }
            for seat, rank in zip(game.seats, places(game), strict=True)
        ],
    }
    return f"{_BGSTATS_PAGE}?data={quote(json.dumps(play, separators=(',', ':')), safe='')}"


def _play(
    game: GameSummary, game_id: object, location: object, player_id: Callable[[Seat], object], now: str
) -> dict[str, object]:
    # BG Stats needs a date. If none is known, the latest possible one is used and the comment says so.
    day = game.day or date.fromtimestamp(game.path.stat().st_mtime)
    ranks = places(game)
    comments = (
        f"Played together, and {'won' if game.winners else 'lost'}." * game.cooperative,
        "" if game.played else f"The date is not known: this was played on or before {day}.",
    )
    return {
        "playDate": f"{day} 00:00:00",
        "entryDate": now,
        "modificationDate": now,
        "comments": " ".join(filter(None, comments)),
        "gameRefId": game_id,
        "locationRefId": location,
        "durationMin": 0,
        "rounds": 0,
        "ignored": False,
        "manualWinner": True,  # the rules have tie-breaks that the app does not know
        "usesTeams": game.teams,
        "scoringSetting": 0,
        "playerScores": [
            {
                "playerRefId": player_id(seat),
                "score": None if seat.score is None else str(seat.score),
                "winner": seat.won,
                "startPlayer": index == 0,
                "newPlayer": False,
                "rank": ranks[index],
                "seatOrder": index + 1,
                **({"team": str(ranks[index] - 1)} if game.teams else {}),
                **({} if is_person(seat) else {"anonymousName": seat.name}),
            }
            for index, seat in enumerate(game.seats)
        ],
    }
