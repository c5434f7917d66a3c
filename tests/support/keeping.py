"""A mod that stores things, and a player's folder as the menus offer it."""

import os
import shutil

from glowsnake_frontend.player.games import game_files

MEADOW = """
[ruleset.meadow]
default = true
size = [16, 12]
walls = "wrap"
at_start = { score = 5 }
spawn.main = { count = 0 }
"""
DIARY = """
from glowsnake import hookimpl

@hookimpl
def game_started(game, mod):
    mod.store["seed"] = game.seed
    mod.profile["games"] = mod.profile.get("games", 0) + 1
"""


def offered(catalog):
    """The files that Continue and Load lead to."""
    kept = game_files.kept(catalog)
    return [*([kept] if kept else []), *(entry.path for entry in game_files.saves(catalog))]


def copy_folder(home, target, chance):
    """As to a new machine: the files' times are new, and in no order."""
    shutil.copytree(home, target)
    for path in sorted(target.rglob("*")):
        os.utime(path, (2e9, 2e9 + chance.randrange(1000)))
    return target


def let_run(sitting, seconds):
    """Like `Sitting.wait`, but in long frames that are not drawn."""
    for _ in range(round(seconds / 0.25)):
        sitting.tick(0.25)


def close(sitting):
    """What `App.run` does when the window closes."""
    sitting.app.screen.on_quit()
    sitting.app.session.window.keep_counts()
    sitting.app._autosave.keep_unfinished()
