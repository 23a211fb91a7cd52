"""Tries every two taps from where a simulated device stands, each in a copy of the process.

No two taps may lose anything, nor may a slow press, and a key may do only what the screen offers.
"""

import json
import os
import re
import traceback
from copy import deepcopy
from functools import partial
from typing import NamedTuple

from pyramid_device.storage import journal
from pyramid_host._simulator import KEYS
from tests.players.menus import by_touch, choose, entries, listed, offers, read

from .checks import Broken, at_main_menu

_ROW = KEYS[:8]
_TAP_MS = 100
_SLOW_PRESS_MS = 750
_KEYS_WITH_A_HOLD = ("capstone", "left", "right")  # besides Back
_MOST_UNDOS = 6
_DEEPEST_MENU = 5


class Holdings(NamedTuple):
    """What a table could lose."""

    number: int
    moves: list
    actions: int  # of the moves, those that are not a bot's or part of another
    undone_rolls: list
    draft: int

    @classmethod
    def of(cls, device):
        match = device.match
        return cls(
            device.store.recent()[0].number,
            [match.move(index) for index in range(match.count)],
            sum(not match.is_joined(index) for index in range(match.count)),
            [match.pending_roll(index) for index in range(match.pending_count())],
            match.draft,
        )


def search(simulator):
    """Returns how many sequences it tried, or raises Broken. The device is left as it was."""
    device = simulator.device
    if device is None or not device.match.rules or not (device.switcher.home or _in_menu(device)):
        return 0
    simulator.run(100)  # a key pressed again within its debouncing time is no new press
    simulator.settle()
    return _Search(simulator).try_each_key()


class _Search:
    def __init__(self, simulator):
        self._simulator = simulator
        self._start = Holdings.of(simulator.device)
        self._began_in_menu = _in_menu(simulator.device)
        self._first = ()  # the key already tapped in this copy
        self._edited = False  # whether a key was used to change the numbers being entered

    def try_each_key(self):
        simulator = self._simulator
        _check_keys_of_a_list(simulator)
        tried, left = 0, [*offers(simulator), "boot"] if by_touch(simulator) else KEYS
        while left:
            used, sequences = in_a_copy(partial(self._try_until_one_acts, left))
            tried, left = tried + sequences, left[used:]
        if _offers_back(simulator):
            in_a_copy(partial(_check_slow_back, simulator), (*self._first, "a slow back"))
        for key in () if self._first or self._began_in_menu else _KEYS_WITH_A_HOLD:
            in_a_copy(partial(self._try_slowly, key), (f"a slow {key}",))
        return tried

    def _try_slowly(self, key):
        self._simulator.hold(key, _SLOW_PRESS_MS)
        _check_nothing_lost(self._simulator, self._start, edited=True)  # each of them can change a count

    def _try_until_one_acts(self, keys):
        """A key that does nothing leaves this copy fit for the next, and copies are what takes the time."""
        if by_touch(self._simulator):  # painting would double the time, and nothing here looks at a pixel
            self._simulator.device.display.canvas.send = lambda *_: 0
        for used, key in enumerate(keys, 1):
            try:
                if sequences := self._try(key):
                    return used, used - 1 + sequences
            except Broken as fault:
                raise Broken(f"{key}: {fault}") from None
        return len(keys), len(keys)

    def _try(self, key):
        """Returns how many sequences began with this key, or 0 if it did nothing."""
        simulator, device = self._simulator, self._simulator.device
        before, shown, in_menu = Holdings.of(device), simulator.text(), _in_menu(device)
        unoffered = key in KEYS and key not in offered(device)
        if self._began_in_menu and _says_yes(key, device):
            return 0
        simulator.tap(key)
        if not simulator.device.match.rules:  # the self-test, or a set-up that the rules refused
            _check_kept(simulator, self._start)
            return 1
        after = Holdings.of(simulator.device)
        if after == before and simulator.text()[:6] == shown[:6]:
            return 0
        if unoffered and (after.actions, after.draft, after.number) != (
            before.actions,
            before.draft,
            before.number,
        ):
            raise Broken("a key that was not offered changed the game")
        self._edited |= not in_menu and key not in ("ok", "back") and after.draft != before.draft
        sequences = 1
        if not self._first:
            self._first = (key,)
            sequences += self.try_each_key()
        _check_nothing_lost(simulator, self._start, self._edited)
        return sequences


def in_a_copy(attempt, steps=()):
    """What `attempt` returns in a copy of this process. Its fault is raised here, after the `steps` to it."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            os.write(writing, json.dumps([None, attempt()]).encode())
        except BaseException as error:
            report = str(error) if isinstance(error, Broken) else traceback.format_exc()
            os.write(writing, json.dumps([report, None]).encode())
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading) as pipe:
        fault, answer = json.load(pipe)
    os.waitpid(child, 0)
    if fault:
        raise Broken(": ".join((*steps, fault)))
    return answer


def offered(device):
    """The labels of the keys that the open screen offers, by the keys' names."""
    legend = deepcopy(device.legend)
    legend.clear()
    device.panel.screen.offer(legend)
    return {name: legend.labels[key].decode() for key, name in enumerate(KEYS) if legend.offered >> key & 1}


