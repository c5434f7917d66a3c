"""The player's `config.toml`."""
