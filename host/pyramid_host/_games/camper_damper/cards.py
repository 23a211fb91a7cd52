"""The names of Camper Damper's cards."""

KINDS = ("food", "shelter", "fun")  # in the rules' order, as a record spells them
CAMPING = tuple(kind.title() for kind in KINDS)
DAMPERS = tuple(f"{card} Damper" for card in CAMPING)
MONEY = "Money"
PRICE = 2  # of a Store card, in Money cards (D6)
