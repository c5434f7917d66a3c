"""The level editor. It works on a `Drawing`, and no game runs until the level is tried."""
