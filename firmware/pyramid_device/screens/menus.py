"""The menu that OK opens. A submenu rebuilds its parent, so that none keeps the old game's code alive."""

from pyramid_rules.catalog import DICE_ONLY, GAMES

from .. import modules, settings
from ..sound import DONE
from .widgets import Menu, call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device
    from ..screen import Item

_SETTINGS = (
    (settings.BRIGHTNESS, b"Brightness: ", (b"1", b"2", b"3", b"4", b"5")),
    (settings.SOUND, b"Sound: ", (b"off", b"quiet", b"loud")),
    (settings.TUMBLE, b"Tumble: ", (b"short", b"normal", b"long")),
)


def main_menu(device: "Device") -> None:
    items: list[Item] = []
    title = b"Dice Pyramid"
    if device.home is not None:
        match = device.match
        title = GAMES[match.game][2]
        items = device.home.menu_items()
        if match.pending_count():
            items.append((b"Put undone dice in", call(_put_back, device)))
        if not GAMES[match.game][3][match.level][2] & DICE_ONLY:
            items.append((b"Again, same seats", call(_set_up, device, "again")))
    items.append((b"New game", call(_set_up, device, "pick_game")))
    if _unfinished(device):
        items.append((b"Continue", call(_continue_menu, device)))
    items.append((b"Other dice", call(_dice_menu, device)))
    items.append((b"Settings", call(_settings_menu, device, 0)))
    Menu(device, title, items)


def _set_up(device: "Device", step: str) -> None:
    getattr(modules.load_screen("setup"), step)(device)


def _put_back(device: "Device") -> None:
    device.match.put_back()
    device.close()
    device.notice(b"The next roll is new")


def _unfinished(device: "Device") -> list[tuple[int, int, int, int]]:
    others = device.store.recent()[0 if device.home is None else 1 :]
    return [entry for entry in others if not GAMES[entry[1]][3][entry[2]][2] & DICE_ONLY]


def _continue_menu(device: "Device") -> None:
    items: list[Item] = []
    for number, game, level, seats in _unfinished(device):
        detail = b"%dp" % seats if seats else GAMES[game][3][level][0]
        items.append((GAMES[game][2] + b" " + detail, call(_continue, device, number, game)))
    Menu(device, b"Continue, latest 1st", items, device.open_menu)


def _continue(device: "Device", number: int, game: int) -> None:
    if not device.resume(number, game):
        device.restore()
        device.notice(b"That game cannot be opened")


def _dice_menu(device: "Device") -> None:
    items: list[Item] = []
    for game, entry in enumerate(GAMES):
        level = entry[3][0]
        if level[2] & DICE_ONLY:
            items.append((entry[2], call(device.open_dice, game, 0)))
            for rule in level[5][:1]:  # a dice level's one house rule is a yes or no
                items.append((b"  for " + rule[1], call(device.open_dice, game, 1)))
    Menu(device, b"Dice for", items, device.open_menu)


def _settings_menu(device: "Device", at: int) -> None:
    items: list[Item] = [
        (label + values[device.settings[setting]], call(_change_setting, device, row))
        for row, (setting, label, values) in enumerate(_SETTINGS)
    ]
    Menu(device, b"Settings", items, device.open_menu, at)


def _change_setting(device: "Device", row: int) -> None:
    setting, _, values = _SETTINGS[row]
    device.settings[setting] = (device.settings[setting] + 1) % len(values)
    device.store.save_settings()
    device.apply_settings()
    device.sound.play(DONE)
    _settings_menu(device, row)
