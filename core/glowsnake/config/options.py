"""The window's options. The core only checks them, as part of the player's config."""

from typing import Annotated, Literal

from pydantic import Field

from glowsnake import limits
from glowsnake.content.fields import ONE_OR_MANY
from glowsnake.content.keyboard import KeySet
from glowsnake.content.table import Table

FourKeys = Annotated[list[str], Field(min_length=4, max_length=4)]
Shortcut = Literal[
    "pause",
    "resume",
    "leave",
    "edit",
    "mute",
    "save",
    "load",
    "events",
    "full_screen",
    "mode_options",
    "twists",
    "undo",
    "redo",
    "add_food",
    "starts",
    "board_rules",
    "open_level",
]


class Options(Table):
    """The `[options]` table: what the window does."""

    language: str = Field(
        default="auto",
        max_length=100,
        description="Of the window, such as `de` or `pt_BR`. auto is the system's.",
    )
    muted: bool = Field(default=False, description="No sound.")
    volume: float = Field(default=0.8, ge=0, le=1, description="Of the sounds, from 0 to 1.")
    music_volume: float = Field(default=0.6, ge=0, le=1, description="Of the music, from 0 to 1.")
    glow: Literal["auto", "off", "low", "medium", "high"] = Field(
        default="auto", description="The glow's quality. auto steps down when frames run late."
    )
    full_screen: bool = Field(default=False, description="Fill the screen. F11 switches it.")
    text_size: float = Field(
        default=1, ge=1, le=1.3, description="How many times larger small text is, up to 1.3."
    )
    reduced_motion: bool = Field(
        default=False, description="No shaking or sliding, and still snakes behind the menus."
    )
    reduced_flashing: bool = Field(default=False, description="Nothing blinks or flashes.")
    color_blind: bool = Field(
        default=False, description="Seat colours that colour-blind players can tell apart."
    )
    mod_timeout_s: float = Field(
        default=limits.CODE_SECONDS,
        ge=0,
        le=limits.SECONDS,
        description="Seconds after which a mod's hook, AI or import is stopped. 0: never.",
    )
    mod_sources: Annotated[
        tuple[Annotated[str, Field(min_length=1, max_length=2000)], ...], ONE_OR_MANY
    ] = Field(
        default=(),
        max_length=50,
        description="Folders and web addresses to search for mods, and to update from.",
    )
    keys: dict[KeySet, FourKeys] = Field(
        default={},
        description='Other keys for up, left, down and right: `wasd = ["z", "q", "s", "d"]`.',
    )
    shortcuts: dict[Shortcut, str] = Field(
        default={}, description='Other keys for the window\'s commands: `pause = "space"`.'
    )
    action_keys: dict[str, list[str]] = Field(
        default={},
        description='Other keys for mods\' actions, one for each player: `dash = ["x", "c"]`.',
    )
