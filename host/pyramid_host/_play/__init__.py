"""A game in the terminal: the people at the keyboard, and the file that keeps their place."""
