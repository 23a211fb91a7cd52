"""Camping with Sasquatch on the host: its record lines, its deck and its dealer."""
