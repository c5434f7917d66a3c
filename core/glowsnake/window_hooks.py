"""The hooks of the window. They are handled like any other, but belong to no game's rules.

Each may ask for `player` and `mod`. None can change a game, and none is called for a fork, a replay
or a simulation. A handler that fails is named to the player, and is not called again until the
mods are reloaded.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from glowsnake.api.game import Game
    from glowsnake.api.replay import Replay
    from glowsnake.content.kinds import Content
    from glowsnake.drawing.actions import Open, Start
    from glowsnake.drawing.blocks import Bar, Block, Branding, Look, Menu, MenuEntry
    from glowsnake.drawing.canvas import Canvas
    from glowsnake.drawing.editor_parts import Brush, LevelList, LevelSetting
    from glowsnake.drawing.scene import SceneSkin
    from glowsnake.engine.state.snake import Snake

hookspec = pluggy.HookspecMarker("glowsnake")


@hookspec
def game_followed(game: Game) -> None:
    """A game that people steer here has begun, moved on or ended. Announce things here.

    It is called at most twice in a frame, so it can miss a move. `player.state` lasts for the game.
    """


@hookspec
def card_bars(game: Game, snake: Snake) -> Iterable[Bar] | None:
    """After `game_followed`: give bars for a person's card. They show only if it has room."""


@hookspec
def draw_over(game: Game, canvas: Canvas) -> None:
    """Each frame of a game that people steer here: draw what only this window shows.

    Of the canvas, `mark` and `hud` count. Unlike `draw`, it has the game's `player.state`.
    """


@hookspec
def game_recorded(game: Game) -> None:
    """A person has played this game to its end. Count it, or write a file, here.

    It fires once for each such game, and never for a fork, a replay, a test, `sim` or
    `mods check`. What is written to `mod.profile` is kept.
    """


@hookspec
def menu_entries(menu: Menu) -> Iterable[MenuEntry] | None:
    """A menu is about to be shown: `play`, `extras`, `make`, `pause`, `settings` or `new_game`.

    A page that only needs a button can name its `menu` instead. If a card of New game opens a page
    with a `mod` that is off, this is asked again with that mod on, once the card is in sight and
    the mod may run. The card then takes the note and the preview of the entry with the same link.
    """


@hookspec
def replay_entries(replay: Replay) -> Iterable[MenuEntry] | None:
    """A replay is about to be watched. Give buttons for its screen, and do not move it on."""


@hookspec
def hidden_rulesets() -> Iterable[str] | None:
    """Give the ids of rulesets that only a page starts, and that New game should leave out."""


@hookspec
def mode_blocks(game: Game, best: int) -> Iterable[Block | str] | None:
    """Give blocks to go under the `best` score in a mode's options. Its card shows their badges.

    `game` is the mode's preview.
    """


@hookspec(firstresult=True)
def dress_seat(person: int) -> Look | None:
    """What does a person wear? They are counted from 0, and in `shot` every seat counts as one."""


@hookspec
def wearable_skins() -> Iterable[SceneSkin] | None:
    """Give the skins that can be worn. A host shows a guest's pictures only if one has them."""


@hookspec(firstresult=True)
def branding() -> Branding | None:
    """Give the game another name, logo or start screen. It is asked when the mods have loaded."""


@hookspec(firstresult=True)
def pick_music(game: Game | None, asked: str | None) -> Content | None:
    """Which entry of `[music]` plays in this game, or with None in the menus?

    `asked` is the id that the game names. A network guest may not have that piece.
    """


@hookspec
def result_blocks(game: Game) -> Iterable[Block | str] | None:
    """A result is about to be shown, after `game_recorded`. Give blocks to go under the scores."""


@hookspec
def result_note(game: Game) -> str | None:
    """A result is about to be shown. Give a few words to go under its headline."""


@hookspec
def nearly_won(game: Game) -> Iterable[Bar] | None:
    """A result is about to be shown. Give a bar for each thing that the player could win next.

    Of all mods' bars, the result shows the one that is fullest without being full.
    """


@hookspec(firstresult=True)
def result_page(game: Game) -> Open | None:
    """Which page is shown in place of the usual result? Such a game is not on the scoreboard."""


@hookspec(firstresult=True)
def ranking_name(game: Game) -> str | None:
    """Under what name is this game ranked, apart from the other games of its ruleset?"""


@hookspec(firstresult=True)
def started_by(game: Game) -> Start | None:
    """Which `Start` has made this game? Answer if its saves must be played as it was.

    Restart then repeats that `Start`. If it is `shipped_only`, the player's profiles and edited
    mods stay out of the game, also after it has been loaded.
    """


@hookspec
def editor_brushes(game: Game) -> Iterable[Brush] | None:
    """Give what the level editor can draw besides foods and tiles. `game` has the level's mods."""


@hookspec
def editor_settings(drawn: Mapping[str, str]) -> Iterable[LevelSetting] | None:
    """Give rows for a level's settings. `drawn` has its foods' and brushes' names, by id."""


@hookspec
def editor_lists() -> Iterable[LevelList] | None:
    """Give the kinds of entry in which the level editor can put levels in order."""
