"""A plain model of Camel Up's Referee level, from the rules alone. It shares no code with the core.

An action is a tuple of the words of its line in a record, such as ("tile", 6, "+").
"""

RACERS = ("red", "green", "blue", "yellow", "purple")
CRAZY = ("black", "white")
LETTER = dict(zip(RACERS + CRAZY, "RGBYPKW", strict=True))


class Reference:
    def __init__(self, seats, stacks, ticket_values=(5, 3, 2, 2)):
        self.seats = seats
        self.stacks = {space: list(stack) for space, stack in stacks.items()}
        self.ticket_values = ticket_values
        self.money = [3] * seats
        self.turn = 0
        self.piles = {"winner": [], "loser": []}  # of [seat, colour or "?"]
        self.race_over = False
        self.unsettled = []
        self.prizes = {pile: [8, 5, 3, 2] + [1] * 8 for pile in self.piles}
        self._new_leg()

    def _new_leg(self):
        self.dice = [*RACERS, "grey"]
        self.tiles = {}  # space: (sign, owner)
        self.offer = {racer: list(self.ticket_values) for racer in RACERS}
        self.tickets = [[] for _ in range(self.seats)]  # of (racer, value), or None for a pyramid ticket
        self.partners = {}

    def over(self):
        return self.race_over and not self.unsettled

    def space(self, camel):
        return next(space for space, stack in self.stacks.items() if camel in stack)

    def ranking(self):
        from_the_back = [camel for space in sorted(self.stacks) for camel in self.stacks[space]]
        return [camel for camel in reversed(from_the_back) if camel in RACERS]

    def position(self):
        camels = [
            f"{space}:" + "".join(map(LETTER.get, stack)) for space, stack in sorted(self.stacks.items())
        ]
        tiles = [f"{space}:{sign}" for space, (sign, _) in sorted(self.tiles.items())]
        return " ".join([*camels, *tiles, "dice=" + "".join(LETTER.get(die, "X") for die in self.dice)])

    def _laid(self, seat):
        return [colour for pile in self.piles.values() for owner, colour in pile if owner == seat]

    def actions(self):
        if self.over():
            return []
        if self.race_over:
            _, (owner, _) = self.unsettled[0]
            return [("reveal", racer) for racer in RACERS if racer not in self._laid(owner)]
        faces = [colour for die in self.dice for colour in (CRAZY if die == "grey" else [die])]
        actions = [("roll", colour, steps) for colour in faces for steps in (1, 2, 3)]
        actions += [("ticket", racer) for racer in RACERS if self.offer[racer]]
        others = [space for space, (_, owner) in self.tiles.items() if owner != self.turn]
        for space in range(2, 17):
            beside = space - 1 in others or space + 1 in others
            if not beside and space not in self.stacks and space not in self.tiles:
                actions += [("tile", space, "+"), ("tile", space, "-")]
        laid = self._laid(self.turn)
        if len(laid) < 5:
            colours = ["?", *(racer for racer in RACERS if racer not in laid)]
            actions += [(pile, colour) for pile in self.piles for colour in colours]
        if self.seats >= 6 and self.turn not in self.partners:
            free = [seat for seat in range(self.seats) if seat != self.turn and seat not in self.partners]
            actions += [("partner", seat) for seat in free]
        return actions

    def play(self, action):
        seat = self.turn
        match action:
            case "reveal", colour:
                self.unsettled[0][1][1] = colour
                self._settle_cards()
                return
            case "ticket", racer:
                self.tickets[seat].append((racer, self.offer[racer].pop(0)))
            case "tile", space, sign:
                self.tiles = {at: tile for at, tile in self.tiles.items() if tile[1] != seat}
                self.tiles[space] = (sign, seat)
            case "partner", other:
                self.partners |= {seat: other, other: seat}
            case "roll", colour, steps:
                self.tickets[seat].append(None)
                self._roll(colour, steps)
            case pile, colour:
                self.piles[pile].append([seat, colour])
        self.turn = (seat + 1) % self.seats

    def _riders(self, camel):
        stack = self.stacks[self.space(camel)]
        return stack[stack.index(camel) + 1 :]

    def _crazy_mover(self, shown):
        carrying = [camel for camel in CRAZY if set(self._riders(camel)) & set(RACERS)]
        if len(carrying) == 1:
            return carrying[0]
        for lower, upper in (CRAZY, CRAZY[::-1]):
            if self._riders(lower)[:1] == [upper]:
                return upper
        return shown

    def _roll(self, colour, steps):
        self.dice.remove("grey" if colour in CRAZY else colour)
        camel, direction = (self._crazy_mover(colour), -1) if colour in CRAZY else (colour, 1)
        origin = self.space(camel)
        unit = [camel, *self._riders(camel)]
        del self.stacks[origin][-len(unit) :]
        target = origin + direction * steps
        sign = None
        if target in self.tiles:
            sign, owner = self.tiles[target]
            self.money[owner] += 1
            target += direction if sign == "+" else -direction
        there = self.stacks.get(target, [])
        self.stacks[target] = unit + there if sign == "-" else there + unit
        self.stacks = {space: stack for space, stack in self.stacks.items() if stack}
        if not 1 <= target <= 16:
            self._score_leg()
            self.race_over = True
            self.unsettled = [(pile, card) for pile in ("winner", "loser") for card in self.piles[pile]]
            self._settle_cards()
        elif len(self.dice) == 1:
            self._score_leg()
            self._new_leg()

    def _reward(self, ticket):
        if ticket is None:
            return 1
        first, second = self.ranking()[:2]
        return ticket[1] if ticket[0] == first else 1 if ticket[0] == second else -1

    def _score_leg(self):
        rewards = [[self._reward(ticket) for ticket in held] for held in self.tickets]
        for seat in range(self.seats):
            copied = max([0, *rewards[self.partners[seat]]]) if seat in self.partners else 0
            self.money[seat] = max(0, self.money[seat] + sum(rewards[seat]) + copied)

    def _settle_cards(self):
        right = {"winner": self.ranking()[0], "loser": self.ranking()[-1]}
        while self.unsettled and self.unsettled[0][1][1] != "?":
            pile, (seat, colour) = self.unsettled.pop(0)
            change = self.prizes[pile].pop(0) if colour == right[pile] else -1
            self.money[seat] = max(0, self.money[seat] + change)
