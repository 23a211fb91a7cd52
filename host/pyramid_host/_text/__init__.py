"""Text as people type it, and small phrases for them to read."""
