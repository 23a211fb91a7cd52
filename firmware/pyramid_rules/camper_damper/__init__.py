"""Camper Damper: its rules and its actions."""

from .rules import Rules as Rules
