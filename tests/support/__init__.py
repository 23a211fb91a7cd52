"""What the tests and benches share: real MicroPython builds, and ways to run the firmware on them."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIRMWARE = ROOT / "firmware"
CASES_FOLDER = ROOT / "tests" / "cases"
