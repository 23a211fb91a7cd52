"""What the keys do in Camel Up's race."""

from pyramid_rules.camel_up.rules import RACING, REVEALING
from pyramid_rules.camel_up.track import CAMELS, GREY, RACERS

from ...ui.keys import CAPSTONE
from ...ui.lights import CYAN, DIM, ORANGE, SAND, SEAT_COLOURS
from . import CARD_KEY, NAMES, PARTNER_KEY, REAL_DIE, TILE_KEY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.camel_up.rules import Rules

    from ...ui.legend import Legend


def offer_turn(rules: "Rules", legend: "Legend") -> None:
    """A camel's colour is dim here, so that no label is taken for a camel."""
    phase = rules.phase()
    if phase == RACING:
        legend.offer(CAPSTONE, b"roll")
        legend.offer(TILE_KEY, b"tile")
        seat = rules.turn()
        if seat >= 0:
            legend.group(0, RACERS - 1, b"ticket")
            for racer in range(RACERS):
                if value := rules.ticket(racer):
                    legend.offer(racer, NAMES[racer], racer + 1 | DIM, value)
            if rules.cards_left(seat):
                legend.offer(CARD_KEY, b"card")
            if rules.open_partners(seat):
                legend.offer(PARTNER_KEY, b"partner")
    elif not rules.over():
        for camel in range(RACERS if phase == REVEALING else CAMELS):
            legend.offer(camel, NAMES[camel], camel + 1 | DIM)
        if phase != REVEALING:
            legend.offer(CAPSTONE, b"roll")


def offer_real_dice(rules: "Rules", legend: "Legend") -> None:
    for camel in range(CAMELS):
        if not rules.dice_out() >> min(camel, GREY) & 1:
            legend.offer(camel, NAMES[camel], camel + 1)


def offer_entry(rules: "Rules", names: list[bytes], legend: "Legend", entry: int, cursor: int) -> None:
    """The keys that finish the action begun."""
    if entry == PARTNER_KEY:
        seats = rules.open_partners(rules.turn())
        for other in range(rules.seats()):
            if seats >> other & 1:
                legend.offer(other, names[other], SEAT_COLOURS[other])
    elif entry >= REAL_DIE:
        legend.group(0, 2, b"its number")
        for key in range(3):
            legend.offer(key, b"", entry - REAL_DIE + 1, key + 1)
    elif entry == CARD_KEY:
        legend.offer(0, b"race's winner", CYAN)
        legend.offer(1, b"race's loser", ORANGE)
    else:
        if rules.tile(cursor):
            legend.offer(2, b"take it off", SAND)
        else:
            legend.offer(0, b"cheer, one on", CYAN)
            legend.offer(1, b"boo, one back", ORANGE)
        legend.arrows(b"space")
