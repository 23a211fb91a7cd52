"""The squares that a roll can reach, in words."""

from collections.abc import Iterator

from .board import Path
from .table import Rider, Table
from .wording import camp_name


def route_labels(table: Table, rider: Rider, routes: dict[int, Path]) -> Iterator[tuple[str, Path]]:
    """The squares ahead come first, so that on land choice N rides N squares."""
    stage = table.stage
    waiting: dict[int, list[str]] = {}
    for other in table.others_on(tuple(routes), rider):
        waiting.setdefault(other.square, []).append(other.name + " is stopped" * bool(other.stopped_by))
    ahead = [square for square in routes if square > rider.square]
    for square in ahead + [square for square in reversed(routes) if square <= rider.square]:
        path = routes[square]
        if square == stage.camp:
            label = f"Ride to {camp_name(table.rules.day())}" if len(path) > 1 else "Stay in camp"
        elif square == rider.square:
            label = "Stay put and draw nothing"
        else:
            label = f"{'Ride' if square > rider.square else 'Go back'} to square {square}"
            if square in waiting:
                label += f" ({', '.join(waiting[square])})"
        if len(path) <= abs(square - rider.square):
            label += ", by boat"
        yield label, path
