"""A game with seats that tells each move in words, and has pages for the standing and the last moves."""

from pyramid_rules.compat import const, once

from ..drivers.sound import FANFARE
from ..storage.journal import MOST_MOVES
from .game_screen import GameScreen
from .keys import BACK, LEFT, OK
from .lights import BLINK, DIM, LABEL_ROW, MATRIX_WIDTH, SEAT_COLOURS
from .pixels import COLUMNS, copy
from .text import HEADLINE_LETTERS, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.game import Game

    from ..device import Device
    from .legend import Legend
    from .lights import Lights

_MOST_SEATS = const(10)
_FIRST_ROW = const(2)
_FOOTER_ROW = const(7)
_ROWS = const(5)
_LONGEST_SEARCH = const(24)  # moves, for those worth listing
_ENDINGS = const((b"st", b"nd", b"rd", b"th"))


def put_place(text: Text, ahead: int) -> Text:
    return text.number(ahead + 1).put(_ENDINGS[min(ahead, 3)])


def light_count(lights: "Lights", count: int, colour: int) -> None:
    """A number of up to three digits, in the middle of the matrix."""
    x = 10 if count > 99 else 8 if count > 9 else 6
    while True:
        lights.letter(x, 48 + count % 10, colour)
        count //= 10
        x -= 4
        if not count:
            return


