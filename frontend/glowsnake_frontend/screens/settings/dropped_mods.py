"""Installs the zips and folders that are dropped on the window."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import glowsnake
from glowsnake import GlowsnakeError, internal, tools
from glowsnake_frontend.screens.confirm import ConfirmScreen
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.screens.trust import TrustScreen
from glowsnake_frontend.text.language import tr, tr_count
from glowsnake_frontend.ui.notices import brief

_MOST_NAMED = 3


def install_dropped(shell: Shell, paths: Sequence[str]) -> None:
    """Install with the same questions as `mods install`. The file watcher then loads the mods."""
    if shell.screen.networked:
        shell.notices.add(tr("Leave the network game before you install a mod."))
        return
    shell.screen.on_blur()  # a game must not run on behind a question
    try:
        arrivals = tools.unpacked(*map(Path, paths))
    except GlowsnakeError as error:
        _refuse(shell, error)
        return
    if coded := [mod for mod in arrivals if mod.has_code]:
        agree = partial(_confirm_replacing_edits, shell, arrivals)
        only_shaders = all(mod.has_only_shaders for mod in coded)
        shell.show(TrustScreen(shell, _named(coded), agree, only_shaders=only_shaders))
    else:
        _confirm_replacing_edits(shell, arrivals, False)


def _confirm_replacing_edits(
    shell: Shell, arrivals: Sequence[tools.Arrival], editing: bool
) -> None:
    go_on = partial(_install, shell, arrivals, editing)
    if edited := [mod for mod in arrivals if mod.edited]:
        detail = tr(
            "Your copy of {mods} is your own, or has been edited."
            ' It will be kept in the folder "replaced".',
            mods=_named(edited),
        )
        shell.show(ConfirmScreen(shell, tr("Replace it?"), detail, tr("Replace"), go_on))
    else:
        go_on()


def _install(shell: Shell, arrivals: Sequence[tools.Arrival], editing: bool) -> None:
    """Install mods whose code the player has already agreed to."""
    own = [mod for mod in arrivals if mod.has_code and editing]
    try:
        tools.install(arrivals, trust=True)
        catalog = glowsnake.load(player=True, safe=True)
        if own:
            internal.trust(catalog, [str(mod.target) for mod in own], editing=True)
    except GlowsnakeError as error:
        _refuse(shell, error)
        return
    shell.notices.add(tr("Installed {mods}", mods=_named(arrivals)), good=True)
    for mod in own[:_MOST_NAMED]:
        shell.notices.add(tr("The copy to edit is in {folder}", folder=str(mod.target)), good=True)
    mods = catalog.mods
    if off := [mod for mod in arrivals if mod.id in mods and mods[mod.id].state == "off"]:
        shell.notices.add(tr("Switch {mods} on under Mods.", mods=_named(off)))
    if replacing := [mod for mod in arrivals if mod.replaces_bundled]:
        shell.notices.add(
            tr("It takes the place of the game's own {mods}.", mods=_named(replacing))
        )


def _refuse(shell: Shell, error: GlowsnakeError) -> None:
    for line in brief(error.problems) or str(error).splitlines():
        shell.notices.add(line)


def _named(mods: Sequence[tools.Arrival]) -> str:
    names, more = ", ".join(f'"{mod.id}"' for mod in mods[:_MOST_NAMED]), len(mods) - _MOST_NAMED
    if more > 0:
        return tr_count("{names} and {count} more", "{names} and {count} more", more, names=names)
    return names
