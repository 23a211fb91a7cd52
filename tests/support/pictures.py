"""Redraws the manual's pictures: `python -m tests.support.pictures FOLDER` asks each player for its own."""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path

from . import ROOT

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for found in pkgutil.iter_modules([str(ROOT / "tests" / "players")]):
        player = import_module(f"tests.players.{found.name}")
        if hasattr(player, "pictures"):
            print(found.name, flush=True)
            player.pictures(folder)
