"""The device: drivers, screens, storage and the link. Internal; programs use `pyramid_host`."""
