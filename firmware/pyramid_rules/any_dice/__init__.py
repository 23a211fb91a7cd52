"""Any dice, for any game: a set of dice, its rolls, and at the Scores level the turns and a score sheet."""

from .rules import Rules as Rules
