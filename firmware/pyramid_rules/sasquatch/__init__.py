"""Camping with Sasquatch: its rules and its actions."""

from .rules import Rules as Rules
