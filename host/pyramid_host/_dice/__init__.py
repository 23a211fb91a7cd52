"""Dice as people write them, for `pyramid roll`, sets and records, with their totals and their odds."""
