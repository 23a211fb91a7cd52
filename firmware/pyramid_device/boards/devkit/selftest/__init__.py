"""Checks a new build's wiring. Holding the capstone at power-on starts it."""
