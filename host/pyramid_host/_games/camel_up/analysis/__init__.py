"""Camel Up's odds, hints and review: what a position and a move are worth."""
