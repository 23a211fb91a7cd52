"""All that can be asked of the device, by its menus and its link alike. It is loaded on demand.

Each command returns the word that the link answers with: `ok`, or why not. `play`, `fix` and `undo` are in
moves.py.
"""

from pyramid_rules.catalog import GAMES
from pyramid_rules.compat import const

from .storage import journal, saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .device import Device

_WARNING_MS = const(7500)


def begin(device: "Device", header: journal.Header, opening: "list[int] | None" = None) -> bytes:
    """Begin a game, with any `opening` moves that set it up. Dice have no beginning, so they are resumed."""
    store = device.store
    dice_only = GAMES[header.game].levels[header.level].dice_only
    if dice_only:
        for recent in store.recent():
            same_dice = recent.game == header.game and recent.level == header.level
            if same_dice and resume(device, recent.number, recent.game) == b"ok":
                if header.options != device.match.options:  # the same dice are counted afresh
                    store.carry_on(header.options)
                return b"ok"
    rules = device.switcher.load_rules(header.game)
    if rules.start(header.level, header.seats, header.options):
        return b"refused"
    if not (store.make_room(dice_only) or dice_only):
        return b"full"
    store.begin(header, rules, lambda: _set_up(device, opening))
    return b"ok"


def _set_up(device: "Device", opening: "list[int] | None") -> None:
    if opening is not None:
        for at, move in enumerate(opening):
            device.match.play(move, at > 0)
        device.match.note(journal.SET_UP, 0)


def rematch(device: "Device") -> "tuple[journal.Header, list[int] | None]":
    """What `begin` needs for another game like the one in hand, with any who joined that late."""
    with open(saves.journal_path(device.store.listed[0].number), "rb") as file:
        header = journal.read_header(file)
    header.seats = max(header.seats, device.match.rules.seats())
    return header, device.switcher.fixer().opening()


def open_dice(device: "Device", game: int, options: int = 0) -> bytes:
    return begin(device, journal.Header(game, 0, 0, options))


def resume(device: "Device", number: int, game: int) -> bytes:
    if not device.store.resume(number, device.switcher.load_rules(game)):
        return b"missing"
    if device.match.warning:
        device.panel.notice(device.match.warning, _WARNING_MS)
    return b"ok"


def restore(device: "Device") -> None:
    """Open the game that was last played. A new device rolls the first game's dice."""
    for recent in device.store.recent():
        if resume(device, recent.number, recent.game) == b"ok":
            return
    open_dice(device, 0)


def name(device: "Device", seat: int, line: bytes, bot: bool = False) -> bytes:
    """Say who has a seat of the game in hand, or will have it once they join."""
    match = device.match
    bots = match.bots & ~(1 << seat) | bot << seat
    everyone = (1 << match.seats) - 1
    if bot and not (GAMES[match.game].levels[match.level].has_bots and seat < match.seats):
        return b"refused"
    if bot and bots & everyone == everyone:  # one seat must be a person's
        return b"refused"
    device.store.name_seat(seat, line, bots)
    device.panel.redraw()
    return b"ok"
