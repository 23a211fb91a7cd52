"""What each game hides, and how to change that and nothing else. Every dealt game needs an entry below."""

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


class HandsAndDeck:
    def hands(self, dealer):
        return dealer.hands

    def deck(self, dealer):
        return dealer.pile

    def secret(self, dealer, seat):
        return sorted(map(str, self.hands(dealer)[seat]))

    @contextmanager
    def changed(self, dealer, seats, rng):
        """These seats' hands and the deck are shuffled together and dealt again, each to its old size."""
        places = [self.deck(dealer), *(self.hands(dealer)[seat] for seat in seats)]
        real = [list(place) for place in places]
        pool = [card for place in real for card in place]
        rng.shuffle(pool)
        _refill(places, [[pool.pop() for _ in place] for place in real])
        yield
        _refill(places, real)


class HandsAndDrawnCard(HandsAndDeck):
    @contextmanager
    def changed(self, dealer, seats, rng):
        real = dealer.drawn
        with super().changed(dealer, seats, rng):
            if real and dealer.decider() in seats:
                dealer.drawn = dealer.hands[dealer.decider()][-1]
            yield
        dealer.drawn = real


class ResourcesAndPack(HandsAndDeck):
    def hands(self, dealer):
        return [rider.resources for rider in dealer.table.riders]

    def deck(self, dealer):
        return dealer.table.pack


def _refill(places, contents):
    for place, cards in zip(places, contents, strict=True):
        place.clear()
        place.extend(cards)


HIDDEN = {
    "camel-up": FinishCards(),
    "camper-damper": HandsAndDrawnCard(),
    "sasquatch": HandsAndDeck(),
    "bikepacking": ResourcesAndPack(),
}
