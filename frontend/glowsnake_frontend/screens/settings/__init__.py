"""Settings, keys and mods."""
