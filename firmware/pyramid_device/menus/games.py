"""The menus that lead to another game: New game and Other dice."""

from pyramid_rules.catalog import GAMES

from .. import commands, modules
from .widgets import Menu, call, choose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device
    from ..ui.screen import Item
    from .seats import Seats


def pick_game(device: "Device", at: int = 0, seats: "Seats | None" = None) -> None:
    def picked(game: int) -> None:
        if seats is None:
            device.switcher.drop_screen()
        table = seats or modules.load("menus.seats").Seats(device)
        modules.load("menus.setup").pick_level(device, game, table, call(pick_game, device, game, table))

    choose(device, b"New game", [game.title for game in GAMES], picked, device.switcher.open_menu, at)


def pick_dice(device: "Device") -> None:
    items: list[Item] = []
    for index, game in enumerate(GAMES):
        level = game.levels[0]
        if level.dice_only:
            items.append((game.title, call(commands.open_dice, device, index, 0)))
            for rule in level.house_rules[:1]:  # a dice level's one house rule is a yes or no
                items.append((b"  for " + rule.label, call(commands.open_dice, device, index, 1)))
    Menu(device, b"Dice for", items, device.switcher.open_menu)
