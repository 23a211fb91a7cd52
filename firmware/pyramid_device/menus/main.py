"""The menu that OK opens. A submenu rebuilds it, so that none keeps the old game's code alive."""

from pyramid_rules.catalog import GAMES

from .. import modules
from .widgets import NONE, Confirm, Menu, call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device
    from ..ui.screen import Item


def show(device: "Device") -> None:
    items: list[Item] = []
    title = b"Dice Pyramid"
    others = device.store.recent()
    at = 0
    match = device.match
    if match.rules:
        game = GAMES[match.game]
        title = game.title
        others = others[1:]
        items = (device.switcher.home or device.switcher.fixer()).menu_items()
        if match.pending_count():
            items.append((b"Put undone dice in", call(_ask_put_back, device)))
        if game.levels[match.level].dice_only:
            at = NONE  # its entries act at once, and a double tap on OK must not
        else:
            items.append((b"Again, same seats", call(_ask_again, device)))
    items.append((b"New game", lambda: modules.load("menus.games").pick_game(device)))
    kept = [
        recent for recent in others if recent.begun and not GAMES[recent.game].levels[recent.level].dice_only
    ]
    if kept:
        items.append((b"Continue", lambda: modules.load("menus.kept").Games(device, kept)))
    items.append((b"Other dice", lambda: modules.load("menus.games").pick_dice(device)))
    if match.rules:
        items.append((b"Tonight's wins", lambda: modules.load("menus.wins").Wins(device)))
    items.append((b"Settings", lambda: modules.load("menus.settings").show(device)))
    Menu(device, title, items, None, at)


def _ask_again(device: "Device") -> None:
    question = b"Start a new game with the same seats? This one stays under Continue."
    Confirm(device, b"Again", question, call(_again, device), device.switcher.open_menu)


def _again(device: "Device") -> None:
    header, opening = modules.load("commands").rematch(device)
    device.switcher.show_loading(lambda: modules.load("menus.setup").begin(device, header, opening))


def _ask_put_back(device: "Device") -> None:
    question = b"Forget the rolls that were undone, and roll afresh?"
    Confirm(device, b"Undone dice", question, call(_put_back, device), device.switcher.open_menu)


def _put_back(device: "Device") -> None:
    device.match.put_back()
    device.switcher.return_to_game()
    device.panel.notice(b"The next roll is new")
