"""The messages about people and their seats, and whose phones are here."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from .._library.names import is_unnamed
from .._link.follow import fix_words
from .._pages.colours import seat_colour
from .asking import Asking
from .game import FollowedGame
from .messages import Handler, Message, Refused, State, Viewer, Who
from .names import clean_name
from .party import Party, Person
from .pyramid import Pyramid, check_reply

HOST_GONE_S = 30.0  # for which the host's phone must have been away before another may take over


class People:
    def __init__(self, party: Party, pyramid: Pyramid, asking: Asking, on_change: Callable[[], None]) -> None:
        self.here: Counter[str | None] = Counter()  # how many pages each phone has open
        self._party = party
        self._pyramid = pyramid
        self._asking = asking
        self._on_change = on_change
        self._host_missed: tuple[Person, float] | None = None  # and since when
        self.handlers = {
            "join": Handler(Who.ANYONE, self._join),
            "sit": Handler(Who.ANYONE, self._sit),
            "ask": Handler(Who.ANYONE, self._ask),
            "leave": Handler(Who.ANYONE, self._leave),
            "enter": Handler(Who.ANYONE, self._enter),
            "remove": Handler(Who.ANYONE, self._remove),
            "host": Handler(Who.ANYONE, self._pass_on),
            "add": Handler(Who.HOST, self._add),
            "rename": Handler(Who.HOST, self._rename),
            "order": Handler(Who.HOST, self._order),
            "hand": Handler(Who.HOST, self._hand),
            "bot": Handler(Who.HOST, self._bot),
            "free": Handler(Who.HOST, self._free),
        }

    def is_host(self, viewer: Viewer) -> bool:
        host = self._party.host
        return viewer.is_screen or bool(host and viewer.phone and host.phone == viewer.phone)

    def is_here(self, game: FollowedGame, seat: int) -> bool:
        phone = self._party.phone_at(game, seat)
        return phone is not None and phone in self.here

    def watch_host(self) -> None:
        """Call it whenever the host, or who is here, may have changed."""
        host = self._party.host
        if host is None or host.phone in self.here:
            self._host_missed = None
        elif not (self._host_missed and self._host_missed[0] is host):
            self._host_missed = host, time.monotonic()
            asyncio.get_running_loop().call_later(HOST_GONE_S + 0.1, self._on_change)

    def state(self, viewer: Viewer) -> State:
        game, party = self._pyramid.game, self._party
        me = party.member_on(viewer.phone)
        return {
            "host": self.is_host(viewer),
            "host_gone": self._is_host_gone(),
            "me": me and {"id": me.id, "name": me.name},
            "party": [
                {
                    "id": person.id,
                    "name": person.name,
                    "seat": party.seat_held(game, person) if game else None,
                    "host": person is party.host,
                    "phone": person.phone is not None,
                    "here": person.phone is not None and person.phone in self.here,
                }
                for person in party.members
            ],
            "seats": [self._seat_state(game, seat) for seat in range(len(game.names))] if game else [],
            "may_enter": bool(game and me and not self._why_not_late(game, me)),
            "may_bot": bool(game and game.takes_bots),
        }

    def _seat_state(self, game: FollowedGame, seat: int) -> State:
        taken = self._party.phone_at(game, seat) is not None
        return {
            "name": game.names[seat],
            "colour": seat_colour(seat),
            "bot": game.is_bot(seat),
            "taken": taken,
            "here": self.is_here(game, seat),
            "awaited": taken and game.awaits(seat),
            "secrets": game.has_secrets(seat),
        }

    def _is_host_gone(self) -> bool:
        if self._party.host is None:
            return any(person.phone for person in self._party.members)
        return self._host_missed is not None and time.monotonic() - self._host_missed[1] >= HOST_GONE_S

    # Joining and naming

    async def _join(self, message: Message) -> None:
        phone, name = message.phone, clean_name(message.get("name", str))
        party, game = self._party, self._pyramid.game
        party.check_may_join(phone, name)
        if game:
            await self._bring_seat(game, phone, name)
        self._seat_by_name(party.join(phone, name))

    async def _bring_seat(self, game: FollowedGame, phone: str, name: str) -> None:
        """A seated phone moves to the seat of its new name, or else renames its own."""
        party = self._party
        me, own, named = party.member_on(phone), party.seat_of(game, phone), game.seat_named(name)
        if me and me.name == name:
            return
        if named not in (None, own) and own is not None:
            if not party.is_free(game, named):
                raise Refused(f"Another player in this game is called {name}.")
            party.leave(game, phone)
        elif own is not None and game.names[own] != name and not game.rules.over():
            await self._pyramid.name(game, own, name, bot=False)

    async def _add(self, message: Message) -> None:
        self._seat_by_name(self._party.join(None, clean_name(message.get("name", str))))

    def _seat_by_name(self, person: Person) -> None:
        if game := self._pyramid.game:
            self._party.seat_by_name(game, person)

    async def _rename(self, message: Message) -> None:
        party, game, name = self._party, self._pyramid.game, clean_name(message.get("name", str))
        person: Person | None
        if message.has("person"):
            person = party.member(message.get("person", str))
            seat = party.seat_held(game, person) if game and not game.rules.over() else None
        else:
            game = self._pyramid.known_game()
            seat = game.check_seat(message.get("seat", int))
            person = party.holder(game, seat)
        if person:
            party.check_name(name, person)
        if game and seat is not None:
            if game.seat_named(name) not in (None, seat):
                raise Refused(f"Another player in this game is called {name}.")
            await self._pyramid.name(game, seat, name, game.is_bot(seat))
        if person:
            person.name = name
            party.changed()
            self._seat_by_name(person)

    async def _order(self, message: Message) -> None:
        self._party.reorder(message.list_of("people", str))

    async def _remove(self, message: Message) -> None:
        if not self._names_sender(message):
            message.check_host()
        person = self._party.member(message.get("person", str))
        self._party.remove(self._pyramid.game, person)
        self._asking.withdraw(person.phone or "")

    async def _pass_on(self, message: Message) -> None:
        if not (self._names_sender(message) and self._is_host_gone()):
            message.check_host()
        person = self._party.member(message.get("person", str))
        if person.phone is None:
            raise Refused(f"{person.name} has no phone.")
        self._party.host, person.joined = person, True
        self._party.changed()

    def _names_sender(self, message: Message) -> bool:
        me = self._party.member_on(message.viewer.phone)
        return me is not None and message.data.get("person") == me.id

    # Seats

    async def _sit(self, message: Message) -> None:
        game, seat = self._pyramid.known_game(), message.get("seat", int)
        self._party.sit(game, message.phone, seat)
        self._asking.withdraw(message.phone)
        await self._name_unnamed(game, seat)

    async def _name_unnamed(self, game: FollowedGame, seat: int) -> None:
        """FOX is nobody, so the seat takes its person's name. It is theirs even if that fails."""
        person = self._party.holder(game, seat)
        if person and is_unnamed(game.names[seat]) and game.seat_named(person.name) is None:
            with suppress(Refused):
                await self._pyramid.name(game, seat, person.name, bot=False)

    async def _leave(self, message: Message) -> None:
        self._party.leave(self._pyramid.known_game(), message.phone)
        self._asking.withdraw(message.phone)

    async def _free(self, message: Message) -> None:
        self._party.free(self._pyramid.known_game(), message.get("seat", int))

    async def _ask(self, message: Message) -> None:
        phone = message.phone
        if message.has("person"):
            person = self._party.member(message.get("person", str))
            if person.phone == phone:
                raise Refused("That is you already.")
            text = f"A phone asks to be {person.name}, with any seat and secret cards."
            self._asking.ask(phone, person.name, text, partial(self._become, phone, person.id))
            return
        game, seat = self._pyramid.known_game(), message.get("seat", int)
        if self._party.seat_of(game, phone) == seat:
            raise Refused("That seat is yours already.")
        self._party.check_may_take(game, phone, seat)
        text = f"A phone asks for the seat of {game.names[seat]}, with any secret cards."
        self._asking.ask(phone, game.names[seat], text, partial(self._hand_over, phone, seat))

    def _become(self, phone: str, person_id: str) -> None:
        self._party.become(self._pyramid.game, phone, self._party.member(person_id))

    def _hand_over(self, phone: str, seat: int) -> None:
        self._party.hand_over(self._pyramid.known_game(), phone, seat)

    async def _hand(self, message: Message) -> None:
        party, game = self._party, self._pyramid.known_game()
        person, seat = party.member(message.get("person", str)), game.check_seat(message.get("seat", int))
        self._check_may_hand(game, seat, person, message.viewer)
        if game.is_bot(seat):
            game = await self._pyramid.name(game, seat, game.names[seat], bot=False)
            self._check_may_hand(game, seat, person, message.viewer)  # the bot may just have laid a card
        party.give(game, person, seat)
        await self._name_unnamed(game, seat)

    def _check_may_hand(self, game: FollowedGame, seat: int, person: Person, host: Viewer) -> None:
        own = self._party.seat_held(game, person)
        if own == seat:
            return
        if host.phone and person.phone == host.phone and game.has_secrets(seat):
            raise Refused("That seat holds secret cards, so only the big screen can hand it to you.")
        if own is not None and game.has_secrets(own):
            raise Refused(f"{person.name}'s own seat holds secret cards. Free that first.")

    async def _bot(self, message: Message) -> None:
        game, bot = self._pyramid.known_game(), message.get("bot", bool, True)
        seat = game.check_seat(message.get("seat", int))
        if game.is_bot(seat) == bot:
            raise Refused(f"{game.names[seat]} is {'' if bot else 'not '}a bot already.")
        if not game.takes_bots:
            raise Refused("Bots play only in a refereed race of Camel Up that is not over.")
        if bot and sum(not game.is_bot(each) for each in range(len(game.names))) == 1:
            raise Refused("One seat must be a person's.")
        person = self._party.holder(game, seat)
        game = await self._pyramid.name(game, seat, game.names[seat], bot)
        if person and not bot:
            self._party.give(game, person, seat)  # with the cards that the bot laid for them

    async def _enter(self, message: Message) -> None:
        game, person = self._pyramid.known_game(), self._party.member_on(message.viewer.phone)
        if message.has("person") and not self._names_sender(message):
            message.check_host()
            person = self._party.member(message.get("person", str))
        if person is None:
            raise Refused("Join the party first.")
        if why_not := self._why_not_late(game, person):
            raise Refused(why_not)
        move, seat = game.actions.late_move(), len(game.names)
        assert move is not None
        game = await self._pyramid.name(game, seat, person.name, bot=False)
        if len(game.names) != seat:
            raise Refused("Someone else has just joined. Try again.")
        check_reply(await self._pyramid.act(game, partial(fix_words, move=move), message.is_host))

    def _why_not_late(self, game: FollowedGame, person: Person) -> str:
        if self._party.seat_held(game, person) is not None or game.seat_named(person.name) is not None:
            return f"{person.name} is in this game already."
        if game.actions.late_move() is None:
            return f"Nobody can join this game now, so {person.name} is in the next."
        return ""
