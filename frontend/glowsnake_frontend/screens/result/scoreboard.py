"""The best scores of each ruleset, with changed rules and mods ranked apart."""

from collections.abc import Collection
from functools import partial
from pathlib import Path

from glowsnake import GlowsnakeError
from glowsnake_frontend.player.games import game_files
from glowsnake_frontend.player.records.rankings import (
    Ranking,
    merge_rankings,
    ranking_of,
    usual_ranking,
)
from glowsnake_frontend.player.records.scores import SHOWN, Scores
from glowsnake_frontend.screens.confirm import ConfirmScreen
from glowsnake_frontend.screens.form_screen import FormScreen, back_from
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import seat_name, tr, tr_content, tr_list
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.rows import Chooser, Remark, Row
from glowsnake_frontend.ui.parts.score_row import ScoreRow, podium_color


class ScoreboardScreen(FormScreen):
    most_rows = 11

    def __init__(
        self, shell: Shell, ranking: Ranking | None = None, new: Collection[str] = ()
    ) -> None:
        """`new` holds the tokens of entries to highlight."""
        super().__init__(
            shell, tr("Scoreboard"), [], (back_from(shell), Choice(tr("Clear"), self._ask))
        )
        self._scores, self._new = Scores(shell.notices.add), new
        self._ranking = self._opened_on = ranking or ranking_of(
            shell.session.new_game(), shell.session.window
        )
        self._count = 0
        self._show(self._ranking)
        self.form.move_focus(0, quietly=True)

    def _show(self, ranking: Ranking) -> None:
        self._ranking, nothing = ranking, tr("No scores yet. Go and set one!")
        try:
            played, best = self._scores.rankings(), self._scores.best(ranking, SHOWN)
        except GlowsnakeError as error:
            played, best, nothing = [], [], tr("The scores cannot be read.")
            self.message = tr_content(str(error))
        self._count = len(best)
        catalog = self.shell.session.catalog
        known = merge_rankings(played, catalog, self._opened_on)
        known += [ranking] if ranking not in known else []
        firsts: dict[str, Ranking] = {}
        for each in known:
            firsts.setdefault(each.ruleset, each)
        installed = catalog.content("ruleset")
        usual = {id_: usual_ranking(each, catalog) for id_, each in installed.items()}
        rulesets = [
            (each, tr_content(each.title))
            for each in (usual | firsts | {ranking.ruleset: ranking}).values()
        ]
        rows: list[Row] = [Chooser(tr("Ruleset"), rulesets, ranking, self._show)]
        variants = [
            (e, tr_list(e.changes) or tr("None")) for e in known if e.ruleset == ranking.ruleset
        ]
        if len(variants) > 1 or ranking.changes:
            hint = (
                tr("Games with changed rules or mods are ranked apart.")
                + " "
                + tr_list(ranking.changes)
            )
            rows.append(Chooser(tr("Changes"), variants, ranking, self._show, hint=hint))
        replays = game_files.records(self.shell.session.catalog)
        for place, entry in enumerate(best, 1):
            note = tr("Just now") if entry.token in self._new else entry.played[:10]
            row = ScoreRow(place, seat_name(entry.name), entry.score, best[0].score, note=note)
            row.color = (
                self.match.animation.frame_color
                if entry.token in self._new
                else podium_color(place)
            )
            row.hint = row.label + " · " + entry.played[:16].replace("T", " ")
            if path := replays.get(entry.token):
                row.watch = partial(self._watch, path)
                row.hint += " · " + tr("Choose it to watch the replay.")
            rows.append(row)
        self.form.set_rows(rows if best else [*rows, Remark(nothing, centred=True)])

    def _watch(self, path: Path) -> None:
        with self.shell.notices.catching():
            self.shell.show_opened(self.shell.session.open(path))

    def _ask(self) -> None:
        if not self._count:
            self.shell.notices.add(tr("There is nothing to clear."), good=True)
            return
        mode, changes = tr_content(self._ranking.title), tr_list(self._ranking.changes)
        detail = (
            tr("This cannot be undone.")
            + " "
            + (
                tr("It deletes every score of {mode} with {changes}.", mode=mode, changes=changes)
                if changes
                else tr("It deletes every score of {mode}.", mode=mode)
            )
        )
        self.shell.show(
            ConfirmScreen(self.shell, tr("Clear scores?"), detail, tr("Clear"), self._clear)
        )

    def _clear(self) -> None:
        with self.shell.notices.catching():
            tokens = [entry.token for entry in self._scores.best(self._ranking)]
            self._scores.clear(self._ranking)
            game_files.drop_records(self.shell.session.catalog, tokens)
        self._show(self._ranking)
