"""Camper Damper on the panel."""
