"""Key bindings and gamepads."""
