"""Scripts: one step a line, all checked before the first one runs."""

import json
import re
from collections.abc import Callable
from pathlib import Path

from .._system.errors import InputError
from .._text.punctuation import is_fence, without_colon, without_marker, without_stop
from .._text.textfile import read_text
from .._text.words import Words, fold, split
from .fake_board.devkit import SWITCH_PINS
from .simulator import Simulator

Step = Callable[[Simulator], None]

_VERBS = ("tap", "hold", "down", "up", "wait", "cut-power", "shot", "show")
_SWITCHES = tuple(SWITCH_PINS)
_LONGEST_MS = 86_400_000


def _show(simulator: Simulator) -> None:
    shown = {
        "text": simulator.text(),
        "pips": simulator.pips(),
        "brightness": simulator.oled.brightness(),
        "matrix": [colour for row in simulator.matrix() for colour in row],
    }
    print(json.dumps(shown), flush=True)


def _key(words: Words) -> str:
    return _SWITCHES[words.choice("key", _SWITCHES)]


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


def _step(words: Words) -> Step:
    match _VERBS[words.choice("step", _VERBS)]:
        case "tap" | "down" | "up" as verb:
            key = _key(words)
            return lambda simulator: getattr(simulator, verb)(key)
        case "hold":
            key, duration_ms = _key(words), _milliseconds(words)
            return lambda simulator: simulator.hold(key, duration_ms)
        case "wait":
            duration_ms = _milliseconds(words)
            return lambda simulator: simulator.wait(duration_ms)
        case "shot":
            path = _picture_path(words)
            return lambda simulator: simulator.shot(path)
        case "cut-power":
            return Simulator.cut_power
        case _:
            return _show


def read_script(path: Path) -> list[Step]:
    steps = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if (typed := split(line)) and not is_fence(typed):
                words = Words(without_stop(without_colon(without_marker(typed))))
                steps.append(_step(words))
                words.finish()
        except InputError as error:
            raise InputError(f"{path}: line {number}: {error}") from None
    return steps


def run_script(simulator: Simulator, steps: list[Step]) -> None:
    for step in steps:
        step(simulator)
        simulator.clear_logs()
    simulator.settle()  # so that a script's end is not a power cut in the middle of a save
