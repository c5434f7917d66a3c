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
    note: str = ""
    """In English: a few words on what is there."""


MOST_PLAY_ENTRIES = 4
"""Of mods' entries in the menu `play`, so many are on the start screen, and the rest under More."""

MAKE = Place("make", tr_later("Make"), "hammer", tr_later("Mods, levels"))
MORE = Place("more", tr_later("More"), "ellipsis", tr_later("Friends, scores"))
NEW_GAME = Place("new_game", tr_later("New game"), "sparkles")
TWISTS = Place("twists", tr_later("Twists"), "tornado")
HOST = Place("host", tr_later("Host"), "radio-tower", tr_later("Invite friends to a game"))
JOIN = Place("join", tr_later("Join"), "users", tr_later("Play in a friend's game"))
SAVES = Place("saves", tr_later("Load"), "folder-open", tr_later("Your saved games"))
REPLAYS = Place("replays", tr_later("Replays"), "film", tr_later("Watch a game again"))
SCOREBOARD = Place("scoreboard", tr_later("Scores"), "trophy", tr_later("The best of each mode"))
MODS = Place("mods", tr_later("Mods"), "puzzle", tr_later("Switch, get and send them"))
PASTE = Place("paste", tr_later("Paste a code"), "clipboard-paste")
SETTINGS = Place("settings", tr_later("Settings"), "settings")
KEYS = Place("keys", tr_later("Keys"), "keyboard")
EDITOR = Place("editor", tr_later("Editor"), "pencil", tr_later("Draw a level"))
EDIT_BOARD = Place("edit_board", tr_later("Edit the board"), "pencil")
BOARD_AS_LEVEL = Place("board_as_level", tr_later("Level editor"), "pencil-ruler")
SAVE_LEVEL = Place("save_level", tr_later("Save as level"), "save")
