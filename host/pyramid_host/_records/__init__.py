"""Game records: the plain text that a person can read, type and correct."""
