"""States for the pages to draw, with no device: random games at every level, between awkward names."""

from dataclasses import replace
from random import Random

from pyramid_host._games import GAMES, level_word
from pyramid_host._games.snapshot import as_json
from pyramid_host._pages.colours import seat_colour
from pyramid_host._records.reader import parse_record
from pyramid_host._records.record import Record
from pyramid_host._table.catalog import catalog

LONG_NAMES = [
    "Bartholomew Featherstonehaugh",
    "Ana",
    "<img src=x onerror=alert(1)>",
    "Wilhelmina",
    "W" * 240,
    "عبد الرحمن بن خالد",
    "__proto__",
    "Mary Jo O'Neil",
    "Zoë",
    "constructor",
]
PARTY_NAMES = [
    "Maria del Carmen Fernández de la Cruz",
    "さくらんぼ・アレクサンドラ",
    *LONG_NAMES[:4],
    *LONG_NAMES[5:],
]
PARTY_NAMES += [f"Guest {number}" for number in range(9)]
COLOURS = ["red", "green", "blue", "yellow", "purple"]
NETWORK = {
    "tv": "127.0.0.2:8000/tv",
    "reached": False,
    "others": [{"address": "127.0.0.3", "interface": "eth0"}],
}
ODDS = {
    "first": dict(zip(COLOURS, [0.62, 0.004, 0.25, 0.126, 0], strict=True)),
    "second": dict(zip(COLOURS, [0.2, 0.3, 0.25, 0.25, 0], strict=True)),
    "last": dict(zip(COLOURS, [0, 0.002, 0, 0.001, 0.997], strict=True)),
}
_MOST_MOVES = 60
# The first lines of the games that have no dealer.
OPENINGS = {
    "any-dice": [
        "set 2d6",
        "set 8d100kh3+99",
        "set red d3, blue d3, white d3, bag of dice, called Race",
        'set 8d3 faces skull "Wwwww wwwww wwwwwwww" red',
        "set green 7d3 faces brain feet shot, red 6d3 faces brain feet shot, draw 3, rolls 3",
    ]
}


def levels():
    """Every level of every game, with its fewest and its most players."""
    return [
        (kind.slug, number, seats, opening)
        for kind in GAMES.values()
        for number, level in enumerate(kind.levels)
        for seats in sorted({level.fewest_seats, level.most_seats})
        for opening in (OPENINGS.get(kind.slug, [""])[: 1 if 0 < seats < level.most_seats else None])
    ]


def a_game(slug, level, seats, opening="", names=LONG_NAMES, seed=1):
    """Played at random, to its end if it has a dealer."""
    kind, rng = GAMES[slug], Random(seed)
    options = kind.levels[level].default_options()
    record = Record(slug, level, seats, options, names[:seats])
    if opening:
        header = [f"game {slug}", f"level {level_word(kind.levels[level])}"]
        header += ["players " + " ".join(f"P{seat}" for seat in range(seats))] * bool(seats)
        record = replace(parse_record("\n".join([*header, opening]))[0], names=record.names)
    rules = record.begin().rules
    for move in record.moves:
        rules.apply(move)
    if seats and not opening:
        dealer = kind.dealer(rules, record.names, rng)
        while not dealer.finished():
            dealer.choose(dealer.random_choice())
        return replace(record, moves=dealer.moves)
    legal = [0] * rules.MOST_LEGAL
    while len(record.moves) < _MOST_MOVES and (count := rules.legal(legal)):
        move = rng.choice(legal[:count])
        assert not rules.apply(move)
        record.moves.append(move)
    return record


def states(record, seat=None):
    """What the server would send before the first move and after each."""
    kind, table = record.kind, record.begin()
    story = []
    for number, move in enumerate([None, *record.moves]):
        if move is not None:
            assert not table.rules.apply(move)
            name = record.names[number % record.seats] if record.seats else "Someone"
            story = [*story[-11:], {"number": number, "player": name, "text": f"{name} made move {number}"}]
        snapshot = as_json(kind.snapshot(table.rules, table.names, seat))
        actions = kind.actions(table.rules, table.names)
        weighed = [] if seat is None else list(actions.weighed(seat))
        choices = [each for each in weighed if not each.refusal]
        awaited = bool(choices) and (table.rules.turn() == seat or choices[0].group == "reveal")
        yield _bare(seat is None) | {
            "stage": "over" if snapshot["over"] else "playing",
            "title": kind.title,
            "moves": number,
            "table": snapshot,
            "story": story,
            "seats": [
                {"name": name, "colour": seat_colour(at), "bot": at == 1, "taken": at % 2 == 0}
                | {"here": at != 2, "awaited": awaited and at == seat}
                for at, name in enumerate(snapshot["players"])
            ],
            "odds": ODDS if number % 3 else None,
            "undo": {"text": story[-1]["text"], "asks": False} if story else None,
            "unavailable": [each.as_json() for each in weighed if each.refusal],
            "fixes": [{"id": fix.label, **fix.as_json()} for fix in actions.fixes()] if number < 10 else [],
            "seat": seat,
            "choices": [{"id": str(at), **choice.as_json()} for at, choice in enumerate(choices)],
            "version": str(number),
        }


def _bare(on_screen):
    nothing = "asking asked review review_percent own_review bgstats me seat undo hint lesson table odds"
    none = "party known_names unfinished choices unavailable others fixes dice_sets tonight league"
    return {
        **dict.fromkeys(nothing.split()),
        **{key: [] for key in (*none.split(), "seats", "story")},
        "type": "state",
        "connected": True,
        "notice": "",
        "version": "",
        "catalog": catalog(0),
        "join": {"url": "http://127.0.0.2:8000/phone?token=" + "x" * 22} if on_screen else None,
        "host": on_screen,
        "network": NETWORK if on_screen else None,
    }


def in_the_lobby(people, joined):
    party = [
        {"id": str(at), "name": name, "seat": None, "host": at == 0, "phone": at != 3, "here": at != 2}
        for at, name in enumerate(PARTY_NAMES[:people])
    ]
    return _bare(on_screen=not joined) | {
        "stage": "lobby",
        "party": party,
        "me": party[0] if joined else None,
        "known_names": PARTY_NAMES,
    }


def after_the_end(slug, level, seats, seat):
    *_, state = states(a_game(slug, level, seats, names=PARTY_NAMES), seat)
    return state | {
        "host": True,
        "review": "/review",
        "review_percent": 100,
        "own_review": ["Your choices cost £3.20, and luck gave you £4.10."],
        "bgstats": "/bgstats",
        "tonight": [{"name": name, "wins": 5 - at // 4, "played": 12} for at, name in enumerate(PARTY_NAMES)],
        "league": [
            {
                "name": name,
                "rating": 1600 - 20 * at,
                "place": at + 4,
                "change": 16 - 5 * at,
                "was": 2 * at or None,
            }
            for at, name in enumerate(PARTY_NAMES[:seats])
        ],
    }
