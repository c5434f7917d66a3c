"""The buttons of the level editor's three bars, with their keys."""

from collections.abc import Callable
from functools import partial

from glowsnake_frontend.editor.levels import saving, words
from glowsnake_frontend.editor.levels.bars import BarButton
from glowsnake_frontend.editor.levels.settings import LevelSettingsScreen
from glowsnake_frontend.editor.levels.tools import MIRRORS, Tool, Tools
from glowsnake_frontend.editor.levels.viewport import Viewport
from glowsnake_frontend.editor.levels.work import Work
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr


def tool_bar(tools: Tools, viewport: Viewport, zoom: Callable[[int], None]) -> list[BarButton]:
    """`zoom` takes steps inward."""
    buttons = [
        BarButton(
            tr(name),
            icon,
            partial(tools.choose, tool),
            (str(number), *(("t",) if tool is Tool.SNAKE else ())),
            on=partial(lambda tool: tools.tool is tool, tool),
        )
        for number, (tool, (name, icon)) in enumerate(words.TOOLS.items(), 1)
    ]
    mirror = BarButton(
        tr("Mirror"),
        "flip-horizontal-2",
        partial(_next_mirror, tools),
        ("9",),
        tr("What you draw also appears on the other side: across, down, or both."),
        on=lambda: any(tools.mirror),
        repeats=True,
    )
    return [
        *buttons,
        mirror,
        BarButton(
            tr("Zoom in"),
            "zoom-in",
            partial(zoom, 1),
            ("equal", "plus", "num_add", "rightstick"),
            repeats=True,
        ),
        BarButton(
            tr("Zoom out"),
            "zoom-out",
            partial(zoom, -1),
            ("minus", "num_subtract", "leftstick"),
            usable=lambda: viewport.zoomed,
            repeats=True,
        ),
    ]


def top_bar(
    shell: Shell, work: Work, back: Callable[[], object], levels: Callable[[], object]
) -> list[BarButton]:
    tools, history = work.tools, work.tools.history
    step = partial(BarButton, repeats=True, brief=True)
    return [
        BarButton(
            tr("Try it"),
            "play",
            partial(_try, shell, work),
            ("p",),
            tr("Play it now, and come back."),
        ),
        BarButton(
            tr("Settings"),
            "sliders-horizontal",
            lambda: shell.show(LevelSettingsScreen(shell, work)),
            ("b",),
            tr("Its size, its rules, and how it is won."),
        ),
        BarButton(tr("Save"), "save", partial(saving.save, shell, work), ("ctrl+s",)),
        BarButton(
            tr("Copy code"),
            "share-2",
            partial(saving.copy_level_code, shell, work),
            ("ctrl+c",),
            tr("One line that you can send to a friend."),
        ),
        BarButton(tr("Levels"), "folder-open", levels, ("o", "ctrl+o"), tr("Open a level")),
        step(
            tr("Undo"),
            "undo-2",
            tools.undo,
            ("z", "ctrl+z", "lefttrigger"),
            usable=lambda: bool(history.before),
        ),
        step(
            tr("Redo"),
            "redo-2",
            tools.redo,
            ("y", "ctrl+y", "ctrl+shift+z", "righttrigger"),
            usable=lambda: bool(history.after),
        ),
        BarButton(tr("Back"), "x", back, brief=True),
    ]


def selection_bar(tools: Tools, duplicate: Callable[[], None]) -> list[BarButton]:
    flip = tools.flip_selection
    return [
        BarButton(tr("Duplicate"), "copy-plus", duplicate, ("ctrl+d",)),
        BarButton(tr("Flip across"), "flip-horizontal-2", partial(flip, 0), ("h",)),
        BarButton(tr("Flip down"), "flip-vertical-2", partial(flip, 1), ("v",)),
        BarButton(tr("Delete"), "trash-2", tools.delete_selection, ("delete", "backspace")),
    ]


def _next_mirror(tools: Tools) -> None:
    tools.cancel()
    tools.mirror = MIRRORS[(MIRRORS.index(tools.mirror) + 1) % len(MIRRORS)]


def _try(shell: Shell, work: Work) -> None:
    with shell.notices.catching():
        shell.perform(work.trial(), None)
