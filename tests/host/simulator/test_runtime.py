"""The simulator's imports, time, interrupts and serial port are as strict as the board's."""

import sys

import pytest

from pyramid_device.boards.devkit.pins import KEY_PINS
from pyramid_host._simulator import KEYS, WRAP_US, FirmwareFault, Simulator

EDGE_LOG = f"""
import time
from machine import Pin
edges = []
for gpio in {KEY_PINS}:
    pin = Pin(gpio, Pin.IN, Pin.PULL_UP)
    pin.irq(lambda pin, gpio=gpio: edges.append((gpio, time.ticks_us())), Pin.IRQ_FALLING)
"""


@pytest.mark.parametrize(
    "line",
    [
        "import typing",
        "import network",
        "import pyramid_host",
        "from os import path",
        "FileNotFoundError",
        "import time; time.sleep_ms(0.5)",
        "import time; time.ticks_add(0, 1 << 29)",
        "from machine import Pin; Pin(6)",
        "from machine import Pin; Pin(34, Pin.OUT)",
        "from machine import Pin; Pin(4).irq(print, hard=True)",
        "from machine import Pin, PWM; PWM(Pin(2)).freq(0)",
        "from machine import mem32; mem32[0]",
        "open('new', 'wb').truncate()",
        "open('new', 'wb').read(1)",
    ],
)
def test_what_the_board_lacks_or_refuses_is_a_fault(boot, line):
    with pytest.raises(FirmwareFault, match="Error"):
        boot(line)


def test_each_boot_has_its_own_modules_and_the_host_keeps_its_own():
    import pyramid_rules.dice

    with Simulator() as simulator:
        first = simulator.modules["pyramid_rules.dice"]
        simulator.cut_power()
        assert len({first, simulator.modules["pyramid_rules.dice"], pyramid_rules.dice}) == 3
    assert "machine" not in sys.modules


def test_a_dropped_module_runs_again_and_annotations_never_do(boot):
    files = {
        "game/__init__.py": "runs = []",
        "game/rules.py": "from . import runs\ndef f(x: Undefined): pass\nruns.append(1)",
    }
    code = """
        import sys
        from game import rules
        __import__("game.rules")
        del sys.modules["game.rules"]
        __import__("game.rules")
    """
    assert boot(code, files).modules["game"].runs == [1, 1]


def test_both_kinds_of_ticks_wrap(boot):
    simulator = boot(uptime_us=WRAP_US - 1_000_000)
    time = simulator.load("time")
    before_ms, before_us = time.ticks_ms(), time.ticks_us()
    simulator.wait(2000)
    assert time.ticks_ms() < before_ms and time.ticks_us() < before_us
    assert time.ticks_diff(time.ticks_ms(), before_ms) in (2000, 2001)


def test_idle_time_is_skipped_but_a_timer_has_fired_when_the_wait_ends(boot):
    code = """
        import log, select, time
        select.poll().ipoll(0)
        while True:
            log.passes.append(time.ticks_ms())
            time.sleep_ms(4)
    """
    simulator = boot(code, {"log.py": "passes = []"})
    simulator.wait(3_600_000)
    passes = simulator.modules["log"].passes
    assert len(passes) < 10_000
    assert simulator.now_us // 1000 - passes[-1] <= 5


def edge_logger(boot, **options):
    simulator = boot("import log", {"log.py": EDGE_LOG}, **options)
    return simulator, simulator.modules["log"].edges


def test_edges_are_timed_to_the_microsecond(boot):
    simulator, edges = edge_logger(boot, bounce_ms=0)
    simulator.down(8, after_us=1000)
    simulator.down(1, after_us=1250)
    simulator.wait(5)
    assert [gpio for gpio, _ in edges] == [KEY_PINS[7], KEY_PINS[0]]
    assert edges[1][1] - edges[0][1] == 250


def test_a_key_bounces_and_then_rests(boot):
    simulator, edges = edge_logger(boot, bounce_ms=20)
    simulator.down("ok")
    simulator.wait(100)
    assert len(edges) > 1 and edges[-1][1] - edges[0][1] <= 20_000
    assert simulator.load("machine").Pin(KEY_PINS[10]).value() == 0


def test_an_erase_defers_interrupts_which_then_come_lowest_pin_first_and_eight_at_most(boot):
    simulator, edges = edge_logger(boot, erase_ms=500)
    for order, key in enumerate(reversed(KEYS)):
        simulator.down(key, after_us=100_000 + order * 1000)
        simulator.up(key, after_us=200_000)
    with simulator.board.importer.builtins["open"]("file", "wb") as file:
        file.write(bytes(200))
    assert [gpio for gpio, _ in edges] == sorted(KEY_PINS)[:8]
    assert edges[0][1] - simulator.flash.operations[0].time_us > 400_000


