"""The rules of play. Each is a function that takes the `World`."""
