"""The process and the desktop: the log, signals, the places of keys, and mends of pyglet."""
