"""`pyramid roll`: dice as people write them, their totals and their odds."""
