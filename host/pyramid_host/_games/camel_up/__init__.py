"""Camel Up on the host: positions, notation and the dealer."""
