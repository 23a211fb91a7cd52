"""The one web server, for the table screen, the phones and the simulator's page."""
