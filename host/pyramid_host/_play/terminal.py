"""Asks the people at the keyboard for their choices, showing each only what their seat may see."""

import sys
from collections.abc import Callable, Sequence

from rich.columns import Columns

from .._system.console import Console
from .._text.phrases import listed, printable
from .._text.words import fold
from .sitting import Sitting

_HELP = "Type a choice's number or some of its words; or 'hint', {}'undo', 'view' or 'quit'."
_UNDO_WORDS = ("undo", "/undo")
_LONG_LIST = 8
_CLEAR_SCROLLBACK = "\x1b[3J"


class Quit(Exception):
    """The people have left, or the input has ended."""


class _Undo(Exception):
    """Someone has asked to take the last choice back."""


class Terminal:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._console = Console(markup=False)
        self._people = [seat for seat, bot in enumerate(sitting.lineup.bots) if not bot]
        self._help = _HELP.format("'odds', " if sitting.dealer.HAS_ODDS else "")
        self._log: list[str] = []
        self._told = dict.fromkeys(self._people, 0)  # how much of the log each person has seen
        self._looking: int | None = None  # whose cards are on the screen
        # With piped input nobody is there to pass the keyboard to.
        self._shared = len(self._people) > 1 and sys.stdin.isatty()

    def say(self, text: str = "", style: str | None = None) -> None:
        self._console.print(text, style=style, soft_wrap=not self._console.is_terminal)

    def play(self, keep_place: Callable[[], None]) -> None:
        """Play to the game's end, or raise Quit. `keep_place` is called before every question."""
        sitting = self._sitting
        self.say(f"{sitting.lineup.kind.title}, seed {sitting.seed}: {self._seats()}", "bold")
        self._say_caveat()
        if self._people:
            self.say(self._help)
        sitting.run_own_bots()
        while not sitting.dealer.finished():
            keep_place()
            seat = sitting.dealer.decider()
            if seat != self._looking:
                self.hide_cards()
            self._tell_news([seat])
            try:
                self._hand_over(seat)
                sitting.answer(self._ask(seat))
            except _Undo:
                sitting.undo()
            sitting.run_own_bots()
        self.hide_cards()
        self._tell_news(self._people)
        self._announce_result()

    def hide_cards(self) -> None:
        if self._shared and self._looking is not None:
            self._looking = None
            if self._console.is_terminal and not self._console.is_dumb_terminal:
                self._console.clear()
                self._console.file.write(_CLEAR_SCROLLBACK)
            else:
                self.say("\n" * self._console.height)

    def _seats(self) -> str:
        lineup = self._sitting.lineup
        seats = zip(lineup.names, lineup.bots, strict=True)
        return ", ".join(f"{name} ({bot} bot)" if bot else name for name, bot in seats)

    def _say_caveat(self) -> None:
        if self._sitting.dealer.caveat:
            self.say(self._sitting.dealer.caveat, "yellow")

    def _hand_over(self, seat: int) -> None:
        if seat != self._looking and len(self._people) > 1:
            name = self._sitting.lineup.names[seat]
            self.say(f"\nPass the keyboard to {name}; the others look away.", "bold")
            while self._shared and self._read(f"{name}, press Enter to see your cards: ") in _UNDO_WORDS:
                self._undo()
        self._looking = seat

    def _tell_news(self, seats: Sequence[int]) -> None:
        dealer = self._sitting.dealer
        self._log += dealer.news
        dealer.news.clear()
        seen = [self._told[seat] for seat in (seats if self._shared else self._people)]
        news = self._log[min(seen, default=0) :]
        if news:
            self.say("\n" + "\n".join(news))
        for seat in seats if self._shared else self._people:
            self._told[seat] = len(self._log)

    def _ask(self, seat: int) -> int:
        sitting, dealer = self._sitting, self._sitting.dealer
        labels = [dealer.label(choice) for choice in dealer.choices()]
        self._show(seat, labels)
        numbers = "Enter" if len(labels) == 1 else f"1-{len(labels)}"
        while True:
            answer = self._read(f"{sitting.lineup.names[seat]} [{numbers}]> ")
            fits = matching(answer, labels)
            if answer in ("h", "hint"):
                self._hint()
            elif answer in ("v", "view"):
                self._show(seat, labels)
            elif answer in ("?", "help") or (not answer and len(labels) > 1):
                self.say(self._help)
            elif len(fits) == 1:  # even for "undo" or "odds", which may be a player's name or a card's
                return fits[0]
            elif answer in _UNDO_WORDS:
                self._undo()
            elif answer in ("odds", "/odds"):
                self._odds()
            elif fits:
                self.say(f"'{answer[:40]}' fits more than one: {', '.join(str(fit + 1) for fit in fits)}.")
            else:
                self.say(f"'{answer[:40]}' is not a choice. {self._help}")

    def _undo(self) -> None:
        if self._sitting.can_undo():
            raise _Undo
        self.say("There is nothing to undo.")

    def _hint(self) -> None:
        sensible = self._sitting.hint()  # in every game, since a seed's later play depends on the asking
        self.say("\n".join(self._sitting.dealer.hint_lines()) or f"The sensible bot would choose: {sensible}")

    def _odds(self) -> None:
        if self._sitting.dealer.HAS_ODDS:
            self._sitting.dealer.show_odds()
        else:
            self.say("This game has no odds; 'hint' asks the sensible bot.")

    def _show(self, seat: int, labels: list[str]) -> None:
        dealer = self._sitting.dealer
        self.say(f"\n{dealer.view(seat)}\n")
        if dealer.question():
            self.say(dealer.question(), "bold")
        lines = [f"{number:3}. {label}" for number, label in enumerate(labels, 1)]
        if len(lines) > _LONG_LIST and self._console.is_terminal:  # or it would push the table off the screen
            self._console.print(Columns(lines, column_first=True))
        else:
            self.say("\n".join(lines))

    def _read(self, prompt: str) -> str:
        try:
            line = input(printable(prompt))  # on a terminal, a prompt does not pass through sys.stdout
        except (EOFError, KeyboardInterrupt):
            self.say()
            raise Quit from None
        line = "".join(letter if letter.isprintable() else " " for letter in line).strip()
        if not sys.stdin.isatty():
            self.say(line[:80])  # no terminal has echoed it
        if fold(line) in ("q", "quit", "exit"):
            raise Quit
        return fold(line)

    def _announce_result(self) -> None:
        result = self._sitting.dealer.snapshot(None)
        self.say()
        for name in sorted(result.players, key=lambda name: -result.scores[name]):
            self.say(f"{result.scores[name]:5}  {name}")
        winners = result.winners
        if not result.over:
            self.say("The game stalled: it cannot reach an end, and nobody wins.", "bold")
        else:
            self.say(f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}.", "bold")
        self._say_caveat()


def matching(answer: str, labels: Sequence[str]) -> list[int]:
    """The choices that an answer could mean: by number, whole label, words or their beginnings."""
    number = answer.removesuffix(".")
    if number.isdecimal():
        return [index for index in range(len(labels)) if str(index + 1) == number.lstrip("0")]
    typed = _words(answer)
    if answer and not typed:
        return []
    tests: tuple[Callable[[list[str]], bool], ...] = (
        lambda words: words == typed,
        lambda words: all(part in words for part in typed),
        lambda words: all(any(word.startswith(part) for word in words) for part in typed),
    )
    for fits in tests:
        if found := [index for index, label in enumerate(labels) if fits(_words(label))]:
            return found
    return []


def _words(text: str) -> list[str]:
    return fold(text).translate(str.maketrans("(),:;.", "      ")).split()
