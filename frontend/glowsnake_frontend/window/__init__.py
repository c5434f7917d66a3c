"""The window: the app, its frame clock, the display, and which screen each place name opens."""
