"""The folder of records, with its sync, statistics and exports. See docs/reference/library.md."""
