"""The folder of records, with its sync, statistics and exports. docs/library.md is the owner's guide."""
