"""The screens of Any dice."""

from pyramid_rules.compat import const

MOST_DICE_MOVES = const(1900)  # the rest of a journal is kept for the last scores and the end
