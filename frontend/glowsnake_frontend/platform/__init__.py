"""The system: the display, the keyboard, gamepads, the log, and patches to pyglet."""
