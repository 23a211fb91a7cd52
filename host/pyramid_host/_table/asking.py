"""What pages ask of the host, who answers the oldest first."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from .messages import Refused

LAPSE_S = 120
MOST_WAITING = 16

Grant = Callable[[], Awaitable[None] | None]  # may raise Refused


@dataclass
class Question:
    player: str | None
    text: str
    grant: Grant
    code: str  # the asker's page shows it too, so that the host can tell two askers apart
    lapse: asyncio.TimerHandle
    fleeting: bool  # whether it is about this moment of the game only
    declined: bool = False


class Asking:
    """Each asker has one question at most. One that is declined is kept until it lapses, to tell them so."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._questions: dict[str, Question] = {}  # by asker

    def of(self, asker: str | None) -> Question | None:
        return self._questions.get(asker or "")

    def waiting(self) -> dict[str, Question]:
        return {asker: each for asker, each in self._questions.items() if not each.declined}

    def shown(self) -> dict[str, object] | None:
        first = next(iter(self.waiting().values()), None)
        return {"player": first.player, "text": first.text, "code": first.code} if first else None

    def ask(self, asker: str, player: str | None, text: str, grant: Grant, fleeting: bool = False) -> None:
        self.withdraw(asker)
        if len(self.waiting()) >= MOST_WAITING:
            raise Refused("Too many are asking the host. Try again in a moment.")
        used = {each.code for each in self._questions.values()}
        while (code := str(1000 + secrets.randbelow(9000))) in used:
            pass
        lapse = asyncio.get_running_loop().call_later(LAPSE_S, self.withdraw, asker)
        self._questions[asker] = Question(player, text, grant, code, lapse, fleeting)
        self._on_change()

    async def answer(self, allow: bool, code: object, phone: str | None) -> None:
        """With a code, the answer cannot land on a question that has just taken another's place."""
        asker, question = next(iter(self.waiting().items()), ("", None))
        if question is None or code not in (None, question.code):
            raise Refused("That is no longer being asked.")
        if allow and asker == phone and not question.fleeting:
            raise Refused("Only the big screen can allow what you ask for yourself.")
        if allow:
            self.withdraw(asker)
            if granting := question.grant():
                await granting
        else:
            question.declined = True
        self._on_change()

    def withdraw(self, asker: str) -> None:
        if question := self._questions.pop(asker, None):
            question.lapse.cancel()
            self._on_change()

    def clear(self) -> None:
        for asker in list(self._questions):
            self.withdraw(asker)

    def clear_players(self, only_fleeting: bool) -> None:
        """For a change in the game, since a player's question is about that."""
        for asker, each in list(self._questions.items()):
            if each.fleeting or not (only_fleeting or each.player is None):
                self.withdraw(asker)
