"""Each game's screens, in a folder named like its rules."""
