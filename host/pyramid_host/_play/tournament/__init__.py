"""Many games by bots: running them on every core, and what they add up to."""
