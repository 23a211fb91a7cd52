"""The folder of records, and what fills it and reads it. docs/library.md is the owner's guide."""
