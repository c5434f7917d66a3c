"""Settings, keys, skins and mods."""
