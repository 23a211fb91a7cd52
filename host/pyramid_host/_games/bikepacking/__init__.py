"""Dirty Filthy Bikepacking on the host: its record lines, its board and deck, its dealer and bots."""
