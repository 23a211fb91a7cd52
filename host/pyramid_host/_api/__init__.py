"""What the public names of `pyramid_host` are made of."""
