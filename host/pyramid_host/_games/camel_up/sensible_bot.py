"""The `sensible` bot: the device's, with less effort and a rough guess at tiles, to keep `simulate` quick."""

from pyramid_rules.camel_up.bot import POUND, Bot
from pyramid_rules.camel_up.rules import TILE, Rules, move_of
from pyramid_rules.camel_up.track import CAMELS, GREY, RACERS, SPACES

from .analysis.prospects import bits, dice_left
from .analysis.solver import HostSolver

_EVERY_SEAT = 0xFF
_SAMPLES = 60
_EXACT_FROM = 2  # dice out


class SensibleBot(Bot):
    _sure_enough = 550

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, HostSolver(), _EVERY_SEAT)

    def choice(self) -> int:
        while not self.think():
            pass
        return self.decide()

    def _begin(self) -> None:
        super()._begin()
        self._samples = _SAMPLES
        self._exact_from = _EXACT_FROM

    def _survey_tiles(self, seat: int) -> None:
        """Count the landings of each die from where its camel stands now, and cheer for our own tickets."""
        rules = self._rules
        landings = [0] * (SPACES + 4)
        stakes = [0] * (SPACES + 4)
        left = dice_left(rules)
        for camel in range(CAMELS):
            if not rules.dice_out() >> min(camel, GREY) & 1:
                chance = POUND * (left - 1) // left // (3 if camel < RACERS else 6)
                for steps in (1, 2, 3):
                    space = max(rules.space(camel) + (steps if camel < RACERS else -steps), 0)
                    landings[space] += chance
                    stakes[space] += (rules.tickets(seat) >> camel * 4 & 15).bit_count()
        landings[0] = 0  # no tile lies on 0, where the rolls past the line were counted
        best = max((0, *bits(rules.open_spaces())), key=landings.__getitem__)
        worth = landings[best] - landings[rules.tile_of(seat)]
        self._offer(move_of(TILE, 1 if stakes[best] else 0, best), worth)

    def _weigh_tile(self, seat: int, out: int) -> None:
        """It tries none."""
