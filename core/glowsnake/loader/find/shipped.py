"""The mods that come with the game, by their folders in `places.bundled()`.

Only these run unasked. Any other folder in `plugins` or `mods` is the player's own, whatever it is
called and whatever id it states.
"""

from glowsnake.files import places

_LIST = places.bundled() / "plugins" / "shipped.txt"
_LINES = _LIST.read_text("utf-8").splitlines() if _LIST.is_file() else []
FOLDERS = frozenset(line for line in _LINES if line and not line.startswith("#"))
