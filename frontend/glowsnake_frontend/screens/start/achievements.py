"""Every achievement, won or not, and how near each one is."""

from glowsnake_frontend.player.achievements import achievements_in, prizes, progress
from glowsnake_frontend.screens.form_screen import FormScreen, back_from
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr
from glowsnake_frontend.ui.blocks.badges import AchievementRow
from glowsnake_frontend.ui.controls.rows import Remark


class AchievementsScreen(FormScreen):
    width = 880
    most_rows = 11

    def __init__(self, shell: Shell) -> None:
        catalog, profiles = shell.session.catalog, shell.session.profile.read()
        rows = [
            AchievementRow(entry, progress(entry, profiles, catalog), prizes(entry, catalog))
            for entry in achievements_in(catalog).values()
        ]
        nothing = Remark(tr("Achievements are switched off in Mods."), centred=True)
        super().__init__(shell, tr("Achievements"), rows or [nothing], (back_from(shell),))
        if rows:
            won = sum(row.won for row in rows)
            self.subtitle = tr("{won} of {all} won", won=won, all=len(rows))
