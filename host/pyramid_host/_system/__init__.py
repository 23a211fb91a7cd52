"""What every part needs of the computer: errors, safe writes, processes, the terminal and the firmware."""
