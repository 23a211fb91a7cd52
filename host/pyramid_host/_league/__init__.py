"""What `pyramid stats` shows: the people's results, the tables made of them, and the page."""
