"""What a player can ask of a turn-based game besides a move, here or over the network."""

from typing import Literal

from glowsnake import Game, Scene

Rewind = Literal["undo", "redo", "restart", "give_up"]


def rewind(game: Game, how: Rewind) -> None:
    """A restart undoes every move, so that redo can bring back a game that it was not meant for."""
    if how == "undo":
        game.undo()
    elif how == "redo":
        game.redo()
    elif how == "restart":
        game.undo(game.undoable)
    elif game.over and game.undoable:
        game.end()


def is_final(scene: Scene) -> bool:
    """Whether the game is over for good. A turn-based loss waits for an undo."""
    return bool(scene.ended) and not (scene.turns and scene.turns.undoable)
