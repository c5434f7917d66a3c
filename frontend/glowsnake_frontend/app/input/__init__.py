"""Keyboard, mouse and gamepad, on their way to the screen and the snakes."""
