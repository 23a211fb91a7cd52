"""Seeded random messages, sound and unsound, with restarts and power cuts between them.

No page is sent another seat's secret, a refusal changes nothing, and the library ends equal to the device.
"""

import json
import re
from collections import Counter, defaultdict
from random import Random

import pytest

from pyramid_host._follow import archiver
from pyramid_host._games import GAMES
from pyramid_host._library.journals import decode
from pyramid_host._records.reader import parse_record, read_record
from tests.support.saves import journal_bytes
from tests.support.table import eventually

RACE = "game camel-up\nplayers Ana Ben Cho\nrule odds off\nstart 9:RG 10:B 11:YP 15:K 16:W\n"
NAMES = ("Ana", "Ben", "Cho", "ANA", "Dée", "李雷", "Red", "FOX", 'a "b" #c', "")
COLOURS = {"red", "green", "blue", "yellow", "purple"}
JUNK = (None, -1, 10**30, 1.5, True, "", "\ud800", [], [[]], {}, {"a": None})
WEIGHTS = {
    **{"move": 30, "undo": 6, "answer": 8, "fix": 3, "join": 4, "rename": 3, "bot": 4, "hand": 4, "ask": 5},
    **dict.fromkeys(("sit", "free", "leave", "remove", "host", "add", "order", "enter", "dice"), 1),
    **dict.fromkeys(("begin", "again", "continue", "log", "lobby", "close-menu", "hint"), 1),
}
FROM_PHONES = ("move", "undo", "join", "ask", "sit", "leave", "enter", "hint")


def face_down(state):
    """The cards whose colours this state gives away."""
    table = state["table"] if state["game"] == "camel-up" else {}
    cards = [card for card in table.get("finish_cards") or () if card["colour"] and card["paid"] is None]
    return {(state["id"], table["players"].index(card["owner"]), card["colour"]) for card in cards}


