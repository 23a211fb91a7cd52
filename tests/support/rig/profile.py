"""Estimates the board's time for every pass of the loop: counted instructions, plus time on the buses."""

import struct
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..instructions import board_ms, callgrind, read_counts
from .rigs import UnixRig
from .touch import TouchPanel

# What ends a stretch: an LED frame, the pass, a stop for the rig's own work, or the end of that work.
_LIGHT, _END_OF_PASS, _STOP, _ORDERS = b"l", b"s", b"c", b"o"
_IN_PLAY, _TOOK_PRESS, _DREW, _LIT, _BEHIND = 1, 2, 4, 8, 16
_SAMPLES = 16  # of each of the rig's own costs, as rig_board.py takes them


@dataclass
class Pass:
    ms: float = 0  # with any idle sleep, but not the flash's own time
    first_light_ms: float | None = None  # from its start to the end of its first LED frame
    pages: int = 0
    used_flash: bool = False
    took_press: bool = False
    drew: bool = False
    lit: bool = False  # the screen set its lights; they are sent in the next pass
    behind: bool = False  # the touch board has more to paint
    in_play: bool = False
    screen: str = ""  # the display's first line when the player next looked

    @property
    def only_sent_leds(self) -> bool:
        return self.first_light_ms is not None and not (self.used_flash or self.took_press)

    @property
    def only_sent_a_page(self) -> bool:
        return self.pages > 0 and not (self.first_light_ms or self.used_flash or self.took_press)


class _ProfiledRig(UnixRig):
    def __init__(self, profile: Path) -> None:
        super().__init__(lock=False, under=callgrind(profile))  # unlocked, as on the board
        self.milestones: list[tuple] = []
        self._pages = 0
        self.screens: list[str] = []

    def start_profiling(self) -> None:
        self._order(b"P")

    def text(self) -> list[str]:
        lines = super().text()
        self.screens.append(lines[0])
        return lines

    def _take(self, kind: bytes, payload: bytes) -> None:
        super()._take(kind, payload)
        self._pages += kind == b"I"
        if kind == b"R":  # the next interpreter's counts replace those so far, which were of the set-up menus
            self.milestones.clear()
        if kind in (_LIGHT, _END_OF_PASS, _STOP, _ORDERS):
            self.milestones.append((kind, self._pages, len(self.screens), *struct.unpack("<BIIIII", payload)))
            self._pages = 0


class _ProfiledTouchRig(TouchPanel, _ProfiledRig):
    def buttons(self) -> list[dict]:
        found = super().buttons()
        self.screens.append(self.text()[0])
        return found


def profile_passes(play: Callable[[UnixRig], object], board: str = "devkit") -> list[Pass]:
    with tempfile.TemporaryDirectory(prefix="callgrind-") as folder:
        profile = Path(folder, "profile")
        with (_ProfiledTouchRig if board == "cyd" else _ProfiledRig)(profile) as rig:
            rig.start_profiling()
            play(rig)
        counts = read_counts(profile)
    _boot, (per_milestone, _), spending, writing, (per_pass, _), *stretches = zip(
        counts, rig.milestones, strict=True
    )
    per_spend, per_write = ((count - per_milestone) // _SAMPLES for count, _ in (spending, writing))
    head_start_ms = -board_ms(per_pass - per_milestone - per_spend)
    passes = [Pass(ms=head_start_ms)]
    for count, (kind, pages, look, flags, spends, writes, bus_us, flash_us, slept_us) in stretches:
        current = passes[-1]
        if kind != _ORDERS:
            count -= per_milestone + spends * per_spend + writes * per_write
            current.ms += board_ms(count) + (bus_us + slept_us) / 1000
        current.pages += pages
        current.used_flash |= flash_us > 0
        if kind == _END_OF_PASS:
            current.in_play, current.took_press, current.drew, current.lit = (
                bool(flags & bit) for bit in (_IN_PLAY, _TOOK_PRESS, _DREW, _LIT)
            )
            current.behind = bool(flags & _BEHIND)
            current.screen = rig.screens[min(look, len(rig.screens) - 1)]
            passes.append(Pass(ms=head_start_ms))
        elif kind == _LIGHT and current.first_light_ms is None:
            current.first_light_ms = current.ms
    return passes[:-1]  # the last is unfinished
