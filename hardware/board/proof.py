"""What must hold of a board before it is ordered. Each check reads the saved files."""

import math
from collections.abc import Iterator
from typing import Any

from pyramid_device.boards.devkit import power

from ..case import plan, sizes
from ..case.plan import Point
from ..netlist import Circuit, Mount, Pin
from . import gerbers, layout, rules

_TOLERANCE = 0.05
_SOCKET_PEGS = (3.5, 10.5)  # from its face


def faults(circuit: Circuit, survey: dict[str, Any], stack: Any) -> list[str]:
    return [
        *(f"design rules: {finding}" for finding in survey["findings"]),
        *_nets(circuit, survey),
        *_parts(circuit, survey),
        *_power(survey),
        *gerber_faults(stack),
    ]


def _nets(circuit: Circuit, survey: dict[str, Any]) -> Iterator[str]:
    meanings = {part.component.name: part.pads for part in layout.parts(circuit)}
    pads: list[tuple[str, Pin | None, str]] = [
        (f"{name} pad {pad['number']}", meanings.get(name, {}).get(pad["number"]), pad["net"])
        for name, part in sorted(survey["parts"].items())
        for pad in part["pads"]
    ]
    for label, pin, net in pads:
        wanted = circuit.net(pin) if pin else set()
        in_circuit = {other for other, each, _ in pads if each in wanted}
        on_board = {other for other, _, each in pads if net and each == net}
        if differing := (in_circuit ^ on_board) - {label}:
            yield f"nets: the board and the circuit differ on whether {label} meets {min(differing)}"


def _parts(circuit: Circuit, survey: dict[str, Any]) -> Iterator[str]:
    """The placement list and the case's stand-ins are made from the same places."""
    for part in layout.parts(circuit):
        name = part.component.name
        found = survey["parts"].get(name)
        if not found or not {pad["number"] for pad in found["pads"]}.issuperset(part.pads):
            yield f"parts: {name} is missing, or lacks a pad"
        elif found["on_top"] == part.is_key:
            yield f"parts: {name} is on the wrong side"
        elif part.component.mount is Mount.FACTORY and (
            math.dist(found["at"], layout.from_corner(part.place.at)) > _TOLERANCE
            or found["turn"] != part.place.turn
        ):
            yield f"parts: {name} is not where the case and the placement list have it"
        if f"{name} {part.value}" not in survey["words"]:
            yield f"parts: {name} is not named on the silkscreen"


def _power(survey: dict[str, Any]) -> Iterator[str]:
    for net, width in survey["widths"]:
        if net in rules.POWER_WIDTHS and rules.rated_milliamps(width) < 2 * power.USB_MA:
            yield f"power: a {width} mm track of {net} cannot carry twice the port's current"


def _holes_of_the_case() -> Iterator[tuple[str, Point, float]]:
    """What the case expects to pass through the board, where, and the least hole that takes it."""
    for label, (x, y) in plan.KEYS.items():
        yield f"the post of key {label}", (x, y), sizes.SWITCH_POST
        for across, back in sizes.SWITCH_LEGS:
            yield f"a leg of key {label}", (x + across, y + back), sizes.SWITCH_LEG
    for at in plan.BOARD_POSTS:
        yield "a post of the base", at, plan.BOARD_HOLE
    for seat, (x, y) in enumerate(plan.SOCKETS, 1):
        for back in _SOCKET_PEGS:
            yield f"a peg of socket {seat}", (x, y + back), 1.6
    first = plan.DEVKIT[0] + sizes.DEVKIT[1] / 2 - sizes.DEVKIT_FIRST_PIN
    for side in (-1, 1):
        for row in range(sizes.DEVKIT_ROW_PINS):
            at = (first - row * sizes.DEVKIT_PIN_PITCH, plan.DEVKIT[1] + side * sizes.DEVKIT_ROW_SPACING / 2)
            yield "a pin of the DevKit", at, 1.0


def gerber_faults(stack: Any) -> Iterator[str]:
    """These need no KiCad."""
    corner, far_corner = stack.outline.bounding_box()
    pen = 0.1
    if max(math.dist(corner, (0, 0)), math.dist(far_corner, plan.BOARD_SIZE)) > pen:
        yield "case: the outline is not the size that the base holds"
    holes = gerbers.holes(stack)
    for what, at, across in _holes_of_the_case():
        spot = layout.from_corner(at)
        if not any(math.dist(spot, hole) <= _TOLERANCE and size >= across - 0.001 for hole, size in holes):
            yield f"case: no hole for {what}, at {at[0]:g}, {at[1]:g}"
    (x, y), (width, length) = layout.from_corner(layout.ANTENNA), sizes.DEVKIT_ANTENNA
    under = (*gerbers.pixel((x - length / 2, y + width / 2)), *gerbers.pixel((x + length / 2, y - width / 2)))
    if gerbers.raster(stack["top", "copper"], stack["bottom", "copper"]).crop(under).getbbox():
        yield "antenna: there is copper under it"
