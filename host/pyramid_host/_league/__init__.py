"""What `pyramid stats` shows: one set of tables, drawn in the terminal or as a page."""
