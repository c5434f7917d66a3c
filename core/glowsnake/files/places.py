"""Where the bundled mods and the player's files are."""

import os
import sys
from pathlib import Path

from glowsnake.files.folder import Folder, fold


def bundled() -> Path:
    """The folder that holds `plugins` and `mods`: in the installed package, or the checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / "bundled" if (package / "bundled").is_dir() else package.parent.parent


def home() -> Path:
    """The folder of the player's config, mods, saves and scores. It may not exist yet."""
    if chosen := os.environ.get("GLOWSNAKE_HOME"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("glowsnake", appauthor=False, roaming=True)


def player_mod_folders() -> list[Path]:
    """The player's `mods`, and in a standalone build the one beside the executable."""
    beside = [Path(sys.executable).parent / "mods"] if getattr(sys, "frozen", False) else []
    spelt = [name for name in Folder(home(), "").names() if fold(name) == "mods"]
    return [*(home() / name for name in spelt or ["mods"]), *beside]
