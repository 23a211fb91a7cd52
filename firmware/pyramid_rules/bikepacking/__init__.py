"""Dirty Filthy Bikepacking: its rules and its actions."""

from .rules import Rules as Rules
