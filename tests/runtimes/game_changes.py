"""Part of `make soak`: on real MicroPython, new games at one level, which take no restart, leak no heap."""

import sys

from pyramid_host._games import GAMES
from tests.players import menus
from tests.support.rig import UnixRig
from tests.support.tools import Unavailable

CHANGES_A_LEVEL = 25
# The heap in use wavers by a few blocks of 32 bytes, while the least leak takes one with every game.
LEAK_BYTES_A_GAME = 16
_WARMING_CHANGES = 18  # which fill the device's list of games to go on with


def heap_growth(rig, title, level, changes):
    used = []
    for count in (_WARMING_CHANGES, changes):
        for _ in range(count):
            menus.new_game(rig, title, level)
        rig.facts()  # its first report on a game takes some heap of the rig's own
        used.append(rig.facts()["heap_used"])
    return used[1] - used[0]


def main():
    levels = [(kind.title, level.label.decode()) for kind in GAMES.values() for level in kind.levels]
    try:
        with UnixRig() as rig:
            growth = {" ".join(level): heap_growth(rig, *level, CHANGES_A_LEVEL) for level in levels}
    except Unavailable as reason:
        sys.exit(str(reason))
    for level, grown in growth.items():
        print(f"{grown:>+7,} bytes of the unix port's heap after {CHANGES_A_LEVEL} more games of {level}")
    if max(growth.values()) >= LEAK_BYTES_A_GAME * CHANGES_A_LEVEL:
        sys.exit("Changing game leaks memory")


if __name__ == "__main__":
    main()
