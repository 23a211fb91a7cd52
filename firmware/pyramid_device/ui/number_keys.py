"""How the row keys change a number, wherever one is entered."""

from pyramid_rules.compat import const

from .keys import ROW_KEYS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .legend import Legend

STEPS = const((-10, -5, -1, 0, 0, 1, 5, 10))  # by row key
_LABELS = const((b"-10", b"-5", b"-1", b"", b"", b"+1", b"+5", b"+10"))


def offer_steps(legend: "Legend", less_colour: int, more_colour: int) -> None:
    legend.group(0, 2, b"-10 -5 -1")
    legend.group(5, 7, b"+1 +5 +10")
    for key in range(ROW_KEYS):
        if STEPS[key]:
            legend.offer(key, _LABELS[key], more_colour if STEPS[key] > 0 else less_colour)
