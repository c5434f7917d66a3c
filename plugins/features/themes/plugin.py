from typing import Annotated, Any, Literal

from pydantic import Field

from glowsnake import FontFile, Icon, Player, Ref, Registry, hookimpl
from glowsnake.blocks import Branding

Line = Annotated[str, Field(max_length=60)]
Button = Literal["new_game", "twists", "host", "join", "saves", "replays", "editor", "scoreboard"]
"""Play, Continue, Mods, Settings and Quit are not among them, so no theme can hide those."""

KEYS: dict[str, tuple[Any, Any, str]] = {
    "title": (Line, "", "The game's name: on the window, and on the start screen with no logo."),
    "motto": (Line | None, None, "The line under the logo."),
    "logo": (Icon | None, None, "A picture for the start screen, in its own colours."),
    "font": (FontFile | None, None, 'For all text: a .ttf or .otf in the folder, or "Fredoka".'),
    "floor_picture": (Icon | None, None, "Lies on the floor, under the grid."),
    "floor_cells": (
        Annotated[int, Field(ge=0, le=512)],
        0,
        "The picture repeats, and is this many cells wide. 0: it covers the board once.",
    ),
    "skin": (
        Annotated[str | None, Ref("skin", optional=True)],
        None,
        "Worn by every snake whose player has not chosen one.",
    ),
    "hides": (list[Button], [], "Buttons that the start screen leaves out."),
}


@hookimpl(trylast=True)
def branding(player: Player) -> Branding | None:
    """That of the player's theme. A ruleset's own theme does not rename the game."""
    if (theme := player.catalog.get("theme")) is None:
        return None
    return Branding(theme["title"], theme["motto"], theme["logo"], theme["hides"])


@hookimpl
def register(registry: Registry) -> None:
    for name, (value_type, default, description) in KEYS.items():
        registry.field("theme", name, value_type, default, description=description)
