"""The chip and the parts wired to it: keys, LEDs, display and piezo."""
