"""Mods that reach the window: a code that is pasted, and files that are dropped."""

from collections.abc import Sequence
from pathlib import Path

from glowsnake import tools
from glowsnake_frontend.screens.mods.changing import change_mods
from glowsnake_frontend.screens.mods.steps import ReportScreen, line
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr


def install_pasted(shell: Shell, text: str) -> None:
    if tools.has_share_code(text):
        change_mods(shell, tr("Install"), lambda done: tools.plan_install(text, progress=done))
        return
    how = tr(
        "Copy your friend's message with the code in it, and then paste it here."
        " A code starts with {start}",
        start='"glow1-"',
    )
    shell.show(ReportScreen(shell, tr("No code is copied"), [line(how, "clipboard-paste")]))


def install_dropped(shell: Shell, paths: Sequence[str]) -> None:
    def plan(progress: tools.Progress) -> tools.ModPlan:
        return tools.plan_install(*map(Path, paths), progress=progress)

    change_mods(shell, tr("Install"), plan, shown_first=False)
