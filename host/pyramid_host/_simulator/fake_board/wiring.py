"""How one device was built, and what is wrong with it."""

from dataclasses import dataclass

from .parts.oled import Controller, Fault


@dataclass(frozen=True)
class Wiring:
    layout: int = 0  # the matrix's layout, as in `pyramid_device.boards.devkit.layout`
    colour_order: str = "GRB"
    display: Controller = "ssd1309"
    display_fault: Fault | None = None
    late_interrupts: bool = False  # garble every LED frame that a key's edge or a flash write disturbs
    smallest: bool = False  # only the capstone and the pips
    stuck: tuple[str, ...] = ()  # keys that never open
    boot_held: bool = False  # the BOOT button is down, so the chip stays in its bootloader
    display_address: int = 0x3C
    display_answers: bool = True  # False for a module that takes every byte and acknowledges none
