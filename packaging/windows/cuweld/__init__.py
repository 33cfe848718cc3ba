"""Holds cuweld.exe and its data. The program is the command `cuweld`, or `py -m cuweld`."""
