"""The base of the screens that change a plan, beside a preview that AIs play."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from glowsnake import GlowsnakeError
from glowsnake_frontend.platform import keys
from glowsnake_frontend.player.choices import Plan, usual_seats
from glowsnake_frontend.screens.form_screen import FormScreen, back_from
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr, tr_content
from glowsnake_frontend.text.wording import sentence
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.rows import Row
from glowsnake_frontend.ui.layouts import REST, Area
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.preview import draw_preview

_REST = 1.5


def play_plan(shell: Shell, plan: Plan) -> None:
    """Start a game, and make its plan the one that Play starts from now on."""
    ruleset = plan.catalog(shell.session.catalog).get("ruleset", plan.ruleset or None)
    if ruleset and tuple(plan.seats or ()) == usual_seats(ruleset):
        plan = replace(plan, seats=None)  # so that it follows the ruleset if that is edited
    with shell.notices.catching():
        shell.session.choose(plan)
    shell.play()


class PlanScreen(FormScreen):
    """A subclass gives its `rows`, and calls `change` once it is ready."""

    width = 1040
    visibility = 1.0
    clearing = 0.0
    form_share = 0.52

    def __init__(self, shell: Shell, title: str, plan: Plan) -> None:
        buttons = (Choice(tr("Start"), self.start), back_from(shell))
        super().__init__(shell, title, [], buttons, shell.match_of(shell.screen.match.game))
        self.plan = plan
        self.trouble = ""
        """Why the plan cannot be played."""
        self.sets: list[Sequence[str]] = []
        """Each player's key sets."""
        self._base = shell.session.catalog
        self.catalog = plan.catalog(self._base)
        self._over_for = 0.0

    def rows(self) -> Iterable[Row]:
        raise NotImplementedError

    @property
    def ruleset(self) -> Any:
        """The chosen ruleset, without the player's changes."""
        return self.catalog.content("ruleset").get(self.plan.ruleset or "", self.match.game.rules)

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(self.plan.seats or usual_seats(self.ruleset))

    @property
    def still(self) -> bool:
        return self.form.calm and super().still

    def change(self, plan: Plan) -> None:
        self.plan = plan
        self._preview()
        self.form.set_rows(list(self.rows()))
        if self.trouble and (row := self.form.row) and not row.typing:
            row.error = self.trouble

    def set_seats(self, seats: tuple[str, ...]) -> None:
        self.change(replace(self.plan, seats=seats))

    def with_rule(self, key: str, value: object) -> Plan:
        """The plan with one rule changed.

        None restores the default. Setting a size clears the level, and vice versa.
        """
        dropped = {"size", "level"} if key in ("size", "level") and value else {key}
        rules = {name: each for name, each in self.plan.rules.items() if name not in dropped}
        if value is not None and value != getattr(self.ruleset, key):
            rules[key] = value
        return replace(self.plan, rules=rules)

    def set_rule(self, key: str, value: object) -> None:
        self.change(self.with_rule(key, value))

    def start(self) -> None:
        if self.trouble:
            self.shell.notices.add(self.trouble)
        else:
            play_plan(self.shell, self.plan)

    def _preview(self) -> None:
        self._over_for = 0.0
        try:
            game = self.plan.start(self._base)
        except GlowsnakeError as error:
            self.trouble = self.message = sentence(tr_content(str(error)))
            return
        self.trouble = self.message = ""
        self.sets = list(keys.key_sets(game).values())
        game.autopilot()
        self.match = self.shell.match_of(game)
        if self.shell.session.options.reduced_motion:
            self.match.settle()

    def update(self, seconds: float) -> None:
        if self._base is not self.shell.session.catalog:
            self._base = self.shell.session.catalog
            self.catalog = self.plan.catalog(self._base)
            self.change(self.plan)
        super().update(seconds)
        if not self.form.calm:
            self.match.run(seconds)
        self._over_for += seconds if self.match.game.over else 0
        if self._over_for > _REST:
            self._preview()

    def divide(self, page: Area) -> tuple[Area, Area]:
        form, preview = page.row(page.width * self.form_share, REST, gap=36)
        return form, preview

    def draw_more(self, paint: Painter, area: Area) -> None:
        name, description = tr_content(self.ruleset.name), tr_content(self.ruleset.description)
        draw_preview(paint.frame, area, name, description)
