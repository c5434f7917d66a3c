"""The player's saves, or replays, newest first."""

from functools import partial

from glowsnake_frontend.player.games import game_files
from glowsnake_frontend.screens.form_screen import FormScreen, back_from, show_folder
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import joined, tr, tr_content, tr_count
from glowsnake_frontend.text.wording import minutes, shortened
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.rows import Button, Remark, Row

_LONGEST_NAME = 28


class FilesScreen(FormScreen):
    def __init__(self, shell: Shell, *, replays: bool) -> None:
        catalog = shell.session.catalog
        known = {i: name for mod in catalog.mods.values() for i, (name, _) in mod.rulesets.items()}
        known |= {full_id: each.name for full_id, each in catalog.content("ruleset").items()}
        names = {full_id.rpartition(":")[2]: tr_content(name) for full_id, name in known.items()}
        rows: list[Row] = []
        for entry in game_files.replays(catalog) if replays else game_files.saves(catalog):
            label = names.get(entry.ruleset or "") or entry.ruleset or entry.path.stem
            if entry.score is not None:
                played = tr_count(
                    "{count} point in {time}",
                    "{count} points in {time}",
                    entry.score,
                    time=minutes(entry.seconds or 0),
                )
                label = joined("  ·  ", (shortened(label, _LONGEST_NAME), played))
            row = Button(
                label,
                partial(shell.load, entry.path),
                value=f"{entry.written:%Y-%m-%d   %H:%M}",
                hint=entry.path.name,
            )
            row.icon = "film" if replays else "save"
            rows.append(row)
        if not rows:
            how = (
                tr("No replays yet. Each game that you play leaves one.")
                if replays
                else tr(
                    "No saves yet. {key} makes one during a game.",
                    key=shell.keymap.cap("f5", "play"),
                )
            )
            rows.append(Remark(how, centred=True))
        folder = partial(show_folder, shell, "replays" if replays else "saves")
        buttons = (back_from(shell), Choice(tr("Open folder"), folder))
        super().__init__(shell, tr("Replays") if replays else tr("Load"), rows, buttons)
