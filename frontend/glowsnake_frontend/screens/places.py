"""The places that any screen can open, and how a menu shows each.

`app/navigation.py` has the table that says what opens at each of them.
"""

from dataclasses import dataclass

from glowsnake_frontend.text.language import tr_later


@dataclass(frozen=True, slots=True)
class Place:
    id: str
    label: str
    """In English. A menu translates it."""
    icon: str


NEW_GAME = Place("new_game", tr_later("New game"), "sparkles")
TWISTS = Place("twists", tr_later("Twists"), "tornado")
HOST = Place("host", tr_later("Host"), "radio-tower")
JOIN = Place("join", tr_later("Join"), "users")
SAVES = Place("saves", tr_later("Load"), "folder-open")
REPLAYS = Place("replays", tr_later("Replays"), "film")
SCOREBOARD = Place("scoreboard", tr_later("Scores"), "trophy")
MODS = Place("mods", tr_later("Mods"), "puzzle")
SETTINGS = Place("settings", tr_later("Settings"), "settings")
KEYS = Place("keys", tr_later("Keys"), "keyboard")
EDITOR = Place("editor", tr_later("Editor"), "pencil")
EDIT_BOARD = Place("edit_board", tr_later("Edit the board"), "pencil")
SAVE_LEVEL = Place("save_level", tr_later("Save as level"), "save")
