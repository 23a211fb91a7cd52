"""What Sasquatch hides."""

from tests.games.hidden_things import HandsAndDeck

HIDDEN = HandsAndDeck()
