"""One day's stretch of the route, and where a roll can take a rider on it."""

from dataclasses import dataclass

Path = tuple[int, ...]  # the squares that a move touches, the first and the last included


@dataclass(frozen=True)
class Water:
    name: str
    shore: tuple[int, ...]
    lake: bool


@dataclass(frozen=True)
class Stage:
    """Square 0 is the camp being left, which nobody enters again, and square `camp` the one ahead."""

    camp: int
    waters: tuple[Water, ...] = ()

    def beside_lake(self, square: int) -> bool:
        return any(water.lake and square in water.shore for water in self.waters)

    def routes(self, start: int, roll: int, boat: bool) -> dict[int, Path]:
        """Each square in reach, in rising order, with the way there: by land where the roll allows (B3)."""
        routes: dict[int, Path] = {start: (start,)}
        for step in (1, -1):
            if boat:
                routes.update(self._boat_routes(start, roll, step))
            for end in range(start + step, start + step * (roll + 1), step):
                if 1 <= end <= self.camp:  # a camp needs no exact roll (B14)
                    routes[end] = tuple(range(start, end + step, step))
        return dict(sorted(routes.items()))

    def _boat_routes(self, start: int, roll: int, step: int) -> dict[int, Path]:
        """Crossing water costs no move (B12), but goes the same way as the rest of the move."""
        best: dict[int, tuple[int, Path]] = {start: (roll, (start,))}  # the most moves left on each square
        for square in range(start, self.camp if step > 0 else 0, step):
            if square not in best:
                continue
            left, path = best[square]
            onward = [(square + step, left - 1)] if left and square + step > 0 else []
            for water in self.waters:
                if square in water.shore:
                    onward += [(shore, left) for shore in water.shore if (shore - square) * step > 0]
            for end, still_left in onward:
                if end not in best or still_left > best[end][0]:
                    best[end] = still_left, (*path, end)
        return {end: path for end, (_, path) in best.items()}
