"""The places that any screen can open, and how a menu shows each.

`app/navigation.py` has the table that says what opens at each of them.
"""

from dataclasses import dataclass

from glowsnake_frontend.text.language import later


@dataclass(frozen=True, slots=True)
class Place:
    id: str
    label: str
    """In English. A menu translates it."""
    icon: str


NEW_GAME = Place("new_game", later("New game"), "sparkles")
TWISTS = Place("twists", later("Twists"), "tornado")
MAP = Place("map", later("Campaign"), "map")
DAILY_GAME = Place("daily_game", later("Daily game"), "calendar-days")
HOST = Place("host", later("Host"), "radio-tower")
JOIN = Place("join", later("Join"), "users")
SAVES = Place("saves", later("Load"), "folder-open")
REPLAYS = Place("replays", later("Replays"), "film")
SCOREBOARD = Place("scoreboard", later("Scores"), "trophy")
ACHIEVEMENTS = Place("achievements", later("Achievements"), "award")
MODS = Place("mods", later("Mods"), "puzzle")
SETTINGS = Place("settings", later("Settings"), "settings")
KEYS = Place("keys", later("Keys"), "keyboard")
SKINS = Place("skins", later("Skins"), "shirt")
EDITOR = Place("editor", later("Editor"), "pencil")
EDIT_BOARD = Place("edit_board", later("Edit the board"), "pencil")
SAVE_LEVEL = Place("save_level", later("Save as level"), "save")
