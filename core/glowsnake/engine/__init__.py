"""The state of play, the five phases of a step, and what an AI sees. No files, no real clock."""
