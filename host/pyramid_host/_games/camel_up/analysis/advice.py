"""What `hint` and `odds` tell a person in a game of Camel Up."""

from ..dealer import GameDealer
from ..position import Position
from . import chances
from .hints import hints
from .odds_table import print_odds

_HEADING = "Best first, in pounds"
_SHOWN = 5
_RACES = 2000


def hint_lines(dealer: GameDealer) -> list[str]:
    choices = dealer.choices()
    best = hints(dealer.rules, dealer.names)[:_SHOWN]
    width = max(len(_HEADING) - 5, *(len(dealer.label(hint.move)) for hint in best))
    lines = [f"{_HEADING:{width + 5}}   worth  all told"]
    for hint in best:
        worth = f"{'' if hint.exact else '~'}{hint.worth:+z.2f}"
        choice = f"{choices.index(hint.move) + 1:3}. {dealer.label(hint.move):{width}}"
        lines.append(f"{choice}  {worth:>6}  {hint.value:+z8.2f}")
    return [*lines, "Worth is the average payout (~ an estimate); all told also counts the rivals."]


def show_odds(dealer: GameDealer) -> None:
    position = Position.of(dealer.rules)
    print_odds(position, chances.leg_odds(position), chances.race_estimate(position, _RACES))
