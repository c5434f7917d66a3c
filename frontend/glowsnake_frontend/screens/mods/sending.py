"""Mods that leave the window: as a share code on the clipboard, or as a zip in `exports`."""

import itertools
import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import glowsnake
from glowsnake import ModInfo, tools
from glowsnake_frontend.platform import clipboard
from glowsnake_frontend.screens.form_screen import show_folder
from glowsnake_frontend.screens.mods.plan_rows import name_in, quoted_name
from glowsnake_frontend.screens.mods.steps import ReportScreen, WorkScreen, line, warning
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr, tr_count
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.rows import Row

_EXPORTS = "exports"


def code_or_zip(mod: ModInfo | Path) -> tools.ShareCode | Path:
    """A mod's share code. If it is too large for one, a zip is exported instead."""
    try:
        return tools.share_code(mod)
    except tools.CodeTooLargeError:
        return tools.pack(mod, _free_path(mod.name if isinstance(mod, Path) else mod.id))


def copy_code(shell: Shell, mod: ModInfo) -> None:
    def tell(made: tools.ShareCode | Path) -> None:
        if isinstance(made, Path):
            show_zip_instead(shell, made, mod)
            return
        clipboard.copy(made.text)
        news = tr_count(
            "The code of {mod} is on the clipboard: {count} character.",
            "The code of {mod} is on the clipboard: {count} characters.",
            len(made.text),
            mod=quoted_name(mod.name),
        )
        how = tr("Send it in any chat. Your friend copies it, and pastes it into the game.")
        rows = [line(news, "clipboard-check"), line(how, "send"), *_also_needed(shell, made.needs)]
        shell.show(ReportScreen(shell, tr("Copied"), rows))

    shell.show(WorkScreen(shell, tr("Copy"), lambda _: code_or_zip(mod), tell))


def export_mod(shell: Shell, mod: ModInfo) -> None:
    export_zip(shell, mod.id, partial(tools.pack, mod), partial(tools.needed_with, mod))


def export_zip(
    shell: Shell,
    name: str,
    write: Callable[[Path], object],
    needs: Callable[[], Sequence[str]] = list,
) -> None:
    """`write` makes the zip at a path, which no earlier export has."""
    path = _free_path(name)

    def work(_: tools.Progress) -> Sequence[str]:
        write(path)
        return needs()

    shell.show(WorkScreen(shell, tr("Export"), work, partial(_show_zip, shell, path)))


def show_zip_instead(shell: Shell, path: Path, mod: ModInfo | Path) -> None:
    why = line(tr("It is too large for a code, so here is a zip of it."))
    _show_zip(shell, path, tools.needed_with(mod), why)


def _also_needed(shell: Shell, needs: Sequence[str]) -> list[Row]:
    names = (quoted_name(name_in(shell.session.catalog, each)) for each in needs)
    return [warning(tr("Your friend also needs the mod {mod}.", mod=each)) for each in names]


def _show_zip(shell: Shell, path: Path, needs: Sequence[str], *why: Row) -> None:
    how = tr("Send this file. Your friend drops it on the game's window.")
    rows = [*why, line(str(path), "file-archive"), line(how, "send"), *_also_needed(shell, needs)]
    button = Choice(tr("Open folder"), partial(show_folder, shell, _EXPORTS))
    shell.show(ReportScreen(shell, tr("Exported"), rows, [button]))


def _free_path(name: str) -> Path:
    names = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
    paths = (glowsnake.home() / _EXPORTS / f"{each}.zip" for each in names)
    return next(path for path in paths if not os.path.lexists(path))
