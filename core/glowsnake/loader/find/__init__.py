"""Finding mods in folders, zips and packages, and reading their TOML."""
