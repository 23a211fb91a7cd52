"""The messages that change the game in hand: moves, undo and the host's fixes. Also hints, which do not."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from pyramid_rules.game import NOBODY

from .._follow.follower import UNANSWERED
from .._games.offer import Number, Offer
from .._link.follow import IN_A_MENU, back_words, fix_words, move_words, undo_words
from .asking import Asking
from .game import FollowedGame
from .messages import Handler, Message, Refused, State, Viewer, Who
from .party import Party
from .people import People
from .pyramid import ABANDONED_S, Pyramid, check_reply

# What the panel's menus do to the dice, beside the rules' own fixes: a label and a question.
_DICE_FIXES = {
    "start": ("Roll the starting places", "Put all the dice back in, and every camel on the start?"),
    "back": ("Put the undone dice back in", "Forget the rolls that were undone, and roll afresh?"),
}


@dataclass(frozen=True)
class _SentMove:
    phone: str | None  # None if the host made it for another
    game: FollowedGame  # as it stood
    move: int | None  # None for a roll

    def is_in(self, after: FollowedGame) -> bool:
        made = after.record.moves[len(self.game.record.moves) :][:1] if after.id == self.game.id else []
        return any(after.rules.is_roll(each) if self.move is None else each == self.move for each in made)


class Play:
    def __init__(self, party: Party, people: People, pyramid: Pyramid, asking: Asking) -> None:
        self._party = party
        self._people = people
        self._pyramid = pyramid
        self._asking = asking
        self._sent: _SentMove | None = None  # the latest, until the game next changes
        self._hints: dict[int, asyncio.Future[list[tuple[int | None, str]]]] = {}  # by seat; likewise
        self.handlers = {
            "move": Handler(Who.ANYONE, self._move),
            "undo": Handler(Who.ANYONE, self._undo),
            "hint": Handler(Who.ANYONE, self._hint, turn=False),
            "fix": Handler(Who.HOST, self._fix),
            "close-menu": Handler(Who.HOST, self._close_menu),
        }

    def mover_of(self, game: FollowedGame) -> str | None:
        """The phone that made the latest change, if one did. Call it once for each."""
        sent, self._sent, self._hints = self._sent, None, {}
        if not (sent and sent.is_in(game)):
            return None
        # While the cable was out, another command's phones may have moved for that seat too.
        alone = self._pyramid.status.played or len(game.record.moves) == len(sent.game.record.moves) + 1
        return sent.phone if alone else None

    async def free_bots(self) -> None:
        """A bot waits while a menu or a page is open, and at a table of phones nobody may look there."""
        pyramid, game = self._pyramid, self._pyramid.game
        if (
            game
            and game.awaits_a_bot
            and pyramid.status.left_open
            and pyramid.follower.quiet_s >= ABANDONED_S
        ):
            if any(self._people.is_here(game, seat) for seat in range(len(game.names))):
                with suppress(Refused):
                    await pyramid.act(game, back_words)

    def state(self, viewer: Viewer) -> State:
        game, is_host = self._pyramid.game, self._people.is_host(viewer)
        if game is None:
            lists: State = {key: [] for key in ("choices", "unavailable", "others", "fixes")}
            return lists | {"seat": None, "undo": None, "hint": None, "may_hint": False, "menu": False}
        seat, left_open = self._party.seat_of(game, viewer.phone), self._pyramid.status.left_open
        choices = self._choices(game, viewer)
        undoes = game.last_action and (is_host or self._plays(game, viewer))
        return {
            "seat": seat,
            "choices": _listed(choices),
            "unavailable": [] if seat is None else [each.as_json() for each in game.unavailable(seat)],
            "undo": self._undo_state(game, viewer) if undoes else None,
            "may_hint": seat is not None and game.actions.hint_job(seat) is not None,
            "hint": self._hint_state(seat, choices),
            "others": [
                {"seat": each, "name": None if each is None else game.names[each], "choices": _listed(offers)}
                for each, offers in self._others(game, viewer).items()
            ],
            "fixes": _fixes(game) if is_host else [],
            "menu": left_open == IN_A_MENU or bool(left_open and game.awaits_a_bot),
        }

    # Moves

    def _plays(self, game: FollowedGame, viewer: Viewer) -> bool:
        if game.names:
            return self._party.seat_of(game, viewer.phone) is not None
        return self._party.member_on(viewer.phone) is not None

    def _choices(self, game: FollowedGame, viewer: Viewer) -> dict[str, Offer]:
        """By id, which names the seat too, since a phone may have changed seats in the same version."""
        if not self._plays(game, viewer):
            return {}
        seat = self._party.seat_of(game, viewer.phone)
        return _by_id("any", game.choices(NOBODY)) if seat is None else _by_id(seat, game.choices(seat))

    def _others(self, game: FollowedGame, viewer: Viewer) -> dict[int | None, dict[str, Offer]]:
        found: dict[int | None, dict[str, Offer]] = {}
        if viewer.is_screen and not game.names:
            found[None] = _by_id("any", game.choices(NOBODY))
        for seat in range(len(game.names)) if self._people.is_host(viewer) else ():
            if not (game.is_bot(seat) or self._people.is_here(game, seat)):
                found[seat] = _by_id(f"for{seat}", game.blind_choices(seat))
        return {seat: offers for seat, offers in found.items() if offers}

    async def _move(self, message: Message) -> None:
        viewer, choice_id, version = message.viewer, message.get("id", str), message.get("version", str)
        if not (message.is_host or self._plays(self._pyramid.known_game(), viewer)):
            raise Refused("Take a seat first.")
        game = self._pyramid.game_at(version)
        own = self._choices(game, viewer)
        menus = (own, *self._others(game, viewer).values())
        choice = next((offers[choice_id] for offers in menus if choice_id in offers), None)
        if choice is None:
            raise Refused("That is not a move that you can make now.")
        move = _with_number(choice, message.data.get("number"))
        self._sent = sent = _SentMove(viewer.phone if choice_id in own else None, game, move)
        reply = await self._pyramid.act(game, partial(move_words, move=move))
        if reply is not UNANSWERED:
            self._sent = self._sent if reply.status == "ok" else None
        elif sent.is_in(self._pyramid.known_game()):
            return
        check_reply(reply)

    # Undo

    def _undo_asks(self, game: FollowedGame, viewer: Viewer) -> bool:
        assert game.last_action
        seat = self._party.seat_of(game, viewer.phone)
        return not (self._people.is_host(viewer) or (seat is not None and seat == game.last_action.own_to))

    def _undo_state(self, game: FollowedGame, viewer: Viewer) -> State:
        assert game.last_action
        return {"text": game.last_action.text, "asks": self._undo_asks(game, viewer)}

    async def _undo(self, message: Message) -> None:
        viewer, version = message.viewer, message.get("version", str)
        if not (message.is_host or self._plays(self._pyramid.known_game(), viewer)):
            raise Refused("Only a player or the host can undo.")
        game = self._pyramid.game_at(version)
        if game.last_action is None:
            raise Refused("There is nothing to undo.")
        if not self._undo_asks(game, viewer):
            return await self._take_back(version, message.is_host)
        seat, me = self._party.seat_of(game, viewer.phone), self._party.member_on(viewer.phone)
        name = game.names[seat] if seat is not None else me.name if me else ""
        text = f"{name} asks to undo: {game.last_action.text}"
        self._asking.ask(message.phone, name, text, partial(self._take_back, version, True), fleeting=True)

    async def _take_back(self, version: str, insist: bool) -> None:
        check_reply(await self._pyramid.act(self._pyramid.game_at(version), undo_words, insist))

    # Hints

    async def _hint(self, message: Message) -> None:
        game = self._pyramid.game_at(message.get("version", str))
        seat = self._party.seat_of(game, message.phone)
        job = None if seat is None else game.actions.hint_job(seat)
        if seat is None or job is None:
            raise Refused("A hint is for your own turn, in a game that has hints on.")
        if seat not in self._hints:
            self._hints[seat] = asyncio.ensure_future(asyncio.to_thread(job))
        await asyncio.shield(self._hints[seat])
        self._pyramid.game_at(message.get("version", str))

    def _hint_state(self, seat: int | None, choices: dict[str, Offer]) -> list[State] | None:
        if seat is None or seat not in self._hints or not self._hints[seat].done():
            return None
        return [
            {"id": key, "label": offer.label, "text": text}
            for move, text in self._hints[seat].result()
            for key, offer in choices.items()
            if offer.move == move
        ]

    # The host's fixes

    async def _fix(self, message: Message) -> State | None:
        fix_id, values = message.get("id", str), message.list_of("values", int)
        game, preview = (
            self._pyramid.game_at(message.get("version", str)),
            message.get("preview", bool, False),
        )
        if fix_id in _dice_fixes(game):
            if preview:
                return dict(zip(("text", "question"), _DICE_FIXES[fix_id], strict=True))
            await self._pyramid.command(lambda remote, _: remote.dice(*game.copy.mark[:2], fix_id))
            return None
        if fix_id not in game.fixes:
            raise Refused("That is not a fix that can be made now.")
        move = game.fixes[fix_id].move(values)
        if refusal := game.actions.refusal(move):
            raise Refused(refusal)
        if preview:
            actions = game.kind.actions(game.rules, [*game.names, "A late player"])
            return {"text": actions.tell(move).text, "question": actions.word(move).question}
        check_reply(await self._pyramid.act(game, partial(fix_words, move=move), insist=True))
        return None

    async def _close_menu(self, message: Message) -> None:
        check_reply(await self._pyramid.act(self._pyramid.game_at(self._pyramid.version), back_words))


def _by_id(prefix: object, offers: list[Offer]) -> dict[str, Offer]:
    return {f"{prefix}-{index}": offer for index, offer in enumerate(offers)}


def _listed(offers: dict[str, Offer]) -> list[State]:
    return [{"id": key, **offer.as_json()} for key, offer in offers.items()]


def _with_number(choice: Offer, number: object) -> int | None:
    if not isinstance(choice.move, Number):
        return choice.move
    if type(number) is not int or not choice.move.lowest <= number <= choice.move.highest:
        raise Refused(f"Give a number from {choice.move.lowest} to {choice.move.highest}.")
    return choice.move.move(number)


def _dice_fixes(game: FollowedGame) -> list[str]:
    return ["start"] * game.actions.may_roll_start(game.awaits_a_bot) + ["back"] * game.has_undone_rolls


def _fixes(game: FollowedGame) -> list[State]:
    of_dice: list[State] = [
        {"id": key, "label": _DICE_FIXES[key][0], "fields": []} for key in _dice_fixes(game)
    ]
    return [{"id": key, **fix.as_json()} for key, fix in game.fixes.items()] + of_dice
