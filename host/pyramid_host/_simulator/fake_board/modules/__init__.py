"""The modules of the stock image that reach hardware. Anything that the firmware does not use is missing."""
