"""A game looked back on: its story and scores, and for Camel Up its choices and luck.

See docs/reference/odds.md.
"""
