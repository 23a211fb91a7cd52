"""The commands that come in the middle of a game, so they allocate nothing. Each answers as the others do.

They are apart from those, since a table screen keeps them in memory.
"""

from pyramid_rules.compat import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .device import Device

A_ROLL = const(-1)  # in place of a move


def play(device: "Device", move: int) -> bytes:
    """Make a player's move, or `A_ROLL`, as the game's own keys do."""
    home = device.switcher.home
    seat = device.match.rules.turn()
    if home is None:
        return b"menu"
    if seat >= 0 and device.match.bots >> seat & 1:
        return b"bot"
    return b"ok" if (home.roll() if move == A_ROLL else home.play(move)) else b"refused"


def fix(device: "Device", move: int) -> bytes:
    """Close any menu and make a move out of turn. The game's screen makes it once it is back."""
    switcher = device.switcher
    if device.panel.screen is not switcher.home:
        switcher.return_to_game()
    if switcher.home is None:
        switcher.waiting_move = move
        return b"ok"
    return b"ok" if switcher.home.play(move) else b"refused"


def undo(device: "Device") -> bytes:
    """Take back the last action, as holding Back does."""
    home = device.switcher.home
    if home is None:
        return b"menu"
    return b"ok" if home.undo() else b"refused"
