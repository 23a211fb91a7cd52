"""The parts, wiring and printable case. `python -m hardware` makes what docs/builders/building.md shows."""
