"""The serial port of the WebAssembly build, which cannot poll its own input. It allocates nothing."""

_READY = (None,)


class Serial:
    """Stands for `sys.stdin`, `sys.stdout`, their buffers and a poller, all at once."""

    def __init__(self, wires):
        self.buffer = self
        self._wires = wires

    def register(self, stream, events):
        pass

    def ipoll(self, timeout_ms):
        return _READY if self._wires.ring_count else ()

    def readinto(self, byte):
        wires = self._wires
        byte[0] = wires.ring[wires.ring_start]
        wires.ring_start = (wires.ring_start + 1) % len(wires.ring)
        wires.ring_count -= 1
        return 1

    def write(self, data):
        self._wires.send(b"S", data)
