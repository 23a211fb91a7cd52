"""The table screen and the phones: follows a pyramid over the link, and serves its game."""
