"""Takes a board, blank or not, to a working pyramid."""
