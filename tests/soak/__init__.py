"""Seeded random play on the simulator. `python -m tests.soak --help` has the options."""
