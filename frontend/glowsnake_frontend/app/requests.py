"""Carries out what mods' buttons ask of the window. Any consent is asked here, never by the mod."""

from collections.abc import Callable
from functools import partial

from glowsnake import Game, Replay
from glowsnake.blocks import Copy, Open, Restart, Start, StartScreen, WatchReplay
from glowsnake.internal import Request
from glowsnake_frontend.platform import clipboard
from glowsnake_frontend.screens import leaving
from glowsnake_frontend.screens.page_opening import open_page
from glowsnake_frontend.screens.play.trial import TrialScreen
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.screens.trust import ask_to_run
from glowsnake_frontend.text.language import tr


def perform(shell: Shell, request: Request, game: Game | None) -> None:
    """`game` is the one that is paused or over. What needs one does nothing without it."""
    match request:
        case Open():
            _after_consent(shell, request, partial(open_page, shell, request, game))
        case Start(trial=True):
            _after_consent(shell, request, partial(_try, shell, request, shell.screen))
        case Start():
            start = partial(_after_consent, shell, request, partial(_start, shell, request))
            leaving.leave(shell, start)
        case Copy():
            clipboard.copy(request.text)
            shell.notices.add(tr("Copied to the clipboard"), good=True)
        case StartScreen():
            leaving.leave(shell, shell.show_title)
        case Restart() if game:
            leaving.restart(shell)
        case WatchReplay() if game and game.over:
            with shell.notices.catching():
                shell.show_opened(Replay(game.catalog, game.replay(), prepare=False))


def _start(shell: Shell, request: Start) -> None:
    match = shell.match_of(shell.session.requested_game(request))
    match.request, match.visibility = request, 0.0
    shell.play(match)


def _try(shell: Shell, request: Start, opener: Screen) -> None:
    shell.show(TrialScreen(shell, request, opener))


def _after_consent(shell: Shell, request: Open | Start, run: Callable[[], object]) -> None:
    mods = shell.session.awaiting_consent(request)

    def agree() -> None:
        shell.session.agreed.update(mod.id for mod in mods)
        with shell.notices.catching():
            run()

    ask_to_run(shell, mods, agree)
