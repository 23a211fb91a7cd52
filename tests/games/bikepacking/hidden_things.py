"""What Bikepacking hides."""

from tests.games.hidden_things import HandsAndDeck


class ResourcesAndPack(HandsAndDeck):
    def hands(self, dealer):
        return [rider.resources for rider in dealer.table.riders]

    def deck(self, dealer):
        return dealer.table.pack


HIDDEN = ResourcesAndPack()
