"""The deterministic game: no files, no clock but its own, no content by name."""
