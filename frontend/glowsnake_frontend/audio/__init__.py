"""Sound: clips, synthesis and playback."""
