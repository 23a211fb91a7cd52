"""What Camper Damper hides."""

from contextlib import contextmanager

from tests.games.hidden_things import HandsAndDeck


class HandsAndDrawnCard(HandsAndDeck):
    @contextmanager
    def changed(self, dealer, seats, rng):
        real = dealer.drawn
        with super().changed(dealer, seats, rng):
            if real and dealer.decider() in seats:
                dealer.drawn = dealer.hands[dealer.decider()][-1]
            yield
        dealer.drawn = real


HIDDEN = HandsAndDrawnCard()
