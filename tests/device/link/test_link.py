"""The link when the board reboots on opening, bytes are lost or the input overflows; and under fuzzing."""

import base64
import errno
import io
import sys
from random import Random
from types import SimpleNamespace

import pytest
import serial

from pyramid_device.link.protocol import VERSION
from pyramid_host import DeviceError, Greeting
from pyramid_host._link import find_port, frames, port_error, ports
from pyramid_host._link.connection import Connection
from pyramid_host._link.remote import Memory, Remote
from pyramid_host._records.writer import format_record
from pyramid_host._simulator import Simulator, Wiring
from tests.support.saves import Cable, camel_game, connection_to, fill, moves_of, plug, roll, stock

BANNER = b"ets Jul 29 2019 12:21:46\r\n\r\nrst:0x1 (POWERON_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)\r\n"


def noisy(rng, chance):
    def damage(data):
        out = bytearray()
        for byte in data:
            fault = rng.random() / chance
            if fault > 1:
                out.append(byte)
            elif fault > 0.1:  # the byte is lost, or replaced by any but Ctrl-A to Ctrl-C
                out += bytes([rng.randrange(4, 256)])[: rng.randrange(2)]
            else:
                out += BANNER
        return bytes(out)

    return damage


def reply_line(tag, status, payload):
    body = b"#=%s %s %s " % (tag, status, base64.b64encode(payload))
    return body + frames.crc_word(body).encode() + b"\n"


class ScriptedPort:
    """A port that answers each request with whatever `answer` makes of its tag."""

    in_waiting = 4096

    def __init__(self, answer):
        self._answer, self._unread, self._now = answer, b"", 0.0

    def write(self, data):
        self._unread += self._answer(data[2:].split(b" ")[0])

    def read(self, size):
        self._now += 0.05
        data, self._unread = self._unread[:size], self._unread[size:]
        return data

    def remote(self):
        return Remote(Connection(self, "port", clock=lambda: self._now))


def test_the_command_names_the_firmware_s_version(cli):
    assert cli("--version")[1].split() == ["pyramid", VERSION]


def test_a_board_that_reboots_on_open_syncs_in_mid_game(library):
    """Opening a port moves DTR and RTS, which resets many boards."""
    with Simulator(reboot_on_open=True, boot_ms=2000) as sim:
        roll(sim, 3)
        moves = moves_of(sim.device.match)
        assert [len(plug(sim).sync(library).new) for _ in range(2)] == [1, 0]
        assert moves_of(sim.device.match) == moves and [game.moves for game in library.games()] == [3]


@pytest.mark.parametrize(
    ("platform", "opening"),
    [("linux", ["open"]), ("win32", ["dtr False", "rts False", "open", "dtr True", "rts True", "dtr True"])],
)
def test_the_lines_never_pass_through_the_reset_state(monkeypatch, platform, opening):
    changes = []

    class Port:
        def __setattr__(self, line, level):
            changes.append(f"{line} {level}")

        def __getattr__(self, method):
            return lambda: changes.append(method)

    monkeypatch.setattr(serial, "serial_for_url", lambda *arguments, **options: Port())
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        with ports.open_port("COM3"):
            pass
    assert changes == [*opening, "rts False", "dtr False", "close"]


@pytest.mark.parametrize("seed", range(4))
def test_sync_and_push_get_through_lost_and_damaged_bytes(sim, library, tmp_path, seed):
    games = [camel_game(each) for each in range(3)]
    stock(sim, games)
    (path := tmp_path / "game.txt").write_text(format_record(camel_game(9, moves=40)))
    rng = Random(seed)
    pyramid = plug(sim, Cable(sim, noisy(rng, 0.004), noisy(rng, 0.004)))
    pyramid.push(path)
    report = pyramid.sync(library)
    assert pyramid._remote.connection.retries > 5 and not report.warnings + report.failures
    assert {game.moves for game in library.games()} == {*(len(game.moves) for game in games), 40}


def test_a_line_too_noisy_to_use_is_an_error(sim, library):
    with pytest.raises(DeviceError, match="another cable|no answer"):
        plug(sim, Cable(sim, to_host=noisy(Random(1), 0.3))).sync(library)
    assert library.games() == []