def test_a_tight_loop_on_the_input_register_sees_an_edge_on_time(boot):
    code = f"""
        import log, select, time
        from machine import Pin, mem32
        Pin({KEY_PINS[0]}, Pin.IN, Pin.PULL_UP)
        select.poll().ipoll(0)
        while mem32[0x3FF4403C] >> {KEY_PINS[0]} & 1:
            log.reads += 1
        log.seen_us = time.ticks_us()
    """
    simulator = boot(code, {"log.py": "reads = 0"}, bounce_ms=0)
    edge_us = simulator.now_us + 3_000_123
    simulator.down(1, after_us=3_000_123)
    simulator.wait(4000)
    assert 0 <= simulator.modules["log"].seen_us - edge_us <= 20
    assert simulator.modules["log"].reads < 10_000


def test_the_input_ring_drops_what_comes_after_259_bytes(boot):
    simulator = boot()
    simulator.serial_write(b"a" * 259 + b"b" * 41)
    simulator.wait(50)
    assert simulator.load("sys").stdin.buffer.read(259) == b"a" * 259
    assert (simulator.uart.waiting(), simulator.uart.dropped) == (0, 41)


def test_output_blocks_once_the_fifo_is_full_and_only_text_gets_returns(boot):
    simulator = boot()
    simulator.serial_read()
    stdout, started_us = simulator.load("sys").stdout, simulator.now_us
    stdout.write("a\n")
    stdout.buffer.write(b"xx" + b"\n" * 1277, 2, 1277)
    assert simulator.serial_read() == b"a\r\n" + b"\n" * 1277
    assert simulator.now_us - started_us == pytest.approx(100_000, rel=0.01)


def test_ctrl_c_reaches_the_prompt_and_ctrl_d_restarts(boot):
    simulator = boot()
    simulator.ctrl_c()
    assert simulator.at_repl
    assert b'File "main.py"' in (output := simulator.serial_read()) and output.endswith(b">>> ")
    simulator.serial_write(b"#?\x03\x04")
    simulator.wait(1000)
    assert not simulator.at_repl and simulator.board.boots == 2


def test_a_soft_reset_keeps_the_rtc_memory_but_no_module_or_handler(boot):
    code = f"""
        import machine, sys, log
        log.found = machine.RTC().memory(), sorted(sys.modules)
        if not log.found[0]:
            import extra
            machine.Pin({KEY_PINS[0]}, machine.Pin.IN, machine.Pin.PULL_UP).irq(lambda pin: 1 // 0)
            machine.RTC().memory(b"kept")
            machine.soft_reset()
    """
    simulator = boot(code, {"log.py": "", "extra.py": ""})
    simulator.tap("1")
    assert simulator.modules["log"].found == (b"kept", ["log"])
    assert simulator.board.boots == 1 and simulator.serial_read().endswith(b"MPY: soft reboot\r\n")


def test_ctrl_c_at_the_terminal_stops_the_host_and_not_just_the_firmware(boot):
    with pytest.raises(KeyboardInterrupt):
        boot("raise KeyboardInterrupt")


def test_opening_the_port_can_reboot_the_board_which_loses_input_meanwhile(boot):
    simulator = boot(reboot_on_open=True, boot_ms=2000)
    simulator.serial_read()
    simulator.serial_open()
    simulator.serial_write(b"lost")
    simulator.wait(2100)
    simulator.serial_write(b"heard")
    simulator.wait(10)
    assert b"POWERON_RESET" in simulator.serial_read()
    assert simulator.uart.waiting() == len(b"heard")


def test_a_caught_and_printed_exception_is_a_fault_unless_asked_otherwise(boot):
    code = """
        import sys
        try:
            1 // 0
        except Exception as error:
            sys.print_exception(error)
    """
    with pytest.raises(FirmwareFault, match="ZeroDivisionError"):
        boot(code)
    assert len(boot(code, strict=False).crashes) == 1


def test_text_that_does_not_fit_is_a_fault():
    with Simulator() as simulator:
        simulator.device.text.line(0).put(b"x" * 22)
        with pytest.raises(FirmwareFault, match="1 characters did not fit"):
            simulator.wait(1)


def test_a_constructor_that_the_board_drops_cannot_run_twice(sim):
    with pytest.raises(TypeError, match="marked @once"):
        type(sim.device.match)()
