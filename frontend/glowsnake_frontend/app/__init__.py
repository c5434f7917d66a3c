"""The app, its loop, and the screen for each place."""
