"""The words that Sasquatch's records, pictures and dealer share."""

from pyramid_rules.sasquatch import rules as core

from ..._text.phrases import counted

UNITS = {core.SETS: "set", core.HAND: "card"}  # what each kind of tally counts
TICKS_PER_MS = 1000 // core.TICK_US


def milliseconds(time_ms: float) -> str:
    return f"{time_ms:.2f} ms"


def tally_text(unit: str, count: int, sasquatches: int) -> str:
    text = counted(count, unit)
    return f"{text} with {counted(sasquatches, 'sasquatch')}" if sasquatches else text


def race_rule(players: int, silent: int) -> str:
    """The number of the rule that says who takes the pile, when `silent` players have not slapped."""
    return "S8" if players == 2 else "S7" if silent else "S6"
