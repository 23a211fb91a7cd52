"""The table and the moves in words, for one rider's eyes."""

from collections.abc import Iterator

from .board import Path
from .kit import Card
from .table import Rider, Table, points
from .wording import camp_name, rider_status


def table_text(table: Table, viewer: Rider) -> str:
    rules, stage = table.rules, table.stage
    if rules.over():
        return f"The ride ended at {camp_name(rules.last_day())}."
    day = rules.day()
    lines = [f"Day {day + 1}: {camp_name(day)} is square {stage.camp}. The pack has {len(table.pack)} cards."]
    for water in stage.waters:
        shore = ", ".join(map(str, water.shore))
        lines.append(f"{water.name}{' (a lake)' if water.lake else ''} touches squares {shore}.")
    names = [rider.name for rider in table.riders]
    for rider in table.riders:
        lines += [
            f"{'>' if rider is viewer else ' '} {rider.name} the {rider.card.name}:"
            f" square {rider.square}, {rider_status(rules, rider.seat, names)}",
            f"    score {rules.score(rider.seat)}, cards {points(rider.kept)}, Cringe {points(rider.cringe)},"
            f" spoon pieces {rules.pieces(rider.seat)}, Resources {len(rider.resources)}",
        ]
        if rider.trouble:
            lines.append(f"    {rider.trouble} needs {_needs(rider.trouble)}")
    solved = dict.fromkeys(card.name for card in table.kit.cards if viewer.card.name in card.solved_by)
    abilities = ["crosses water"] * viewer.card.boat + [f"solves {name}" for name in solved]
    lines.append(f"Your ability: {', '.join(abilities) or 'none'}")
    lines.append(f"Your Resources: {', '.join(map(str, viewer.resources)) or 'none'}")
    return "\n".join(lines)


def _needs(trouble: Card) -> str:
    return " or ".join([*trouble.solved_by, *["the Filter beside a lake"] * trouble.thirst])


def route_labels(table: Table, rider: Rider, routes: dict[int, Path]) -> Iterator[tuple[str, Path]]:
    """The squares ahead come first, so that on land choice N rides N squares."""
    stage = table.stage
    waiting: dict[int, list[str]] = {}
    for other in table.others_on(tuple(routes), rider):
        waiting.setdefault(other.square, []).append(other.name + " is stopped" * bool(other.trouble))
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
