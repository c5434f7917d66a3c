"""Every hook. A handler is a function of the same name, marked `@hookimpl`.

It names only the arguments that it wants, and may always ask for `mod`. The mod loaded last is
heard first. Events may change the game. Questions may not, because AIs ask them too: the first
answer other than None wins, and False is an answer.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

import pluggy

if TYPE_CHECKING:
    from glowsnake.api.game import Game
    from glowsnake.content.kinds import Status
    from glowsnake.drawing.canvas import Canvas
    from glowsnake.engine.state.board import Item
    from glowsnake.engine.state.snake import Snake
    from glowsnake.grid import Cell, Direction
    from glowsnake.loader.code.registry import Registry

hookspec = pluggy.HookspecMarker("glowsnake")
hookimpl = pluggy.HookimplMarker("glowsnake")

Passage = Literal["pass", "block", "kill"]


@hookspec
def register(registry: Registry) -> None:
    """The mod is loading. Add effects, AIs, rules, save formats, content, fields and hooks."""


@hookspec
def game_started(game: Game) -> None:
    """A new game is set up and nothing has moved yet. Not called when a game is restored."""


@hookspec
def game_restored(game: Game, saved_version: str) -> None:
    """A game has been restored, or carried over to edited mods. Bring old stores up to date here.

    `saved_version` is this mod's version when the game was saved. A replay calls it only for mods
    that have changed.
    """


@hookspec
def round_started(game: Game) -> None:
    """The board is laid out: after `game_started`, and after each `game.start_round`."""


@hookspec
def round_ended(game: Game) -> None:
    """Another round is about to start, and the board is still this one's."""


@hookspec
def snakes_seated(game: Game) -> None:
    """A round's tiles and snakes are in place, and its food comes next. Seat them otherwise here.

    Not called for a board that a scenario draws.
    """


@hookspec
def snake_moved(game: Game, snake: Snake) -> None:
    """A snake has moved one cell. All that were due have moved; collisions come next."""


@hookspec
def tile_entered(game: Game, snake: Snake, tile: Item) -> None:
    """A snake has survived a move onto a tile, and the tile's effects have run."""


@hookspec
def tile_bumped(game: Game, snake: Snake, tile: Item) -> None:
    """A tile has blocked a snake's move. The others have moved; collisions come next."""


@hookspec
def cell_bumped(game: Game, snake: Snake, cell: Cell) -> None:
    """`may_enter` has kept a snake out of a cell. The others have moved; collisions come next."""


@hookspec
def food_eaten(game: Game, snake: Snake, food: Item, points: int) -> None:
    """A food has left the board and its effects have run, changing the score by `points`."""


@hookspec
def snake_died(game: Game, snake: Snake, cause: str, killer: Snake | None) -> None:
    """A snake has lost a life, and still lies where it died.

    The cause is `edge`, `wall`, `self`, `snake`, `head_on`, `food` or a mod's own word.
    """


@hookspec
def death_prevented(game: Game, snake: Snake, cause: str, killer: Snake | None, by: str) -> None:
    """The mod `by` has saved a snake, through `prevent_death`. Use up a charge here.

    A mod that answers `prevent_death` itself hears only of its own rescues.
    """


@hookspec
def snake_spawned(game: Game, snake: Snake) -> None:
    """A snake is back after a death, or has joined the game."""


@hookspec
def food_spawned(game: Game, food: Item) -> None:
    """A spawner or a mod has put a food on the board."""


@hookspec
def item_expired(game: Game, item: Item) -> None:
    """A food's or a tile's lifetime is over, and it has left the board."""


@hookspec
def status_started(game: Game, snake: Snake, status: Status) -> None:
    """A snake has been given a status that it did not have."""


@hookspec
def status_ended(game: Game, snake: Snake, status: Status) -> None:
    """A status has run out, been taken away, or ended with a life."""


@hookspec
def choice_made(game: Game, snake: Snake, option: str) -> None:
    """A snake has answered `game.offer`, and the effects of the option with this id have run."""


@hookspec
def step_ended(game: Game) -> None:
    """Snakes have moved, eaten and respawned. Food is refilled and the end is checked next.

    What a timer does, a death too, can fall between two steps.
    """


@hookspec
def game_ended(game: Game) -> None:
    """The game is over. `game.ended` says why, and `game.winners` who won.

    `game.end(winners)` here puts the result right.
    """


