"""Finds the firmware's sources, in a checkout or in an installed wheel."""

from pathlib import Path

import pyramid_rules

PACKAGES = ("pyramid_rules", "pyramid_device")
BOARDS = {"devkit": "an ESP32 DevKit, with keys and lights", "cyd": "the touch board, ESP32-2432S028R"}
BOARD_RECORD = "board"  # the file in which a device keeps one of those names


def firmware_sources() -> dict[str, Path]:
    """Every firmware file, by its path on the board."""
    root = Path(pyramid_rules.__file__).parent.parent
    packaged_main = Path(__file__).with_name("firmware_main.py")
    sources = {"main.py": packaged_main if packaged_main.exists() else root / "main.py"}
    for package in PACKAGES:
        for path in sorted((root / package).rglob("*.py")):
            sources[path.relative_to(root).as_posix()] = path
    return sources


def firmware_texts() -> dict[str, str]:
    return {name: path.read_text(encoding="utf-8") for name, path in firmware_sources().items()}
