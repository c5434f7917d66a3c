"""What our own frontend needs beyond the public API. It may change in any release."""

from glowsnake.api.catalog import load_asset
from glowsnake.api.load import watch_given_mods
from glowsnake.api.memory_profiles import MemoryProfiles
from glowsnake.api.visit import Visit
from glowsnake.api.window import Window
from glowsnake.content.board_text import ARROWS, HEADS, BoardText, Body
from glowsnake.content.keyboard import SIGN_KEYS
from glowsnake.content.kinds import Tile, shipped_key
from glowsnake.drawing.actions import Request
from glowsnake.drawing.panels import lines_of
from glowsnake.drawing.scene import NO_KEY
from glowsnake.engine.rules.effects.texts import fill_for_player
from glowsnake.files.toml_files import read_table
from glowsnake.problems import InputError
from glowsnake.tools.commands import Addition, additions, call_addition
from glowsnake.tools.old_hashes import old_hash_of
from glowsnake.tools.trusting import retry, trust, untrust
from glowsnake.tools.without_code import preview, selected

__all__ = [
    "ARROWS",
    "HEADS",
    "NO_KEY",
    "SIGN_KEYS",
    "Addition",
    "BoardText",
    "Body",
    "InputError",
    "MemoryProfiles",
    "Request",
    "Tile",
    "Visit",
    "Window",
    "additions",
    "call_addition",
    "fill_for_player",
    "lines_of",
    "load_asset",
    "old_hash_of",
    "preview",
    "read_table",
    "retry",
    "selected",
    "shipped_key",
    "trust",
    "untrust",
    "watch_given_mods",
]
