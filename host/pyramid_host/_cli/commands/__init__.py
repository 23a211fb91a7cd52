"""One thin module for each subcommand of `pyramid`."""
