"""What `hint` and `odds` tell a person in a game of Camel Up."""

from collections.abc import Sequence

from pyramid_rules.camel_up import Rules

from ..actions import GameActions
from ..position import Position
from . import chances
from .hints import hints
from .odds_table import print_odds

_HEADING = "Best first, in pounds"
_SHOWN = 5
_RACES = 2000


def hint_lines(actions: GameActions, choices: Sequence[int]) -> list[str]:
    best = hints(actions.rules, actions.names)[:_SHOWN]
    width = max(len(_HEADING) - 5, *(len(actions.word(hint.move).typed) for hint in best))
    lines = [f"{_HEADING:{width + 5}}   worth  all told"]
    for hint in best:
        worth = f"{'' if hint.exact else '~'}{hint.worth:+z.2f}"
        choice = f"{choices.index(hint.move) + 1:3}. {actions.word(hint.move).typed:{width}}"
        lines.append(f"{choice}  {worth:>6}  {hint.value:+z8.2f}")
    return [*lines, "Worth is the average payout (~ an estimate); all told also counts the rivals."]


def show_odds(rules: Rules) -> None:
    position = Position.of(rules)
    print_odds(position, chances.leg_odds(position), chances.race_estimate(position, _RACES))
