"""The folder of records, with its sync, statistics and exports. See docs/players/library.md."""
