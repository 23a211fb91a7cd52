"""Redraws the manual's pictures: `python -m tests.support.pictures FOLDER` asks each player for its own."""

import sys
from pathlib import Path

from .players import modules_with

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name, player in modules_with("pictures").items():
        print(name, flush=True)
        player.pictures(folder)
