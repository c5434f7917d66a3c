"""What a player can ask of a turn-based game besides a move, here or over the network."""

from typing import Literal

from glowsnake import Game, GlowsnakeError, Scene

Rewind = Literal["undo", "redo", "restart", "give_up"]


def rewind(game: Game, how: Rewind) -> str | None:
    """Returns why it could not be done, as with the moves of a damaged save.

    A restart undoes every move, so that redo can take back a restart made by mistake.
    """
    try:
        if how == "undo":
            game.undo()
        elif how == "redo":
            game.redo()
        elif how == "restart":
            game.undo(game.undoable)
        elif game.over and game.undoable:
            game.end()
    except GlowsnakeError as error:
        return str(error)
    return None


def is_final(scene: Scene) -> bool:
    """Whether the game is over for good. A turn-based loss waits for an undo."""
    return bool(scene.ended) and not (scene.turns and scene.turns.undoable)
