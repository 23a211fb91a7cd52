"""What every screen stands on: the panel that shows it, and the gestures that work it."""
