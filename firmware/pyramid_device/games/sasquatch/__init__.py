"""Camping with Sasquatch on the panel."""
