"""One device and one seed: part of a sensible game, to get somewhere interesting, then random events."""

import random
from collections import Counter, deque
from contextlib import suppress
from itertools import count
from pathlib import Path

from pyramid_host import DeviceError, Library, Pyramid, _games
from pyramid_host._link.frames import request_line
from pyramid_host._play.lineup import Lineup
from pyramid_host._records.writer import format_record
from pyramid_host._simulator import KEYS, WRAP_US, Simulator
from pyramid_host._simulator.fake_board.parts.uart import CTRL_C
from pyramid_rules.catalog import GAMES
from tests.players.menus import new_game
from tests.support.players import game_players
from tests.support.saves import connection_to, fill

from . import checks, slips

_ROW = KEYS[:8]
_REMEMBERED_EVENTS = 12
_LONG_NAMES = tuple(
    "Abigaile Benedict Caroline Dominika Emmanuel Federico Giovanna Hannelie Isabella Jonathan".split()
)
_REQUEST_WORDS = "hello state health list read put keep clear game roster synced crash 0 1 3 -1 99999999 AAAA"
# Each kind of event is a method of Evening. These are their shares.
_SHARES = {
    "tap": 760,
    "hold": 50,
    "chord": 50,
    "pause": 70,
    "undo": 25,
    "noise": 10,
    "find_way_out": 6,
    "cut_power": 6,
    "cut_power_in_a_write": 6,
    "start_a_game": 10,
    "push": 10,
    "sync": 4,
    "leave_alone": 3,
    "loosen_display": 2,
    "interrupt": 1,
    "self_test": 1,
    "try_every_two_taps": 1,
}


class _Enough(Exception):
    pass


class _Limited:
    """A panel that stops a sensible player after so many taps."""

    def __init__(self, simulator, taps):
        self._simulator = simulator
        self._taps_left = count(taps, -1)

    def tap(self, key):
        if not next(self._taps_left):
            raise _Enough
        self._simulator.tap(key)

    def __getattr__(self, name):
        return getattr(self._simulator, name)


