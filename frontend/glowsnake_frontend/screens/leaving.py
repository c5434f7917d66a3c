"""The questions that are asked before leaving a game would lose something."""

from collections.abc import Callable
from functools import partial

from glowsnake_frontend.player.games import game_files
from glowsnake_frontend.screens import places
from glowsnake_frontend.screens.confirm import ConfirmScreen
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr


def confirm_unsaved_board(shell: Shell, go: Callable[[], object]) -> None:
    """Call `go`, but ask first if a board has been drawn and not saved."""
    draft = shell.screen.match.draft
    if not (draft and draft.unsaved):
        go()
        return
    detail = tr("The board that you drew has not been saved.")
    save = (tr("Save as level"), partial(shell.open, places.SAVE_LEVEL))
    shell.show(ConfirmScreen(shell, tr("Leave your board?"), detail, tr("Leave"), go, other=save))


def leave(shell: Shell, go: Callable[[], object]) -> None:
    """Call `go`, which ends the game on screen, once the player has chosen what to keep."""
    confirm_unsaved_board(shell, partial(_confirm_replacing_continue, shell, go))


def restart(shell: Shell) -> None:
    """Start the game on screen again, but ask first if play would be lost."""
    match = shell.screen.match
    go = partial(match.abandon, shell.restart)
    if not (match.game.moves and match.at_risk):
        go()
        return
    detail = tr("This game is not finished. If you keep it, it is under Continue.")
    other = (
        (tr("Keep and restart"), shell.restart)
        if game_files.suffix_in_use(shell.session.catalog)
        else None
    )
    shell.show(ConfirmScreen(shell, tr("Restart?"), detail, tr("Restart"), go, other=other))


def _confirm_replacing_continue(shell: Shell, go: Callable[[], object]) -> None:
    match = shell.screen.match
    wants_keeping = match.unrecorded and not (match.kept or match.game.over)
    if not (wants_keeping and game_files.kept(shell.session.catalog)):
        go()
        return

    def discard() -> None:
        match.unrecorded = False
        go()

    detail = tr("Continue holds an earlier game. If you keep both, that one moves to Load.")
    other = (tr("Discard this one"), discard)
    shell.show(
        ConfirmScreen(shell, tr("Keep this game?"), detail, tr("Keep both"), go, other=other)
    )
