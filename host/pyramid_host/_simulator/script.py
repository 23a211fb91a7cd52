"""Scripts: one step a line, all checked before the first one runs."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import cast

from pyramid_device.boards.cyd.pins import HEIGHT, WIDTH

from .._system.errors import InputError
from .._text.punctuation import is_fence, without_colon, without_marker, without_stop
from .._text.textfile import read_text
from .._text.words import Words, fold, split
from .fake_board.cyd import KEY_NAMES
from .fake_board.cyd import SWITCH_PINS as BUTTON_PINS
from .fake_board.devkit import SWITCH_PINS
from .simulator import Simulator
from .touch_simulator import TouchSimulator

Step = Callable[[Simulator], None]

_VERBS = ("tap", "hold", "down", "up", "wait", "cut-power", "shot", "show", "touch", "first-run")
_TOUCH_KEYS = (*KEY_NAMES.values(), *BUTTON_PINS, "shake")
_SWITCHES = tuple(SWITCH_PINS)
_LONGEST_MS = 86_400_000


def _show(simulator: Simulator) -> None:
    shown: dict[str, object] = {
        "text": simulator.text(),
        "pips": simulator.pips(),
        "brightness": simulator.brightness(),
        "matrix": [colour for row in simulator.matrix() for colour in row],
    }
    if isinstance(simulator, TouchSimulator):
        shown["buttons"] = simulator.buttons()
    print(json.dumps(shown), flush=True)


def first_run(simulator: Simulator) -> None:
    """Stands for the step, which whoever makes the simulator carries out."""


def _key(words: Words, board: str) -> str:
    keys = _TOUCH_KEYS if board == "cyd" else _SWITCHES
    return keys[words.choice("key", keys)]


def _milliseconds(words: Words) -> int:
    what = "time in milliseconds"
    number = re.sub(r"(?<=[0-9])(ms\Z|,(?=[0-9]{3}(?![0-9])))", "", fold(words.take(what)))
    words.skip("ms")
    return Words([number]).number(what, 0, _LONGEST_MS)


def _picture_path(words: Words) -> Path:
    path = Path(" ".join([words.take("file name"), *words.rest()]))
    if path.suffix.lower() != ".png":
        raise InputError(f"the picture's name must end in .png, unlike '{path}'")
    return path


def _step(words: Words, board: str) -> Step:
    match _VERBS[words.choice("step", _VERBS)]:
        case "tap" | "down" | "up" as verb:
            key = _key(words, board)
            return lambda simulator: getattr(simulator, verb)(key)
        case "hold":
            key, duration_ms = _key(words, board), _milliseconds(words)
            return lambda simulator: simulator.hold(key, duration_ms)
        case "wait":
            duration_ms = _milliseconds(words)
            return lambda simulator: simulator.wait(duration_ms)
        case "shot":
            path = _picture_path(words)
            return lambda simulator: simulator.shot(path)
        case "touch" | "first-run" as verb if board != "cyd":
            raise InputError(f"only the touch board has '{verb}'; add --board cyd")
        case "touch":
            x, y = words.number("x", 0, WIDTH - 1), words.number("y", 0, HEIGHT - 1)
            return lambda simulator: cast(TouchSimulator, simulator).touch(x, y)
        case "first-run":
            return first_run
        case "cut-power":
            return Simulator.cut_power
        case _:
            return _show


def read_script(path: Path, board: str = "devkit") -> list[Step]:
    steps = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if (typed := split(line)) and not is_fence(typed):
                words = Words(without_stop(without_colon(without_marker(typed))))
                steps.append(_step(words, board))
                if steps[-1] is first_run and len(steps) > 1:
                    raise InputError("'first-run' must be the first step")
                words.finish()
        except InputError as error:
            raise InputError(f"{path}: line {number}: {error}") from None
    return steps


def run_script(simulator: Simulator, steps: list[Step]) -> None:
    for step in steps:
        step(simulator)
        simulator.clear_logs()
    simulator.settle()  # so that a script's end is not a power cut in the middle of a save
