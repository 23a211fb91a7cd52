"""The games' rules: no I/O, clock or hardware. Internal; programs use `pyramid_host`."""
