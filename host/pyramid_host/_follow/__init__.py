"""Follows a pyramid over the link, and files what it plays. Both jobs have a thread of their own."""
