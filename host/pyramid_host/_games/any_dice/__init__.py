"""Any dice on the host: sets, their files, and the game's records and pictures."""
