"""How to change what a game hides, and nothing else. A dealt game's `hidden_things` exports `HIDDEN`."""

from contextlib import contextmanager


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


def _refill(places, contents):
    for place, cards in zip(places, contents, strict=True):
        place.clear()
        place.extend(cards)