class Evening:
    def __init__(self, seed, folder, sources=None):
        self.seed = seed
        self._folder = Path(folder)
        self._library = Library(self._folder / "library")
        self.tally = Counter()
        self.latest = deque(maxlen=_REMEMBERED_EVENTS)
        self._chance = chance = random.Random(seed)
        self._crowded = chance.random() < 0.1
        self._menu_patience = chance.choice((0.3, 0.8, 1))  # without a limit, few games would get far
        self._journals = {}
        self.simulator = Simulator(
            seed=seed,
            bounce_ms=chance.choice((0, 2, 2, 20)),
            erase_ms=chance.choice((70, 70, 70, 500)),
            uptime_us=WRAP_US - chance.randrange(1_000_000, 30_000_000),
            reboot_on_open=chance.random() < 0.3,
            sources=sources,
        )

    def play(self, events):
        self._play_sensibly()
        if self._crowded:
            fill(self.simulator, free_blocks=self._chance.randint(20, 40))
            self.tally["evenings on a nearly full flash"] += 1
        for kind in self._chance.choices(list(_SHARES), _SHARES.values(), k=events):
            self.latest.append(kind.replace("_", " "))
            self._count_where_we_are()
            getattr(self, kind)()
            self.simulator.clear_logs()
        self.find_way_out()
        self.leave_alone()
        self.sync()
        self._check_journals()
        for name, data in self._journals.items():
            self.tally["journals replayed"] += 1
            self.tally["games finished"] += bool(data) and checks.replay(name, data).over()

    def _play_sensibly(self):
        players = list(game_players().values())
        player = players[self.seed % len(players)]
        panel = _Limited(self.simulator, self._chance.choice((12, 40, 120, 360)))
        self.latest.append(f"play as {player.__name__}")
        self.simulator.flash.erase_us, erase_us = 0, self.simulator.flash.erase_us  # the players do not wait
        with suppress(_Enough):
            player.play(panel, self._chance.randint(*player.SEATS))
        self.simulator.flash.erase_us = erase_us

    def _count_where_we_are(self):
        device = self.simulator.device
        self.tally["events"] += 1
        if device and device.switcher.home:
            game = GAMES[device.match.game]
            self.tally[
                "level", game.title.decode(), game.levels[device.match.rules.level()].label.decode()
            ] += 1

    def _check_journals(self):
        found = checks.journals(self.simulator)
        checks.check_only_grown(self._journals, found, may_delete=self._crowded)
        for name, data in found.items():
            if data and data != self._journals.get(name):  # a cut can leave a new file empty
                checks.replay(name, data)
        self._journals = found

    def _key(self):
        device, chance = self.simulator.device, self._chance
        if device and hasattr(device.panel.screen, "items") and chance.random() > self._menu_patience:
            key = "back"
        else:
            key = chance.choice((*KEYS, "capstone", "capstone", "ok", "shake"))
        self.latest[-1] += f" {key}"
        return key

    def _press(self, key, down_ms):
        self.simulator.down(key)
        self.simulator.wait(down_ms)
        self.simulator.up(key)
        self.simulator.wait(self._chance.uniform(1, 150))

    def _reboot(self, how):
        """At a quiet moment, so that the same game must come back at the same move."""
        simulator = self.simulator
        simulator.run(100)
        simulator.settle()
        before = checks.game_in_hand(simulator) if simulator.board.chip.sleeping else None
        how()
        simulator.power_on()
        checks.check_resumed(before, checks.game_in_hand(simulator))
        self._check_journals()
        self.tally["reboots"] += 1

    def _plug_in(self):
        connection = connection_to(self.simulator)
        # Tags are random, and their length would shift the timing of all that follows.
        connection._tag = self._chance.randrange(0x1000, 0x8000)
        return Pyramid(connection)

    # The events

    def tap(self):
        self._press(self._key(), self._chance.uniform(5, 120))

    def hold(self):
        self._press(self._key(), self._chance.uniform(400, 3500))

    def undo(self):
        self._press("back", self._chance.choice((700, 700, 2800)))

    def chord(self):
        """Several keys at almost one instant, as in a slap race."""
        chance = self._chance
        keys = chance.sample(chance.choice((_ROW, KEYS)), chance.randint(2, 8))
        self.latest[-1] += f" {' '.join(keys)}"
        spread_us = chance.choice((1, 2000, 100_000))
        for key in keys:
            at_us = chance.randint(1, spread_us)
            self.simulator.down(key, at_us)
            self.simulator.up(key, at_us + chance.randint(5000, 100_000))
        self.simulator.wait(220)

    def pause(self):
        self.simulator.wait(self._chance.uniform(200, 1500))

    def leave_alone(self):
        checks.check_at_rest(self.simulator)

    def try_every_two_taps(self):
        self.simulator.finish_loading()
        self.tally["pairs of taps tried"] += slips.search(self.simulator)

    def find_way_out(self):
        checks.check_way_out(self.simulator)

    def start_a_game(self):
        """Random presses would mostly pick the dice, which are the fewest presses away."""
        chance = self._chance
        game = chance.choice(GAMES[:1] + GAMES)
        level = chance.choice([each for each in game.levels if not each.dice_only])
        title, label = game.title.decode(), level.label.decode()
        seats = chance.randint(level.fewest_seats, level.most_seats)
        bots = sorted(chance.sample(range(seats), chance.randrange(seats))) if level.has_bots else ()
        self.latest[-1] += f" {title} {label} {seats} {bots}"
        self.find_way_out()
        self.simulator.tap("ok")
        if checks.at_main_menu(self.simulator):  # in the middle of an entry, OK confirms it instead
            self.simulator.tap("back")
            new_game(self.simulator, title, label, seats, bots)

    def push(self):
        """A game that is well under way, or over, between players with the longest names."""
        chance = self._chance
        game, kind = chance.choice(list(_games.DEALT_GAMES.items()))
        fullest = kind.levels[-1]
        names = _LONG_NAMES[: chance.randint(fullest.fewest_seats, fullest.most_seats)]
        lineup = Lineup(game, names, ("",) * len(names))
        dealer = lineup.deal(chance.randrange(1000))
        for _ in range(chance.randrange(chance.choice((30, 150, 600)))):
            if not dealer.finished():
                dealer.choose(dealer.random_choice())
        self.latest[-1] += f" {game} after {len(dealer.moves)} moves"
        path = self._folder / "pushed.txt"
        path.write_text(format_record(lineup.record(dealer.moves)))
        pyramid = self._plug_in()
        pyramid.set_roster(_LONG_NAMES)
        try:
            pyramid.push(path)
        except DeviceError as error:
            if not (self._crowded and "full of games" in str(error)):
                raise
        self.tally["pushes"] += 1

    def cut_power(self):
        self._reboot(self.simulator.power_off)

    def cut_power_in_a_write(self):
        simulator, chance = self.simulator, self._chance
        self._check_journals()
        simulator.flash.cut_power_at(chance.randint(1, 6), torn=chance.random() < 0.7)
        for _ in range(10):
            self._press(self._key(), 60)
            if not simulator.powered:
                self.tally["power cuts inside a write"] += 1
                break
        simulator.flash.cancel_cut()
        simulator.cut_power()
        self._check_journals()

    def interrupt(self):
        def stop_and_restart():
            self.simulator.ctrl_c()
            self.simulator.run(100)
            if not self.simulator.at_repl or self.simulator.piezo.duty:
                raise checks.Broken("Ctrl-C did not reach the prompt with the piezo silent")
            self.simulator.board.reset()

        self._reboot(stop_and_restart)

    def self_test(self):
        self.simulator.down("capstone")
        self.simulator.cut_power()
        self.simulator.up("capstone")

    def loosen_display(self):
        oled = self.simulator.oled
        self._chance.choice((oled.unplug, oled.jam_bus))()
        for _ in range(3):
            self.tap()
        self.simulator.run(4000)
        oled.mend()
        self.simulator.run(4000)
        self.find_way_out()  # if no write failed, the firmware sets the display up at its next change
        self.leave_alone()

    def noise(self):
        """Random bytes, or a request with a good checksum and random words."""
        chance = self._chance
        if chance.random() < 0.5:
            data = chance.randbytes(chance.randint(1, 600)).replace(bytes([CTRL_C]), b"")
        else:
            data = request_line(
                b"1", " ".join(chance.choices(_REQUEST_WORDS.split(), k=chance.randint(1, 4)))
            )
        self.simulator.serial_write(data)
        self.tap()
        self.simulator.serial_read()

    def sync(self):
        """The host's own code, into a library that must then read back every game."""
        report = self._plug_in().sync(self._library)
        self._library.games()
        if complaints := report.failures + report.warnings + self._library.problems:
            raise checks.Broken(f"the sync complained: {complaints[0]}")
        self.tally["syncs"] += 1