@hookspec(firstresult=True)
def snake_turns(game: Game, snake: Snake, direction: Direction) -> Direction | None:
    """Which way does a snake go, now that its player or AI has chosen `direction`?

    Even the reverse is obeyed. AIs see the answer for their next move only; to bend the paths that
    they plan, as a conveyor belt would, use `move_leads`. For a snake that `follows` another,
    `direction` is the way that the other goes.
    """


@hookspec(firstresult=True)
def may_reverse(game: Game, snake: Snake) -> bool | None:
    """Is a player's or an AI's turn straight back obeyed? With no answer, it is ignored."""


@hookspec(firstresult=True)
def may_move(game: Game, snake: Snake, direction: Direction) -> bool | None:
    """In a turn-based game, is a player's press a move? If not, no time passes."""


@hookspec(firstresult=True)
def move_leads(game: Game, snake: Snake, cell: Cell, direction: Direction) -> Cell | None:
    """Where on the board does a move from `cell` lead? With no answer, to the next cell."""


@hookspec(firstresult=True)
def tile_passage(game: Game, snake: Snake, tile: Item, direction: Direction) -> Passage | None:
    """Does a tile let a snake `"pass"`, `"block"` it or `"kill"` it?"""


@hookspec(firstresult=True)
def food_passage(game: Game, snake: Snake, food: Item, direction: Direction) -> Passage | None:
    """May a head that moves in `direction` enter a food's cell? `"kill"` counts as a wall."""


@hookspec(firstresult=True)
def segment_passage(
    game: Game, snake: Snake, other: Snake, index: int, cell: Cell
) -> Passage | None:
    """May a head enter a segment of `other`, which may be the snake itself? Its head is index 0.

    With no answer, its own body kills and the collision rule judges the rest.
    """


@hookspec(firstresult=True)
def may_enter(game: Game, snake: Snake, cell: Cell) -> bool | None:
    """May a head move to a cell? If not, it waits. AIs see the answer for their next move only."""


@hookspec(firstresult=True)
def may_spawn(game: Game, cell: Cell, name: str) -> bool | None:
    """May the food or tile with this id land on a random cell? If none suits, it lands anyway."""


@hookspec(firstresult=True)
def may_eat(game: Game, snake: Snake, food: Item) -> bool | None:
    """May a snake eat a food? If not, it passes over it."""


@hookspec(firstresult=True)
def prevent_death(game: Game, snake: Snake, cause: str, killer: Snake | None) -> bool | None:
    """Is a snake spared? One that is spared at the edge waits there."""


@hookspec(firstresult=True)
def end_reason(game: Game) -> str | None:
    """Some snakes are out and others are not. Is the game over? Answer with a word for why."""


@hookspec(firstresult=True)
def pick_winners(game: Game) -> list[Snake] | None:
    """The game is ending, and nobody has named the winners. With no answer, the score decides."""


@hookspec(firstresult=True)
def result_title(game: Game) -> str | None:
    """What is the headline of this finished game? With no answer, it names the winner."""


@hookspec
def advise_ai(game: Game, snake: Snake, worths: dict[Cell, float]) -> bool | None:
    """An AI is looking at the board. Change `worths`, which starts as that of each food.

    Above 0 a cell is a goal, such as a key. Below 0 it harms, and at `DEADLY` it kills. Every mod
    is heard, but as in a question, the game cannot be changed. Return True if the advice holds
    until a food or a tile changes, and learning environments ask less often.
    """


@hookspec
def show_agent(game: Game, snake: Snake, channels: dict[str, dict[Cell, float]]) -> None:
    """A learning agent is looking. Add channels for what is no food, tile or snake, as creatures.

    A channel has a number from 0 to 1 for some cells. Give every channel each time, even empty:
    the first answer fixes the observation's shape. The game cannot be changed from here.
    """


@hookspec
def draw(game: Game, canvas: Canvas) -> None:
    """A frame is being drawn. Add to it through `canvas`; the game cannot be changed from here."""


@hookspec(firstresult=True)
def theme_shown(game: Game) -> str | None:
    """Give the id of the theme to show now, in place of the ruleset's and the player's."""


@hookspec(firstresult=True)
def music_asked(game: Game) -> str | None:
    """Give the id of the music to play now. With no answer, each player's window picks a piece."""
