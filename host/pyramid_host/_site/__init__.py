"""The static site: the simulator's page, with the firmware and the fake board running in the browser."""
