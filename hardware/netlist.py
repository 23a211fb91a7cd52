"""A circuit as components and the links between their pins, and the questions that can be asked of one."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

BOARD = "U1"


class Sheet(Enum):
    """A stage of a build, which can be drawn by itself."""

    BOARD = "board"
    PIPS = "pips"
    LEADS = "leads"
    PADS = "pads"


class Mount(Enum):
    LOOSE = "at the end of wires"
    HAND = "on the main board, by hand"
    FACTORY = "on the main board, by the factory"


class Pin(NamedTuple):
    component: str
    name: str


# The board's supply pins.
GND = Pin(BOARD, "GND")
V5 = Pin(BOARD, "VIN")
V3 = Pin(BOARD, "3V3")
RAILS = (GND, V5, V3)
ENABLE = Pin(BOARD, "EN")


def gpio(number: int) -> Pin:
    return Pin(BOARD, f"GPIO {number}")


@dataclass(frozen=True)
class Article:
    """Something to buy. The price is an estimate in US dollars for one, bought in a small pack."""

    name: str
    price: float
    note: str = ""
    part_number: str = ""  # its maker's
    lcsc: str = ""  # JLCPCB's stock number, where a public library or design gives one
    volts: tuple[float, float] | None = None  # the supply that it is rated for


@dataclass(frozen=True)
class Component:
    name: str
    article: Article
    label: str
    pins: tuple[str, ...]
    sheet: Sheet
    mount: Mount
    ohms: int = 0  # 0 for anything but a resistor
    farads: float = 0.0  # likewise, for a capacitor

    def __getitem__(self, pin: str) -> Pin:
        if pin not in self.pins:
            raise KeyError(f"{self.name} has no pin {pin}")
        return Pin(self.name, pin)


class Link(NamedTuple):
    start: Pin
    end: Pin
    colour: str  # a WireViz colour code, or empty for a joint or any short wire
    sheet: Sheet
    is_lead: bool  # part of a lead that is bought ready-made


class Signal(NamedTuple):
    name: str
    number: int
    end: Pin  # where it is going, beyond any resistor
    is_input: bool = False


@dataclass
class Circuit:
    components: dict[str, Component] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    signals: list[Signal] = field(default_factory=list)
    small_parts: Mount = Mount.FACTORY  # who solders the resistors and their like
    sheet: Sheet = Sheet.BOARD  # where new components and links go

    def add(
        self,
        name: str,
        article: Article,
        label: str,
        *pins: str,
        mount: Mount = Mount.LOOSE,
        ohms: int = 0,
        farads: float = 0.0,
    ) -> Component:
        if name in self.components:
            raise ValueError(f"two components are called {name}")
        self.components[name] = Component(name, article, label, pins, self.sheet, mount, ohms, farads)
        return self.components[name]

    def join(self, start: Pin, end: Pin, colour: str = "", is_lead: bool = False) -> None:
        self.links.append(Link(start, end, colour, self.sheet, is_lead))

    def on_board(self) -> list[Component]:
        return [component for component in self.components.values() if component.mount is not Mount.LOOSE]

    def net(self, pin: Pin) -> set[Pin]:
        """Every pin that copper alone joins to this one."""
        found = {pin}
        while more := {
            end for link in self.links if (link.start in found) != (link.end in found) for end in link[:2]
        }:
            found |= more
        return found

    def resistors_at(self, pin: Pin) -> Iterator[tuple[Component, Pin]]:
        """Each resistor with one end on this pin's net, and its other end."""
        net = self.net(pin)
        for component in self.components.values():
            if component.ohms:
                for near, far in ("12", "21"):
                    if component[near] in net:
                        yield component, component[far]

    def reach(self, pin: Pin) -> dict[Pin, int]:
        """The pins that current can get to from this one, with the ohms on the way. Rails end a path."""
        ohms: dict[Pin, int] = {}
        waiting = [(0, pin)]
        while waiting:
            waiting.sort()
            so_far, here = waiting.pop(0)
            if here in ohms:
                continue
            net = self.net(here)
            ohms.update(dict.fromkeys(net, so_far))
            if net.isdisjoint(RAILS):
                waiting += [(so_far + resistor.ohms, end) for resistor, end in self.resistors_at(here)]
        return ohms