class Night:
    def __init__(self, table, rng):
        self.table, self.rng = table, rng
        self.screen = table.screen()
        self.phones = [*table.party("Ana", "Ben", "Cho"), table.phone()]
        self.pages = [self.screen, *self.phones]
        self.may_know = defaultdict(set)  # by page: the cards that it laid, or that the host handed it
        self.done = Counter()

    def settle(self):
        """A page's answer follows its latest state."""
        self.table.await_state(connected=True)
        for page in self.pages:
            page.send(type="none")

    def step(self):
        rng = self.rng
        (kind,) = rng.choices(list(WEIGHTS), WEIGHTS.values())
        able = [page for page in self.pages if page.state["host"]] if kind not in FROM_PHONES else self.phones
        if kind == "move":
            able = [page for page in self.pages if page.state["choices"] or page.state["others"]] or able
        page = rng.choice(able if rng.random() < 0.9 else self.pages)
        message, choice = self.message(kind, page.state)
        if rng.random() < 0.1:
            message[rng.choice(list(message))] = rng.choice(JUNK)
        before, heir = self.screen.state, self.heir(message)
        answer = page.send(**message)
        self.settle()
        if answer["type"] == "refused":
            assert answer["reason"][-1] in ".?", answer
            with_bots = any(seat["bot"] for seat in before["seats"])
            for key in ("id", "party") + ("version", "seats") * (not with_bots):
                assert self.screen.state[key] == before[key], (message, answer)
            return
        self.done[kind] += 1
        if kind == "move" and choice.get("group") == "card":
            self.may_know[page].add((before["id"], int(message["id"].partition("-")[0]), choice["colour"]))
        if heir:
            self.may_know[heir] |= face_down(heir.state)

    def heir(self, message):
        """The phone that the host means to give a seat to."""
        state, kind = self.screen.state, message["type"]
        for phone in self.phones:
            me, asked = phone.state["me"], phone.state["asked"]
            own = next((each for each in state["party"] if me and each["id"] == me["id"]), {})
            if (
                (kind == "hand" and me and me["id"] == message["person"])
                or (kind == "bot" and own and own["seat"] == message["seat"] and message["bot"] is False)
                or (kind == "answer" and asked and asked["code"] == (state["asking"] or {}).get("code"))
            ):
                return phone
        return None

    def message(self, kind, state):
        rng = self.rng

        def pick(items, key=None):
            return None if not items else rng.choice(items)[key] if key else rng.choice(items)

        choices = state["choices"] + [each for other in state["others"] for each in other["choices"]]
        group = pick(sorted({each["group"] for each in choices}) + ["card", "roll"])
        choice = pick([each for each in choices if each["group"] == group] or choices) or {}
        fix = pick(state["fixes"]) or {"fields": []}
        seat, person = rng.randrange(len(state["seats"]) + 1), pick(state["party"], "id")
        parts = {
            "move": {"id": choice.get("id"), "number": choice.get("number", {}).get("lowest")},
            "fix": {
                "id": fix.get("id"),
                "values": [rng.randint(f["lowest"], f["highest"]) for f in fix["fields"]],
            },
            "answer": {"allow": rng.random() < 0.8},
            "ask": pick([{"seat": seat}, {"person": person}]),
            "rename": pick([{"seat": seat}, {"person": person}]) | {"name": pick(NAMES)},
            "bot": {"seat": seat, "bot": not any(each["bot"] for each in state["seats"])},
            "order": {"people": [each["id"] for each in rng.sample(state["party"], len(state["party"]))]},
            "begin": {"game": pick([*GAMES, *["camel-up"] * 6])},
            "continue": {"id": pick(state["unfinished"], "id")},
            "log": {"title": "Go", "players": [{"name": pick(NAMES), "score": at} for at in range(2)]},
            "dice": {"set": "2d6"},
            "lobby": {"open": True},
        }.get(kind, {"seat": seat, "person": person, "name": pick(NAMES)})
        return {"type": kind, "version": state["version"], **parts}, choice

    def upset(self):
        if self.rng.random() < 0.5:
            self.table.restart()
            for page in self.pages:
                page.open()
        else:
            self.table.power_off()
            self.table.await_state(connected=False)
            self.table.power_on()
        self.settle()

    def check_secrets(self):
        for page in self.pages:
            for state in (each for each in page.heard if each.get("game") == "camel-up"):
                known = self.may_know[page]
                assert face_down(state) <= known
                assert state["table"]["viewer"] is None or state["seat"] is not None
                if state["table"]["hand"] and state["table"]["phase"] == "racing":
                    laid = COLOURS - set(state["table"]["hand"])
                    assert {(state["id"], state["seat"], colour) for colour in laid} <= known
                told = json.dumps([state[key] for key in ("story", "undo", "asking", "others", "fixes")])
                assert not re.search(rf"(?<!turned up )({'|'.join(COLOURS)}) on the \w+ pile", told)

    def library_differs(self):
        def journals(sim):
            return [journal_bytes(sim, each.number) for each in sim.device.store.listed]

        for journal in map(decode, self.table.on_device(journals)):
            path, wanted = self.table.library.folder / f"{journal.id}.txt", journal.record
            kept = read_record(path)[0] if path.exists() else None
            if journal.entries and not (
                kept and (kept.moves, kept.names, kept.bots) == (wanted.moves, wanted.names, wanted.bots)
            ):
                return kept, wanted
        return None


@pytest.mark.parametrize(
    ("seed", "steps"), [(1, 40), *(pytest.param(seed, 300, marks=pytest.mark.long) for seed in range(2, 6))]
)
def test_no_secret_strays_and_the_library_ends_equal_to_the_device(open_table, monkeypatch, seed, steps):
    monkeypatch.setattr(archiver, "QUIET_S", 0)
    monkeypatch.setattr("pyramid_host._web.access.MESSAGE_BURST", 10**6)
    night = Night(open_table(parse_record(RACE)[0], seed=seed), Random(seed))
    night.settle()
    for step in range(steps):
        night.step()
        if step % 40 == 30:
            night.upset()
    night.check_secrets()
    eventually(lambda: not night.library_differs(), "a library equal to the device")
    assert any(night.may_know.values()) and night.done["move"] > steps / 20
    assert not list(night.table.library.folder.glob("*.from-device"))
