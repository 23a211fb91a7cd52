"""What Camel Up hides."""

from contextlib import contextmanager

from pyramid_rules.camel_up import rules as camel
from pyramid_rules.camel_up.bets import LOSER, WINNER, card_colour, card_seat
from pyramid_rules.camel_up.track import RACERS
from pyramid_rules.game import KIND_MASK


class FinishCards:
    """Camel Up hides which colours a seat has laid, until the race ends."""

    def secret(self, dealer, seat):
        rules = dealer.rules
        laid = [rules.card(pile, index) for pile in (WINNER, LOSER) for index in range(rules.pile_size(pile))]
        return [card_colour(card) for card in laid if card_seat(card) == seat]

    @contextmanager
    def changed(self, dealer, seats, rng):
        """The same game again, but for the colours that these seats laid."""
        real, again = dealer.rules, camel.Rules()
        again.start(real.level(), real.seats(), 0)
        colours = {seat: rng.sample(range(RACERS), RACERS) for seat in seats if not real.over()}
        for move in dealer.moves:
            if move & KIND_MASK == camel.CARD and again.turn() in colours:
                move = camel.move_of(camel.CARD, colours[again.turn()].pop(), camel.move_number(move))
            assert not again.apply(move)
        dealer.rules = again
        yield
        dealer.rules = real


HIDDEN = FinishCards()
