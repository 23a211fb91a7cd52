"""The build guide's tables, as Markdown."""

from collections.abc import Iterable, Sequence

from pyramid_device.boards.devkit import pins, power
from pyramid_device.ui.lights import PIP_COUNT

from . import articles, circuit, parts
from .case.prints import PRINTS
from .circuit import HEADERS, marking
from .netlist import GND, V3, Circuit, Mount, Signal, gpio
from .parts import Build
from .printing import Cost

Row = tuple[object, ...]

_FROM_THE_FACTORY = "The factory supplies it"


def _table(headings: Row, rows: Iterable[Row]) -> str:
    lines = [headings, ("---",) * len(headings), *rows]
    return "\n".join("| " + " | ".join(str(cell or "") for cell in line) + " |" for line in lines)


def _builds(builds: Sequence[Build]) -> str:
    rows: list[Row] = [
        ("Price in US$, estimated", *(f"{build.price:.0f}" for build in builds)),
        ("Wires to cut", *(str(build.wires) for build in builds)),
        ("Joints to solder", *(str(build.joints) for build in builds)),
        ("Hours of printing", *(f"{build.printed.minutes / 60:.1f}" for build in builds)),
        ("Grams of filament", *(f"{build.printed.grams:.0f}" for build in builds)),
    ]
    return (
        _table(("", *(build.name for build in builds)), rows)
        + "\n\nThe full build's figures have the factory place the small parts. Soldering those yourself adds"
        + f" {parts.factory_joints(circuit.full())} joints and saves about ${articles.ASSEMBLY.price:.0f}."
    )


def shopping(builds: Sequence[Build]) -> list[Row]:
    """With its headings."""
    placed = {part.article for part in circuit.full().on_board() if part.mount is Mount.FACTORY}
    rows: list[Row] = [("Part", *(build.name for build in builds), "US$ each, estimated", "Note")]
    wanted = {item for build in builds for item in build.shopping}
    for item in sorted(wanted, key=lambda item: (item in placed, -item.price, item.name)):
        name = f"{item.name} ({item.part_number})" if item.part_number else item.name
        note = _FROM_THE_FACTORY if item in placed else item.note
        rows.append((name, *(build.shopping[item] or "" for build in builds), f"{item.price:.2f}", note))
    return rows


def _power() -> str:
    small, full = parts.power_budget(PIP_COUNT), parts.power_budget(pins.LED_COUNT)
    rows: list[Row] = [(load, least, most) for (load, least), (_, most) in zip(small, full, strict=True)]
    totals = (f"**{sum(current for _, current in budget)}**" for budget in (small, full))
    rows.append((f"**Total, of the port's {power.USB_MA}**", *totals))
    return (
        _table(("Load", "Smallest, mA", "Full, mA"), rows)
        + f"\n\nThe limiter counts {power.CHANNEL_MA} mA for one colour of one LED at 255, and dims any frame"
        + f" whose bytes add up to more than {power.FRAME_SUM_LIMIT}."
    )


def _resistors(wired: Circuit, signal: Signal) -> str:
    found = {}
    start = gpio(signal.number)
    for pin in (start, signal.end):
        for resistor, far_end in wired.resistors_at(pin):
            net = wired.net(far_end)
            role = "to GND" if GND in net else "to 3V3" if V3 in net else "in series"
            found[resistor.name] = f"{resistor.name} {articles.ohms_text(resistor.ohms)} {role}"
    return "; ".join(found.values())


def _pins(wired: Circuit) -> str:
    rows = []
    for signal in wired.signals:
        label = marking(signal.number)
        side, header = next((side, header) for side, header in HEADERS.items() if label in header)
        place = f"{side} {header.index(label) + 1}"
        rows.append(
            (signal.name, signal.number, label, place, signal.end.component, _resistors(wired, signal))
        )
    return _table(("Signal", "GPIO", "DevKit marking", "Header", "Goes to", "Resistors"), rows)


def _prints(costs: dict[str, Cost]) -> str:
    rows = {}
    for item in PRINTS:
        name = "pad-button-N" if item.name.startswith("pad-button") else item.name
        minutes, grams = costs[item.name]
        counts = (item.small_count, item.full_count, item.per_pad)
        rows[name] = (f"`{name}.stl`", *counts, f"{minutes:.0f}", f"{grams:.1f}", item.colour, item.note)
    return _table(
        ("File", "Smallest", "Full", "Each pad", "Minutes each", "Grams each", "Colour", "Note"),
        rows.values(),
    )


def tables(costs: dict[str, Cost]) -> dict[str, str]:
    builds = parts.builds(costs)
    headings, *lines = shopping(builds)
    return {
        "builds": _builds(builds),
        "parts": _table(headings, (line for line in lines if line[-1] != _FROM_THE_FACTORY)),
        "power": _power(),
        "pins": _pins(circuit.full()),
        "prints": _prints(costs),
    }
