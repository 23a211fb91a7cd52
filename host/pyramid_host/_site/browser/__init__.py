"""What runs in the page, on MicroPython's WebAssembly build. Of the host it imports only the fake board."""
