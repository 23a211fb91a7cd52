"""What is kept in flash: journals, settings and the list of games to go on with."""
