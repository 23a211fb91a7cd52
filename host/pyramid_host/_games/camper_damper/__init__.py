"""Camper Damper on the host: its record lines, its snapshot and pictures, and its dealer."""