def _in_menu(device):
    return hasattr(device.panel.screen, "back")


def _says_yes(key, device):
    """Whoever has opened a menu and answers a question has not slipped."""
    legend = device.legend
    if key == "ok" and 0 <= legend.chosen < legend.listed:
        return legend.labels[legend.order[legend.chosen]] == b"Yes"
    return offered(device).get(key) == "Yes"


def _check_kept(simulator, start):
    if start.number not in simulator.device.store.recent_numbers():
        raise Broken("the game can no longer be continued")


def _check_nothing_lost(simulator, start, edited):
    now = Holdings.of(simulator.device)
    if now.number != start.number:
        carried = journal.is_dice_only(now.number) and set(start.moves[-1:]) <= set(now.moves)
        if not (carried and now.undone_rolls == start.undone_rolls):
            _check_kept(simulator, start)
        return
    if now.moves[: len(start.moves)] != start.moves:
        raise Broken("moves were taken back")
    for _ in range(_MOST_UNDOS):
        if now.actions <= start.actions:
            break
        if by_touch(simulator) and offers(simulator).get("1") == "No":  # a question has no other way out
            simulator.tap("1")
        simulator.hold("back", _SLOW_PRESS_MS)
        now = Holdings.of(simulator.device)
    else:
        raise Broken(f"undo does not lead back from {simulator.text()}")
    rolled_since = [
        move for move in now.moves[len(start.moves) :] if simulator.device.match.rules.is_roll(move)
    ]
    waiting = rolled_since + now.undone_rolls
    if len(now.moves) >= len(start.moves) and waiting[: len(start.undone_rolls)] != start.undone_rolls:
        raise Broken("rolls that were undone will not come out again")
    if now.moves == start.moves and now.draft != start.draft and not edited:
        raise Broken("the numbers being entered are gone")


def _offers_back(simulator):
    """Where Back leads to the menu there is nothing to cancel, and holding it undoes."""
    return not offered(simulator.device).get("back", "menu").startswith("menu")


def _check_slow_back(simulator):
    def after_back(length_ms):
        simulator.hold("back", length_ms)
        return simulator.device.match.rules and Holdings.of(simulator.device)

    before = Holdings.of(simulator.device)
    tapped = in_a_copy(partial(after_back, _TAP_MS))
    if (slow := after_back(_SLOW_PRESS_MS)) and slow != before and list(slow) != tapped:
        raise Broken("Back was offered to cancel, and held down it changed the game")


def _check_keys_of_a_list(simulator):
    """An entry that is a seat or a number has that key, or none."""
    device, shown = simulator.device, simulator.text()
    if by_touch(simulator) or not hasattr(device.panel.screen, "items"):
        return
    if shown[0].startswith(("Who has seat", "Who joins", "Continue")):
        return
    names = [name.decode() for name in device.match.names]
    for key, _, label in entries(shown):
        number = re.match(r"(?:Space |Camp )?(\d+)(?!d\d| players)", label)
        meant = names.index(label) + 1 if label in names else int(number[1]) if number else None
        if meant is not None and key != (str(meant) if 1 <= meant <= len(_ROW) else ""):
            raise Broken(f"'{label}' is on key {key or 'none'} under '{shown[0]}'")


def walk_the_menu(simulator):
    """Visit the game's own menus, and return how many. Pressing OK through any must change nothing."""

    def press_ok_throughout():
        before = Holdings.of(simulator.device)
        for _ in range(_DEEPEST_MENU):
            if _in_menu(simulator.device) and not at_main_menu(simulator):
                simulator.tap("ok")
        if Holdings.of(simulator.device) != before:
            raise Broken("pressing only OK changed the game")

    def visit_each(labels, depth):
        return sum(in_a_copy(partial(visit, label, depth), (label,)) for label in labels)

    def visit(label, depth):
        choose(simulator, label)
        if not _in_menu(simulator.device):
            return 0
        _check_keys_of_a_list(simulator)
        shown = simulator.text()
        labels = [label for _, _, label in listed(simulator) if label != "No"]
        if "die shows" in shown[0] or not hasattr(simulator.device.panel.screen, "items"):
            labels = []  # what follows depends on an answer, which OK then rightly keeps
        if depth == _DEEPEST_MENU:  # an entry that is switched on and off leads back to its own list
            labels = []
        visited = visit_each(labels[:1] if depth else labels, depth + 1)
        press_ok_throughout()
        return visited + 1

    def open_menu():
        simulator.device.switcher.open_menu()
        read(simulator)  # a screen that gives way takes a pass to do so
        labels = [label.decode() for label, _ in simulator.device.panel.screen.items]
        return visit_each(labels[: labels.index("New game")], 0)

    return in_a_copy(open_menu)
