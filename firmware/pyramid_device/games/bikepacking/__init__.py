"""Dirty Filthy Bikepacking on the panel."""
