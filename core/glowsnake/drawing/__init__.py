"""What a game looks like: the scene, and the canvas that mods draw on."""
