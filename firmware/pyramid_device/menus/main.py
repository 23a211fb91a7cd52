"""The menu that OK opens. A submenu rebuilds its parent, so that none keeps the old game's code alive."""

from pyramid_rules.catalog import GAMES

from .. import modules
from ..drivers.sound import DONE
from ..storage import settings
from .widgets import Menu, call, choose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..device import Device
    from ..storage.store import Recent
    from ..ui.screen import Item

_SETTINGS = (
    (settings.BRIGHTNESS, b"Brightness: ", (b"1", b"2", b"3", b"4", b"5")),
    (settings.SOUND, b"Sound: ", (b"off", b"quiet", b"loud")),
    (settings.TUMBLE, b"Tumble: ", (b"short", b"normal", b"long")),
)


def main_menu(device: "Device") -> None:
    items: list[Item] = []
    title = b"Dice Pyramid"
    if device.switcher.home is not None:
        match = device.match
        game = GAMES[match.game]
        title = game.title
        items = device.switcher.home.menu_items()
        if match.pending_count():
            items.append((b"Put undone dice in", call(_put_back, device)))
        if not game.levels[match.level].dice_only:
            items.append((b"Again, same seats", lambda: _set_up(device).again(device)))
    items.append((b"New game", call(_pick_game, device, 0)))
    if _unfinished(device):
        items.append((b"Continue", call(_continue_menu, device)))
    items.append((b"Other dice", call(_dice_menu, device)))
    items.append((b"Settings", call(_settings_menu, device, 0)))
    Menu(device, title, items)


def _set_up(device: "Device") -> "Any":
    """The set-up menus, which take the room of the game's screen."""
    device.switcher.put_away()
    return modules.load("menus.setup")


def _pick_game(device: "Device", at: int) -> None:
    def picked(game: int) -> None:
        _set_up(device).pick_level(device, game, call(_pick_game, device, game))

    choose(device, b"New game", [game.title for game in GAMES], picked, device.switcher.open_menu, at)


def _put_back(device: "Device") -> None:
    device.match.put_back()
    device.switcher.return_to_game()
    device.panel.notice(b"The next roll is new")


def _unfinished(device: "Device") -> "list[Recent]":
    others = device.store.recent()[0 if device.switcher.home is None else 1 :]
    return [recent for recent in others if not GAMES[recent.game].levels[recent.level].dice_only]


def _continue_menu(device: "Device") -> None:
    items: list[Item] = []
    for recent in _unfinished(device):
        game = GAMES[recent.game]
        detail = b"%dp" % recent.seats if recent.seats else game.levels[recent.level].label
        items.append((game.title + b" " + detail, call(_continue, device, recent)))
    Menu(device, b"Continue, latest 1st", items, device.switcher.open_menu)


def _continue(device: "Device", recent: "Recent") -> None:
    if not device.switcher.resume(recent.number, recent.game):
        device.panel.notice(b"That game cannot be opened")


def _dice_menu(device: "Device") -> None:
    items: list[Item] = []
    for index, game in enumerate(GAMES):
        level = game.levels[0]
        if level.dice_only:
            items.append((game.title, call(device.switcher.open_dice, index, 0)))
            for rule in level.house_rules[:1]:  # a dice level's one house rule is a yes or no
                items.append((b"  for " + rule.label, call(device.switcher.open_dice, index, 1)))
    Menu(device, b"Dice for", items, device.switcher.open_menu)


def _settings_menu(device: "Device", at: int) -> None:
    labels = [label + values[device.settings[setting]] for setting, label, values in _SETTINGS]
    choose(device, b"Settings", labels, lambda row: _change(device, row), device.switcher.open_menu, at)


def _change(device: "Device", row: int) -> None:
    setting, _, values = _SETTINGS[row]
    device.settings[setting] = (device.settings[setting] + 1) % len(values)
    device.store.save_settings()
    device.apply_settings()
    device.sound.play(DONE)
    _settings_menu(device, row)
