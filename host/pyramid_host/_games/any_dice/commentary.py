"""What the table screen says of each action in Any dice."""

from pyramid_rules.any_dice import dice_set
from pyramid_rules.any_dice import rules as core
from pyramid_rules.game import KIND_MASK

from ..._text.phrases import listed
from .snapshot import GameSnapshot


def tell(move: int, before: GameSnapshot, after: GameSnapshot) -> tuple[str | None, str] | None:
    match move & KIND_MASK:
        case dice_set.SET:
            return None, f"The dice are now {after.set_name}"
        case core.ROLL | core.DRAW:
            return before.turn, ("drew " if after.bag else "rolled ") + _result(after)
        case core.HOLD:
            held = [die.face.text for die in after.dice if die.held and die.face]
            return before.turn, f"held {listed(held) or 'nothing'}"
        case core.NEXT:
            return before.turn, "ended the turn"
        case core.SCORE:
            return before.turn, f"scored {core.points_of(move)}"
        case core.ADD:
            return before.players[core.place_of(move)], f"scored {core.points_of(move)} out of turn"
        case core.REFILL:
            return None, "The bag is full again"
        case core.END:
            return None, f"{listed(after.winners)} won"
    return None


def _result(snapshot: GameSnapshot) -> str:
    one_die = snapshot.bag is not None and snapshot.bag.of == "dice"
    faces = [
        f"{die.name} {die.face.text}" if one_die else die.face.text
        for die in snapshot.dice
        if die.face and (die.counted or not one_die)
    ]
    summed = snapshot.total is not None and (len(faces) > 1 or snapshot.modifier)
    return listed(faces) + (f", for {snapshot.total}" if summed else "")
