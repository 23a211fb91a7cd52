"""The evening's results, kept as each game is left. With no clock, only the table can say when it ends."""

from pyramid_rules.compat import const

from . import saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.game import Game

_PATH = const("saves/tonight")
_MOST_GAMES = const(20)
_NUMBER_DIGITS = const(6)

# The file's first line is the lowest journal number that counts. Each other is a finished game's number
# and then, after tabs, its players, each after a 1 for a win or else a 0.


def _read() -> list[bytes]:
    return saves.read_sealed(_PATH).split(b"\n")


def _with_game(lines: list[bytes], number: int, rules: "Game", names: list[bytes]) -> list[bytes]:
    line = b"%06x" % number
    if line < lines[0]:
        return lines
    games = [each for each in lines[1:] if each[:_NUMBER_DIGITS] != line]
    if rules.seats() and rules.over():
        for seat in range(rules.seats()):
            line += (b"\t1" if rules.won(seat) else b"\t0") + names[seat]
        games.append(line)
    return lines[:1] + sorted(games)[-_MOST_GAMES:]


def keep(number: int, rules: "Game", names: list[bytes]) -> None:
    before = _read()
    lines = _with_game(before, number, rules, names)
    if lines != before:
        try:
            saves.write_sealed(_PATH, b"\n".join(lines))
        except OSError:  # a full flash must not stop a change of game
            pass


def wins(number: int, rules: "Game", names: list[bytes]) -> tuple[int, dict[bytes, int]]:
    """How many games have ended, the one in hand included, and how many each of their players won."""
    games = _with_game(_read(), number, rules, names)[1:]
    counts: dict[bytes, int] = {}
    for game in games:
        for player in game.split(b"\t")[1:]:
            counts[player[1:9]] = counts.get(player[1:9], 0) + (player[:1] == b"1")
    return len(games), counts


def begin(number: int) -> None:
    """Count only from this journal on."""
    saves.write_sealed(_PATH, b"%06x" % number)
