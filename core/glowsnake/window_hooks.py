"""The hooks of the window. They are handled like any other, but belong to no game's rules.

Each may ask for `player` and `mod`. None can change a game, and none is called for a fork, a replay
or a simulation. A handler that fails is named to the player, and is not called again until the
mods are reloaded.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from glowsnake.api.game import Game
    from glowsnake.drawing.actions import Open
    from glowsnake.drawing.blocks import Block, Menu, MenuEntry

hookspec = pluggy.HookspecMarker("glowsnake")


@hookspec
def game_recorded(game: Game) -> None:
    """A person has played this game to its end. Count it, or write a file, here.

    It fires once for each such game, and never for a fork, a replay, a test, `sim` or
    `mods check`. What is written to `mod.profile` is kept.
    """


@hookspec
def menu_entries(menu: Menu) -> Iterable[MenuEntry] | None:
    """A menu is about to be shown: `play`, `extras`, `pause`, `settings` or `new_game`. Add to it.

    A page that only needs a button can name its `menu` instead.
    """


@hookspec
def hidden_rulesets() -> Iterable[str] | None:
    """Give the ids of rulesets that only a page starts, and that New game should leave out."""


@hookspec
def result_blocks(game: Game) -> Iterable[Block | str] | None:
    """A result is about to be shown, after `game_recorded`. Give blocks to go under the scores."""


@hookspec
def result_note(game: Game) -> str | None:
    """A result is about to be shown. Give a few words to go under its headline."""


@hookspec(firstresult=True)
def result_page(game: Game) -> Open | None:
    """Which page is shown in place of the usual result? Such a game is not on the scoreboard."""


@hookspec(firstresult=True)
def ranking_name(game: Game) -> str | None:
    """Under what name is this game ranked, apart from the other games of its ruleset?"""
