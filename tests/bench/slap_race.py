"""The slap race

Two presses are told apart when a pass of the polling loop falls between them, so the longest pass must be
under the 1 ms that the judge promises. The pin interrupts that bouncing keys raise run inside the passes.
"""

from pyramid_host._simulator import Simulator
from tests.bench import Figure
from tests.players.sasquatch.judge import begin
from tests.support.instructions import METHOD, board_ms, count_between_marks
from tests.support.micropython import UnixPort

_PASSES = 80
_FIRST_SLAP = 50
_QUEUE_DEPTH = 8
_BEEP_HERTZ = 2600

_MACHINE = """
mem32 = {0x3FF4403C: 0xFFFFFFF, 0x3FF44040: 0xFF}
class Pin:
    IN = PULL_UP = IRQ_FALLING = 0
    def __init__(self, *arguments): pass
    irq = __init__
"""

# The loop reads the clock once a pass, so the clock marks the passes and plays the keys between its marks.
_RACE = f"""
import sys, fake_machine
sys.modules["machine"] = fake_machine
from pyramid_device.boards.devkit.keys import Keys
from pyramid_device.boards.devkit.pins import KEY_PINS
from pyramid_device.boards.devkit import slap_race
from pyramid_rules.dice import Dice
from pyramid_rules.sasquatch.rules import TICK_US
class Device:
    keys, dice = Keys(), Dice(b"bench")
passes = 0
def ticks_us():
    global passes
    mark()
    passes += 1
    key = passes - {_FIRST_SLAP}
    if 0 <= key < 7:
        fake_machine.mem32[0x3FF4403C] &= ~(1 << KEY_PINS[key])
        Device.keys.latched = 1 << key
    now = passes * 50 if passes < {_PASSES} else 5_000_100
    mark()
    return now
def calibrate():
    mark()
    mark()
def interrupt(handler, pin):
    mark()
    handler(pin)
    mark()
slap_race.ticks_us = ticks_us
race = slap_race.SlapRace(Device, Device.keys, TICK_US)
race._poll(slap_race._gpios(0xFF))
assert race.order[: race.count] == list(range(7))
pins = Device.keys._pins = [object() for _ in KEY_PINS]  # built-in objects, as the board's pins are
for _ in range(2):
    calibrate()
    interrupt(Device.keys._latch, pins[7])
"""


def measure():
    counts = count_between_marks(UnixPort(), _RACE, files={"fake_machine.py": _MACHINE})
    marking = min(counts)  # two marks with nothing between them
    interrupt = _us(max(counts[-1], counts[-5]) - marking)
    passes = sorted(_us(count - marking) for count in counts[4 : 2 * _PASSES : 2])
    method = f"{METHOD}; a dictionary stands for the registers and a Python function for the clock"
    yield Figure("Polling period", passes[len(passes) // 2], "us", method=method, at_most=100, estimate=True)
    yield Figure("A pass that times a slap", passes[-1], "us", method="the same run", estimate=True)
    yield Figure(
        f"That pass with a full queue of {_QUEUE_DEPTH} pin interrupts",
        passes[-1] + _QUEUE_DEPTH * interrupt,
        "us",
        method="the same run; the handlers are counted apart and added",
        at_most=1000,
        estimate=True,
    )
    yield Figure(
        "From the Sasquatch's key until the race is open",
        _opening_ms(),
        "ms",
        method="bus time on the simulator's clock, with 8 players; Python's own time aside",
        estimate=True,
    )


def _us(instructions):
    return board_ms(instructions) * 1000


def _opening_ms():
    with Simulator() as sim:
        begin(sim, 8)
        sim.down(1)
        pressed_us = sim.now_us
        while not any(note.hertz == _BEEP_HERTZ for note in sim.piezo.notes):  # which polling follows at once
            sim.wait(0.1)
        return (sim.now_us - pressed_us) / 1000
