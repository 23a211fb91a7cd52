"""What the table screen says of each action in Bikepacking."""

from pyramid_rules.bikepacking import rules as bike
from pyramid_rules.game import KIND_MASK

from .snapshot import GameSnapshot

_DEEDS = {
    bike.STOP: "was stopped",
    bike.SOLVE: "solved it and rides on",
    bike.SPLIT: "split from the pair",
    bike.RIDE_BACK: "rode back out of camp",
}


def tell(move: int, before: GameSnapshot, after: GameSnapshot) -> tuple[str | None, str] | None:
    seat, value, riders = bike.seat_of(move), bike.value_of(move), before.players
    match kind := move & KIND_MASK:
        case bike.ROLL:
            return before.turn, f"rolled {seat} and {value}"
        case bike.PAIR:
            return before.roller, f"rides with {riders[seat]}"
        case bike.ARRIVE:
            return riders[seat], f"reached {before.camp}"
        case bike.RESCUE:
            return riders[value], f"rescued {riders[seat]}"
        case bike.FREE_ALL:
            return None, "The Wood Goblin freed everyone"
        case bike.JOIN:
            return after.players[-1], "joined the ride"
        case bike.HOLD_CRINGE:
            return before.turn, f"holds {value} Cringe"
        case bike.BANK:
            banked = next(line.banked for line in after.sheet if line.rider == before.turn)
            return before.turn, f"banked {banked} at {before.camp}"
    return (riders[seat], _DEEDS[kind]) if kind in _DEEDS else None
