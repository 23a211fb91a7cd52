"""All that lies below the firmware, in the Python that both CPython and MicroPython run.

`board` and `chip` are the ESP32, `modules` is what the firmware imports, and `pyramid` wires `parts` to it.
The package imports nothing from the host. What the firmware's calls reach in play allocates nothing and
keeps to 31-bit integers, up to the point where bytes are handed to a part.
"""
