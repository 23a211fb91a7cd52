"""Camel Up, second edition: its rules, its odds and its bot."""

from .rules import Rules as Rules
