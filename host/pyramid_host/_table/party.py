"""Which phone has which seat. A phone is known by its cookie."""

from .game import FollowedGame

_MOST_GAMES = 32  # whose seats are remembered, which is more than the device can go back to


class Refused(Exception):
    """Its text is a sentence for the player."""


class Seats:
    def __init__(self) -> None:
        self._by_game: dict[str, dict[str, str]] = {}  # by id, the latest last: each player's phone, by name

    def seat_of(self, game: FollowedGame, phone: str | None) -> int | None:
        phones = self._phones(game)
        return next(
            (seat for seat, name in enumerate(game.names) if phone and phones.get(name) == phone), None
        )

    def is_taken(self, game: FollowedGame, seat: int) -> bool:
        return game.names[seat] in self._phones(game)

    def sit(self, game: FollowedGame, phone: str, seat: int) -> None:
        _check_seat(game, seat)
        if self.seat_of(game, phone) == seat:
            return
        if game.is_bot(seat):
            raise Refused("A bot has that seat.")
        if self.is_taken(game, seat):
            raise Refused("That seat is taken. It can be freed on the big screen.")
        self.leave(game, phone)
        self._phones(game)[game.names[seat]] = phone

    def leave(self, game: FollowedGame, phone: str) -> None:
        """Whoever sits down next sees the seat's secrets, so such a seat is freed only in public."""
        seat = self.seat_of(game, phone)
        if seat is not None and game.has_secrets(seat):
            raise Refused("Your seat holds secret cards, so it can only be freed on the big screen.")
        phones = self._phones(game)
        for name in [name for name, holder in phones.items() if holder == phone]:
            del phones[name]

    def free(self, game: FollowedGame, seat: int) -> None:
        _check_seat(game, seat)
        self._phones(game).pop(game.names[seat], None)

    def _phones(self, game: FollowedGame) -> dict[str, str]:
        """A new game's players keep the phones that they had, by name, in the last game with any."""
        if not game.names:
            return {}
        phones = self._by_game.pop(game.id, None)
        if phones is None:
            last = next((each for each in reversed(self._by_game.values()) if each), {})
            people = (name for seat, name in enumerate(game.names) if not game.is_bot(seat))
            phones = {name: last[name] for name in people if name in last}
        self._by_game[game.id] = phones
        if len(self._by_game) > _MOST_GAMES:
            del self._by_game[next(iter(self._by_game))]
        return phones


def _check_seat(game: FollowedGame, seat: int) -> None:
    if not 0 <= seat < len(game.names):
        raise Refused("This game has no such seat.")
