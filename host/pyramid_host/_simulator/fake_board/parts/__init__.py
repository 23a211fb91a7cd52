"""Models of what can be wired to the board, and of what a person sees of it."""