class PagedScreen(GameScreen):
    """Page 0 is play. The game's own pages follow, then the standing, then the last moves.

    A move does not say who made it, and the rules cannot keep that, since journals hold a digest of their
    state. So this screen keeps a `note` for each move, which it works out by replaying the game as it opens.
    """

    @once
    def __init__(self, device: "Device") -> None:
        super().__init__(device)
        self.page = 0
        self.turned = False
        self.notes = bytearray(MOST_MOVES + 1)
        self._entry = Text(3)
        self._figures = [0] * _MOST_SEATS  # by seat
        self._ahead = bytearray(_MOST_SEATS)  # by seat: how many have more
        self._order = bytearray(_MOST_SEATS)  # the seat on each line
        match = self.match
        replayed = type(match.rules)()
        replayed.start(match.level, match.seats, match.options)
        for index in range(match.count):
            move = match.move(index)
            self.notes[index] = self.note(replayed, move)
            replayed.apply(move)

    # What a game supplies

    def note(self, rules: "Game", move: int) -> int:
        """A byte to keep with a move, from the rules just before it."""
        return max(rules.turn(), 0)

    def tell(self, move: int, note: int, text: Text, before: bool) -> None:
        """Say what a move does, in two rows. With `before`, the rules stand just before it."""
        raise NotImplementedError

    def is_fix(self, move: int) -> bool:
        raise NotImplementedError

    def is_listed(self, move: int) -> bool:
        return True

    def announce(self, move: int) -> None:
        """Sound and say what follows a move that was made, or a roll that has landed, but for the winners."""
        raise NotImplementedError

    def own_pages(self) -> int:
        return 0

    def figure(self, seat: int) -> int:
        """What the standing is sorted by."""
        return int(self.match.rules.score(seat))

    def put_title(self, text: Text) -> None:
        text.put(b"Scores")

    def put_standing(self, text: Text, seat: int) -> None:
        """What follows a player's name while the game is on."""
        self.put_figure(text, seat)

    # Moves

    def refresh(self) -> None:
        self.page = 0
        self.turned = False
        if self.match.rules.over():
            self.open_standing(False)

    def play(self, move: int, joined: bool = False) -> bool:
        match = self.match
        self.notes[match.count] = note = self.note(match.rules, move)
        fixing = self.is_fix(move) and not match.rules.check(move)
        if fixing:  # now, while the old value stands
            self.tell(move, note, self.device.panel.notice(b"Fixed: "), True)
        played = super().play(move, joined)
        if played:
            if not fixing:
                self.device.panel.notice(b"")
            self._follow(move)
        return played

    def roll(self, joined: bool = False) -> bool:
        self.notes[self.match.count] = self.note(self.match.rules, 0)
        rolled = super().roll(joined)
        if rolled:
            self.device.panel.notice(b"")
        return rolled

    def landed(self) -> None:
        super().landed()
        self._follow(self.match.move(-1))

    def _follow(self, move: int) -> None:
        self.refresh()
        self.announce(move)
        if self.match.rules.over():
            self.device.sound.play(FANFARE)
            self.say_winners()

    def tell_undone(self, move: int, text: Text) -> None:
        self.tell(move, self.notes[self.match.count], text, True)

    def tell_made(self, index: int, text: Text) -> None:
        move = self.match.move(index)
        if self.is_fix(move):
            text.put(b"Fixed: ")
        self.tell(move, self.notes[index], text, False)

    def put_names(self, text: Text, seats: int, room: int) -> bool:
        """Name the seats of a mask, if they fit in `room` letters."""
        names = self.names
        for seat in range(_MOST_SEATS):
            if seats >> seat & 1:
                room -= len(names[seat]) + (3 if seats >> seat > 1 else 0)
        if room >= 0:
            for seat in range(_MOST_SEATS):
                if seats >> seat & 1:
                    text.put(names[seat]).put(b" & " if seats >> seat > 1 else b"")
        return room >= 0

    # Pages

    def cancels(self) -> bool:
        return self.turned

    def open_standing(self, asked: bool = True) -> None:
        self._rank()
        self.page = 1 + self.own_pages()
        self.turned = asked

    def turn_page(self, key: int, first: int = 0) -> None:
        """Go round the pages from `first` on. A finished game has no page 0."""
        over = self.match.rules.over()
        if over:
            first = 1
        elif not self.turned:
            self._rank()
        count = self._last_page() + 1 - first
        self.page = first + (self.page - first + (-1 if key == LEFT else 1)) % count
        self.turned = bool(self.page) and not over

    def _last_page(self) -> int:
        return self.own_pages() + (2 if self.match.rules.seats() <= _ROWS else 3)

    def _rank(self) -> None:
        """Not while drawing, where it would take too long."""
        seats = self.match.rules.seats()
        figures, order, ahead = self._figures, self._order, self._ahead
        for seat in range(seats):
            figure = figures[seat] = self.figure(seat)
            line = seat
            while line and figures[order[line - 1]] < figure:
                order[line] = order[line - 1]
                line -= 1
            order[line] = seat
        for line in range(seats):
            level = line and figures[order[line]] == figures[order[line - 1]]
            ahead[order[line]] = ahead[order[line - 1]] if level else line

    def draw_page(self, text: Text) -> None:
        if self.page == self._last_page():
            self._draw_last_moves(text)
        else:
            self._draw_standing(text, (self.page - 1 - self.own_pages()) * _ROWS)

    def offer_pages(self, legend: "Legend") -> None:
        legend.arrows(b"pages")
        if self.turned:
            legend.offer(BACK, b"close")
            legend.enough()
        legend.offer(OK, b"menu")
        legend.enough()

    def put_figure(self, text: Text, seat: int) -> None:
        text.column(COLUMNS - 6).number(self._figures[seat], 6)

    def _draw_standing(self, text: Text, first: int) -> None:
        rules = self.match.rules
        over = rules.over()
        if over:
            self._put_winners(text.headline())
        else:
            self.put_title(text.headline())
        for line in range(first, min(first + _ROWS, rules.seats())):
            seat = self._order[line]
            text.line(_FIRST_ROW + line - first)
            if over:
                put_place(text, self._ahead[seat]).column(5).put(self.names[seat])
                self.put_figure(text, seat)
            else:
                self.put_standing(text.put(self.names[seat]), seat)

    def _put_winners(self, text: Text) -> None:
        """More names than fit are left to the lines below, which begin with them."""
        winners = count = 0
        for seat in range(self.match.rules.seats()):
            if not self._ahead[seat]:
                winners |= 1 << seat
                count += 1
        if not self.put_names(text, winners, HEADLINE_LETTERS - 5):
            text.put(b"These ").number(count)
        text.put(b" win!" if count > 1 else b" wins!")

    def _draw_last_moves(self, text: Text) -> None:
        match, entry = self.match, self._entry
        text.headline().put(b"Last moves")
        row = _FIRST_ROW
        for index in range(match.count - 1, max(match.count - _LONGEST_SEARCH, 0) - 1, -1):
            if row < _FOOTER_ROW and self.is_listed(match.move(index)):
                entry.clear()
                self.tell_made(index, entry.line(0, 3).put(b"- " if row > _FIRST_ROW else b"> "))
                rows = entry.next_row()
                if row + rows <= _FOOTER_ROW:
                    copy(text.cells, row * COLUMNS, entry.cells, 0, rows * COLUMNS)
                row += rows
        text.clipped += entry.clipped
        if not match.count:
            text.line(_FIRST_ROW).put(b"None yet")

    def light_standing(self, lights: "Lights") -> None:
        """A bar for each seat, over its key. The winners' blink."""
        rules = self.match.rules
        seats, over = rules.seats(), rules.over()
        figures = self._figures
        lowest = min(figures[self._order[seats - 1]], 0)
        spread = max(figures[self._order[0]] - lowest, 1)
        width = 2 if 2 * seats <= MATRIX_WIDTH else 1
        for seat in range(seats):
            height = 1 + (LABEL_ROW - 1) * (figures[seat] - lowest) // spread
            look = 0 if not over else DIM if self._ahead[seat] else BLINK
            lights.box(seat * width, LABEL_ROW - height, width, height, SEAT_COLOURS[seat] | look)
