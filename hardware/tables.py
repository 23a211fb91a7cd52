"""The build guide's tables, as Markdown."""

from collections.abc import Iterable

from pyramid_device.drivers import pins, power

from . import articles, parts
from .case.prints import PRINTS
from .circuit import HEADERS, marking
from .netlist import GND, V3, Circuit, Signal, gpio

Row = tuple[object, ...]


def _table(headings: Row, rows: Iterable[Row]) -> str:
    lines = [headings, ("---",) * len(headings), *rows]
    return "\n".join("| " + " | ".join(str(cell or "") for cell in line) + " |" for line in lines)


def _parts(circuit: Circuit) -> str:
    lines = sorted(parts.shopping_list(circuit), key=lambda line: (-line.article.price, line.article.name))
    rows: list[Row] = [
        (item.name, small, full, f"{item.price:.2f}", item.note) for item, small, full in lines
    ]
    small_total = sum(line.article.price * line.small_count for line in lines)
    full_total = sum(line.article.price * line.full_count for line in lines)
    rows.append(("**Estimated total**", f"**${small_total:.0f}**", f"**${full_total:.0f}**", "", ""))
    return _table(("Part", "Smallest", "Full", "US$ each, estimated", "Note"), rows)


def _power() -> str:
    small, full = parts.power_budget(pins.PIP_COUNT), parts.power_budget(pins.LED_COUNT)
    rows: list[Row] = [(load, least, most) for (load, least), (_, most) in zip(small, full, strict=True)]
    totals = (f"**{sum(current for _, current in budget)}**" for budget in (small, full))
    rows.append((f"**Total, of the port's {power.USB_MA}**", *totals))
    return (
        _table(("Load", "Smallest, mA", "Full, mA"), rows)
        + f"\n\nThe limiter counts {power.CHANNEL_MA} mA for one colour of one LED at 255, and dims any frame"
        + f" whose bytes add up to more than {power.FRAME_SUM_LIMIT}."
    )


def _resistors(circuit: Circuit, signal: Signal) -> str:
    found = {}
    start = gpio(signal.number)
    for pin in (start, signal.end):
        for resistor, far_end in circuit.resistors_at(pin):
            net = circuit.net(far_end)
            role = "to GND" if GND in net else "to 3V3, on the key's side" if V3 in net else "in series"
            found[resistor.name] = f"{resistor.name} {articles.ohms_text(resistor.ohms)} {role}"
    return "; ".join(found.values())


def _pins(circuit: Circuit) -> str:
    rows = []
    for signal in circuit.signals:
        label = marking(signal.number)
        side, header = next((side, header) for side, header in HEADERS.items() if label in header)
        place = f"{side} {header.index(label) + 1}"
        rows.append(
            (signal.name, signal.number, label, place, signal.end.component, _resistors(circuit, signal))
        )
    return _table(("Signal", "GPIO", "DevKit marking", "Header", "Goes to", "Resistors"), rows)


def _prints() -> str:
    rows = [
        (f"`{item.name}.stl`", item.small_count, item.full_count, item.colour, item.note) for item in PRINTS
    ]
    return _table(("File", "Smallest", "Full", "Colour", "Note"), rows)


def tables(circuit: Circuit) -> dict[str, str]:
    return {"parts": _parts(circuit), "power": _power(), "pins": _pins(circuit), "prints": _prints()}
