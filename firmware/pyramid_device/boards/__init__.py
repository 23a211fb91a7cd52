"""Each board is a folder, with its own pins, drivers and inputs."""
