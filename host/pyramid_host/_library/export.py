"""The library as CSV, as JSON and as a BG Stats play file."""

import csv
import io
import json
import unicodedata
import uuid
from collections.abc import Callable, Sequence
from datetime import date, datetime

from .._text.phrases import printable
from .._text.words import fold
from .summary import GameSummary, Seat

_GAME_COLUMNS = ("id", "game", "level", "date", "synced", "over", "moves")
_SEAT_COLUMNS = ("seat", "player", "bot", "score", "won")
_FORMULA_STARTS = ("=", "+", "-", "@")

# This must never change: BG Stats imports a play again if its uuid changes.
_NAMESPACE = uuid.UUID("6f1d0c52-7a0e-4b8e-9d43-5c2be1a4d7f0")
_BGG_IDS = {"camel-up": 260605}


def as_json(games: Sequence[GameSummary]) -> str:
    return json.dumps([game.as_json() for game in games], indent=1) + "\n"


def as_csv(games: Sequence[GameSummary]) -> str:
    """A row for each seat of each game, or one for a game with no players."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow((*_GAME_COLUMNS, *_SEAT_COLUMNS, "title"))
    for game in games:
        start = (
            _escape_formula(printable(game.id)),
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
        for cells in seats or [("",) * len(_SEAT_COLUMNS)]:
            writer.writerow((*start, *cells, _escape_formula(game.name)))
    return out.getvalue()


def _yes_no(flag: bool) -> str:
    return "yes" if flag else "no"


def _escape_formula(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from taking text for a formula."""
    return f"'{text}" if unicodedata.normalize("NFKC", text).lstrip().startswith(_FORMULA_STARTS) else text


def bgstats_plays(games: Sequence[GameSummary]) -> list[GameSummary]:
    """The games that have a result."""
    return [game for game in games if game.winners]


def as_bgstats(games: Sequence[GameSummary]) -> str:
    now = f"{datetime.now():%Y-%m-%d %H:%M:%S}"
    players: dict[str, dict[str, object]] = {}
    titles: dict[str, dict[str, object]] = {}

    def entry(table: dict[str, dict[str, object]], key: str, name: str, **rest: object) -> object:
        common = {"id": len(table) + 1, "uuid": _uuid(key), "name": name, "modificationDate": now}
        return table.setdefault(key, common | rest)["id"]

    def player_id(seat: Seat) -> object:
        if _is_anonymous(seat):
            return entry(players, "anonymous", "Anonymous player", isAnonymous=True)
        return entry(players, f"player {fold(seat.name)}", seat.name, isAnonymous=False)

    def game_id(game: GameSummary) -> object:
        kind = {
            "cooperative": False,
            "highestWins": not game.lowest_wins,
            "noPoints": False,
            "usesTeams": False,
        }
        key = f"game {game.game} {fold(game.title or '')}".strip()
        return entry(titles, key, game.name, **kind, bggId=_BGG_IDS.get(game.game, 0), bggYear=0)

    locations: dict[str, dict[str, object]] = {}
    location = entry(locations, "location", "Dice Pyramid")
    plays = [_play(game, game_id(game), location, player_id, now) for game in bgstats_plays(games)]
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


def _is_anonymous(seat: Seat) -> bool:
    """The app has one player for all such seats, and tells them apart by a name on the score."""
    return seat.bot or not seat.named


def _uuid(key: str) -> str:
    return str(uuid.uuid5(_NAMESPACE, key))


def _play(
    game: GameSummary, game_id: object, location: object, player_id: Callable[[Seat], object], now: str
) -> dict[str, object]:
    # BG Stats needs a date. If none is known, the latest possible one is used and the comment says so.
    day = game.played or game.synced or date.fromtimestamp(game.path.stat().st_mtime)
    results = [(seat.won, -seat.score if game.lowest_wins else seat.score) for seat in game.seats]
    return {
        "uuid": _uuid(f"play {game.fingerprint}"),
        "playDate": f"{day} 00:00:00",
        "entryDate": now,
        "modificationDate": now,
        "comments": "" if game.played else f"The date is not known: this was played on or before {day}.",
        "gameRefId": game_id,
        "locationRefId": location,
        "durationMin": 0,
        "rounds": 0,
        "ignored": False,
        "manualWinner": True,  # the rules have tie-breaks that the app does not know
        "usesTeams": False,
        "scoringSetting": 0,
        "playerScores": [
            {
                "playerRefId": player_id(seat),
                "score": str(seat.score),
                "winner": seat.won,
                "startPlayer": index == 0,
                "newPlayer": False,
                "rank": 1 + sum(other > results[index] for other in results),
                "seatOrder": index + 1,
                **({"anonymousName": seat.name} if _is_anonymous(seat) else {}),
            }
            for index, seat in enumerate(game.seats)
        ],
    }


FORMATS = {"csv": as_csv, "json": as_json, "bgstats": as_bgstats}