def test_requests_that_overflow_the_ring_are_repeated(tmp_path):
    (path := tmp_path / "game.txt").write_text(format_record(camel_game(9, moves=40)))
    with Simulator(erase_ms=1200) as sim:  # so slow that the host repeats itself meanwhile
        plug(sim).push(path)
        assert sim.uart.dropped and sim.device.match.count == 40


class SlowPort(ScriptedPort):
    """A port that carries out every copy of every request, one after another."""

    def __init__(self, seconds_each):
        super().__init__(None)
        self._seconds_each, self._due, self.copies = seconds_each, [], 0

    def write(self, data):
        self.copies += 1
        begins = self._due[-1][0] if self._due else self._now
        self._due.append((begins + self._seconds_each, reply_line(data[2:].split()[0], b"ok", bytes(12))))

    def read(self, size):
        if self._due and self._due[0][0] <= self._now:
            self._unread += self._due.pop(0)[1]
        return super().read(size)


def test_a_slow_device_is_waited_for_while_it_works_through_repeats():
    remote = SlowPort(20).remote()
    assert [remote.health(), remote.health()] == [(0, 0, 0)] * 2


def test_the_host_learns_not_to_repeat_itself_to_a_slow_device():
    port = SlowPort(2)
    remote = port.remote()
    for _ in range(30):
        remote.health()
    assert port.copies < 50


def test_replies_that_were_never_asked_for_do_not_keep_the_host_waiting():
    with pytest.raises(DeviceError, match="no answer"):
        ScriptedPort(lambda tag: reply_line(b"fffff", b"ok", b"")).remote().health()


def test_every_request_may_be_carried_out_twice(sim, library, tmp_path):
    (path := tmp_path / "game.txt").write_text(format_record(camel_game(9, moves=40)))

    def twice(request):
        sim.serial_write(request)
        sim.run(250)
        sim.serial_read()
        return request

    pyramid = plug(sim, Cable(sim, to_device=twice))
    game_id = pyramid.push(path)
    pyramid.set_roster(["Ana"])
    pyramid.clear_crash()
    assert pyramid.sync(library).new == [game_id] and pyramid.roster() == {"Ana": "ANA"}


def test_a_board_left_at_its_prompt_is_restarted(sim):
    roll(sim)
    sim.ctrl_c()
    assert sim.at_repl
    assert plug(sim).greeting.firmware == VERSION and sim.device.match.count == 1


def test_garbage_and_fuzzed_requests_never_disturb_the_game(sim):
    rng = Random(3)
    roll(sim, 2)
    before = sim.text(), sim.files()
    sim.serial_read()  # the boot's banner
    verbs = ["hello", "state", "health", "list", "read", "keep", "", "rm", "put"]
    words = [
        "0",
        "3",
        "-1",
        "9" * 30,
        "../main.py",
        "/saves/state",
        "state",
        "game",
        "roster",
        "=",
        "AAA",
        "",
    ]
    for _ in range(400):
        request = " ".join([rng.choice(verbs), *rng.choices(words, k=rng.randrange(5))])
        sim.serial_write(frames.request_line(b"1", request))
        sim.serial_write(rng.choice([b"", b"#?"]) + rng.randbytes(rng.randrange(300)).replace(b"\x03", b""))
        sim.run(45)
    sim.run(1000)
    files = sim.files()
    files.pop("/saves/upload", None)
    assert (sim.text(), files) == before
    replies = {line: frames.parse_reply(line) for line in sim.serial_read().splitlines()}
    assert [line for line, reply in replies.items() if not reply] == []
    assert {reply.status for reply in replies.values()} >= {"ok", "bad"}


@pytest.mark.parametrize("path", ["../state", "saves/state", "/main.py", "state", "-1", "0x3"])
def test_a_request_cannot_name_a_path(sim, path):
    connection = connection_to(sim)
    assert connection.request(f"read {path} 0 99").status == "bad"
    assert connection.request("put 0 YWJj").status == "ok"
    assert connection.request(f"keep {path} {frames.crc_word(b'abc')}").status == "bad"


def test_fuzzed_replies_end_in_a_value_or_a_device_error():
    rng = Random(4)

    def answer(tag):
        payload = rng.randbytes(rng.choice([0, 3, 4, 8, 12, 40]))
        line = reply_line(tag, rng.choice([b"ok"] * 5 + [b"full", b"missing", b"what"]), payload)
        return rng.choice([line, line, line[: rng.randrange(len(line))], rng.randbytes(50)])

    outcomes = set()
    calls = [Remote.hello, Remote.state, Remote.health, lambda remote: remote.read(2)]
    calls.append(lambda remote: remote.journal_numbers(range(2**32)))
    for call in calls * 200:
        try:
            outcomes.add(type(call(ScriptedPort(answer).remote())))
        except DeviceError:
            outcomes.add(DeviceError)
    assert {DeviceError, Memory, list} <= outcomes


