"""The gallery's card for today's daily game."""

from collections.abc import Callable, Sequence

from glowsnake import Catalog
from glowsnake_frontend.player import daily
from glowsnake_frontend.player.choices import Plan
from glowsnake_frontend.player.profile import Profiles
from glowsnake_frontend.text.language import tr, tr_content, tr_count
from glowsnake_frontend.ui.blocks.mode_card import ModeCard


def streak_in_words(profiles: Profiles) -> str:
    days = daily.days_played(profiles)
    count = daily.streak(days, daily.today())
    if count and str(daily.today()) not in days:
        return tr_count("Keep your {count}-day streak", "Keep your {count}-day streak", count)
    return tr_count("{count}-day streak", "{count}-day streak", count) if count else ""


class DailyCard(ModeCard):
    adjustable = False

    def __init__(self, names: Sequence[str], profiles: Profiles) -> None:
        self._day = daily.today()
        line = tr("The same game for everyone today.")
        super().__init__(tr("Daily game"), line, Plan(names=names, day=self._day))
        self.remark = streak_in_words(profiles) or str(self._day)

    def start(self, catalog: Catalog, tell: Callable[[str], object]) -> None:
        super().start(catalog, tell)
        if self.game:
            names = " + ".join(map(tr_content, daily.twist_names(self._day)))
            self.line = tr("Today, for everyone: {twists}. Play it to keep a streak.", twists=names)
