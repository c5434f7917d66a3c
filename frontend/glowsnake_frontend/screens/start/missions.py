"""Starts a campaign's missions, asking first if that would run an added mod's code."""

from collections.abc import Callable

from glowsnake_frontend.player.campaigns import Mission, Offer, Progress
from glowsnake_frontend.player.choices import Plan
from glowsnake_frontend.player.modes import needing_consent
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.screens.trust import ask_to_run


def plan_for(shell: Shell, progress: Progress, mission: Mission) -> Plan:
    return Plan(mission.rules.id, names=shell.session.names, mod=progress.offer.mod)


def after_consent(shell: Shell, offer: Offer, run: Callable[[], object]) -> None:
    """Call `run` once the player has agreed to all the code that a campaign needs."""
    session = shell.session
    needed = needing_consent(session.catalog, [offer.mod])
    mods = [mod for mod in needed if mod.awaits_trust or mod.id not in session.agreed]

    def agree() -> None:
        session.agreed.update(mod.id for mod in mods)
        with shell.notices.catching():
            run()

    ask_to_run(shell, mods, agree)


def play_mission(shell: Shell, progress: Progress, mission: Mission) -> None:
    """The plan is not stored, so Play on the start screen stays what it was."""

    def start() -> None:
        game = shell.session.live_game(plan_for(shell, progress, mission))
        match = shell.match_of(game)
        match.visibility = 0.0
        shell.play(match)

    after_consent(shell, progress.offer, start)