@pytest.mark.parametrize(
    ("heard", "advice"),
    [
        (b"", "replug it"),
        (b"$GPGGA" * 9000, "replug it"),
        (b"The filesystem appears to be corrupted. If you had important data there\n", "erase"),
        (b"waiting for download\r\n", "bootloader"),
    ],
    ids=["silence", "endless noise", "corrupted", "bootloader"],
)
def test_a_port_that_never_answers_is_diagnosed(heard, advice):
    with pytest.raises(DeviceError, match=advice):
        ScriptedPort(lambda tag: heard).remote().hello()


def test_a_board_in_its_bootloader_is_told_from_a_dead_one():
    with Simulator(wiring=Wiring(boot_held=True)) as sim:
        assert b"waiting for download" in sim.serial_read()  # said once, before the port is opened
        with pytest.raises(DeviceError, match="in its bootloader"):
            plug(sim)
        sim.board.boot_held = False
        sim.cut_power()
        assert plug(sim).greeting.firmware == VERSION


@pytest.mark.parametrize(("protocol", "side"), [(1, "make flash"), (99, "update this program")])
def test_a_version_mismatch_says_which_side_to_update(sim, library, protocol, side):
    pyramid = plug(sim)
    hello = b"%d 7.0.0 1.29.0 aabbccddeeff cyd more" % protocol
    pyramid.greeting = ScriptedPort(lambda tag: reply_line(tag, b"ok", hello)).remote().hello()
    assert pyramid.greeting == Greeting(protocol, "7.0.0", "1.29.0", "aabbccddeeff", "cyd")
    with pytest.raises(DeviceError, match=side):
        pyramid.sync(library)


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (serial.SerialException(errno.EACCES, "denied"), "dialout"),
        (serial.SerialException(errno.EBUSY, "busy"), "is busy"),
        (serial.SerialException("could not open port 'COM3': PermissionError(13, ...)"), "is busy"),
        (serial.SerialException(errno.ENOENT, "missing"), "plug the board in"),
    ],
)
def test_port_errors_say_what_to_do(error, advice):
    assert advice in str(port_error("P", error))


def test_finding_the_port(monkeypatch):
    class PortInfo(SimpleNamespace):
        def __lt__(self, other):
            return self.device < other.device

    plugged = [PortInfo(device="modem", vid=0x1234, pid=1), PortInfo(device="built-in", vid=None, pid=None)]
    monkeypatch.setattr(ports.list_ports, "comports", lambda: plugged)
    monkeypatch.setattr(sys, "stdin", io.StringIO("7\n2\n"))
    with pytest.raises(DeviceError, match="no board found"):
        find_port(None)
    plugged.append(PortInfo(device="B", vid=0x10C4, pid=0xEA60))
    assert (find_port(None), find_port("mine")) == ("B", "mine")
    plugged.append(PortInfo(device="A", vid=0x1A86, pid=0x7523))
    with pytest.raises(DeviceError, match=r"\(A, B\).*--port"):
        find_port(None)
    sys.stdin.isatty = lambda: True
    assert find_port(None) == "B"


def test_a_saved_crash_is_read_and_cleared(sim):
    sim.strict = False
    sim.device.match.rules.roll = None
    roll(sim)
    pyramid = plug(sim)
    assert "TypeError" in pyramid.health().crash
    pyramid.clear_crash()
    assert pyramid.health().crash is None


def test_a_push_keeps_the_game_under_way_and_says_when_flash_is_full(sim, tmp_path):
    (path := tmp_path / "game.txt").write_text(format_record(camel_game(9, moves=40)))
    (number,) = stock(sim, [camel_game(1, moves=7)])
    plug(sim).push(path)
    assert sim.device.store.recent()[1].number == number
    fill(sim, 20)
    with pytest.raises(DeviceError, match="pyramid sync"):
        plug(sim).push(path)
    assert sim.device.match.count == 40 and len(sim.device.store.recent()) == 2
