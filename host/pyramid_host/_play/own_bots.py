"""Users' own bots: a Python file with `choose(view, choices)`. docs/reference/own-bots.md is the contract."""

import io
import os
import random
import sys
import traceback
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from reprlib import Repr
from types import ModuleType
from typing import Any

from .._games.dealer import Dealer
from .._games.snapshot import as_json
from .._system.errors import InputError
from .choices import find_choice, offered

MOST_CHOICES = 2000  # by one seat in one game; bots that only ever move their tiles would never end it

_BRIEF = Repr()
_BRIEF.maxstring = _BRIEF.maxother = 80


class BotError(InputError):
    """A user's bot cannot be loaded, has crashed or has made an illegal choice."""


def is_file(bot: str) -> bool:
    return bot.lower().endswith(".py")


def short_name(bot: str) -> str:
    """A word for the bot that can stand in a player's name."""
    return "".join(filter(str.isalnum, Path(bot).stem))[:20].title() or "Bot"


class OwnBot:
    """One seat's bot in one game. Each runs the file afresh, so no game or seat depends on another."""

    def __init__(self, file: str, seed: str) -> None:
        self._file = file
        self._seed = seed
        self._folder = os.getcwd()  # the bot's own working folder, which it may change
        self._path = os.path.abspath(os.path.expanduser(file))
        try:
            source = Path(self._path).read_bytes()
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise BotError(f"the bot {file} cannot be read: {reason}") from None
        module = ModuleType(f"_pyramid_bot_{zlib.crc32(os.fsencode(self._path)):08x}")
        module.__file__ = self._path
        sys.modules[module.__name__] = module  # dataclasses look their module up
        if (folder := os.path.dirname(self._path)) not in sys.path:
            sys.path.append(folder)  # last, so that a bot named random.py hides nothing
        with self._running("while loading", 0):
            exec(compile(source, self._path, "exec", dont_inherit=True), vars(module))
        self._choose: Any = vars(module).get("choose")
        if not callable(self._choose):
            raise BotError(f"the bot {file} has no function choose(view, choices)")

    def pick(self, dealer: Dealer[Any, Any], number: int) -> int:
        """The index of the seat's choice. `number` counts this seat's choices from 1."""
        seat, choices = dealer.decider(), offered(dealer)
        view = as_json(dealer.snapshot(seat))
        when = f"at {dealer.names[seat]}'s move {number}"
        with self._running(when, number):
            answer = self._choose(view, list(choices))
            index = find_choice(dealer, choices, answer)
        if index is None:
            raise BotError(
                f"the bot {self._file} made an illegal choice {when}: it returned {_BRIEF.repr(answer)},"
                f" and must return one of its {len(choices)} choices, such as '{choices[0]}'"
            )
        return index

    @contextmanager
    def _running(self, when: str, number: int) -> Iterator[None]:
        """The user's code gets a seeded `random` and no input, and prints to standard error."""
        state, streams = random.getstate(), (sys.stdin, sys.stdout)
        folder = os.getcwd()
        os.chdir(self._folder)
        random.seed(f"{self._seed}/{number}")
        sys.stdin, sys.stdout = io.StringIO(), sys.stderr
        try:
            yield
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise BotError(f"the bot {self._file} crashed {when}{self._cause(error)}") from None
        finally:
            sys.stdin, sys.stdout = streams
            random.setstate(state)
            self._folder = os.getcwd()
            os.chdir(folder)

    def _cause(self, error: BaseException) -> str:
        frames = traceback.walk_tb(error.__traceback__)
        lines: list[int | None] = [line for frame, line in frames if frame.f_code.co_filename == self._path]
        if isinstance(error, SyntaxError) and error.filename == self._path:
            lines.append(error.lineno)
        told = traceback.format_exception_only(error)  # which copes with a broken __str__
        what = next(line for line in told if not line.startswith(" ")).strip()
        if isinstance(error, SystemExit):
            what = f"it called exit({_BRIEF.repr(error.code)})"
        return f", on line {lines[-1]}: {what}" if lines and lines[-1] else f": {what}"


def seat_own_bots(bots: tuple[str, ...], seed: object) -> dict[int, OwnBot]:
    return {seat: OwnBot(bot, f"{seed}/bot {seat}") for seat, bot in enumerate(bots) if is_file(bot)}


@contextmanager
def output_kept_clear() -> Iterator[None]:
    """Standard output's descriptor leads to standard error, for what a bot writes past `sys.stdout`."""
    sys.stdout.flush()
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        sys.stdout.flush()
        os.dup2(kept, 1)
        os.close(kept)


def split_files(argument: str, built_in: list[str]) -> list[str]:
    """The bots in an argument that names a file. A path keeps its spaces, and its commas if it exists."""

    def exists(word: str) -> bool:
        return is_file(word) and os.path.isfile(os.path.expanduser(word))

    pieces, bots = argument.split(","), []
    while pieces:
        count = next((n for n in range(len(pieces), 0, -1) if exists(",".join(pieces[:n]).strip())), 1)
        piece, pieces = ",".join(pieces[:count]).strip(), pieces[count:]
        words = [word for word in piece.split() if word != "and"]
        listed = all(is_file(word) or word.lower() in built_in for word in words)
        bots += [piece] if exists(piece) or (is_file(piece) and not listed) else words
    return bots
