"""A page's message, who may send it, and its refusal."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple, TypeVar

ValueT = TypeVar("ValueT")

State = dict[str, object]

NONSENSE = "That message makes no sense."
MOVED_ON = "The game has moved on. Look again."


class Refused(Exception):
    """Its text is a sentence for the player."""


def sentence(cause: object) -> str:
    text = str(cause).rstrip(".")
    return f"{text[:1].upper()}{text[1:]}{'.' * (not text.endswith('?'))}"


@dataclass(frozen=True)
class Viewer:
    phone: str | None = None  # a digest of its cookie
    is_screen: bool = False  # the table screen on this computer


@dataclass(frozen=True)
class Message:
    viewer: Viewer
    is_host: bool
    data: dict[str, Any]
    game_id: str | None  # of the game in hand when it came

    @property
    def phone(self) -> str:
        if self.viewer.phone is None:
            raise Refused("Only a phone can do that.")
        return self.viewer.phone

    def check_host(self) -> None:
        if not self.is_host:
            raise Refused("Only the big screen or the host's phone can do that.")

    def has(self, key: str) -> bool:
        return self.data.get(key) is not None

    def get(self, key: str, kind: type[ValueT], default: ValueT | None = None) -> ValueT:
        return checked(self.data[key] if self.has(key) else default, kind)

    def list_of(self, key: str, kind: type[ValueT]) -> list[ValueT]:
        return [checked(each, kind) for each in self.get(key, list, [])]


def checked(value: object, kind: type[ValueT]) -> ValueT:
    """True is no number, and half a surrogate pair is no text."""
    if not (isinstance(value, kind) and type(value) is kind):
        raise Refused(NONSENSE)
    if isinstance(value, str) and any("\ud800" <= letter <= "\udfff" for letter in value):
        raise Refused(NONSENSE)
    return value


class Who(Enum):
    ANYONE = "anyone"  # but the handler may look closer
    HOST = "host"


class Handler(NamedTuple):
    """`do` may return more for the answer. Those that take their `turn` never overlap."""

    who: Who
    do: Callable[[Message], Awaitable[State | None]]
    turn: bool = True
