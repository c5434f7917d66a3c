"""Questions about mods that have been loaded."""
