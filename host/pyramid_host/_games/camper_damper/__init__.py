"""Camper Damper on the host: its record lines and its dealer."""
