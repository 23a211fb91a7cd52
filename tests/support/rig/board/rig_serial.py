"""The serial port of the WebAssembly build, which cannot poll its own input. It allocates nothing."""

_READY = (None,)


class Serial:
    """Stands for `sys.stdin`, `sys.stdout`, their buffers and a poller, all at once."""

    def __init__(self, wires):
        self.buffer = self
        self._wires = wires
        self._byte = bytearray(1)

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

    def write(self, data, offset=0, count=None):
        if count is None:
            self._wires.send(b"S", data)
            return
        for at in range(offset, offset + count):  # since a slice would allocate
            self._byte[0] = data[at]
            self._wires.send(b"S", self._byte)
