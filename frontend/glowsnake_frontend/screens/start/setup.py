"""A mode's options in plain words: rivals, speed and size. Exact figures are a step further in."""

from collections.abc import Iterator
from functools import partial

from glowsnake.blocks import Action
from glowsnake_frontend.game_setup.seats import HUMAN
from glowsnake_frontend.player.choices import Plan, usual_seats
from glowsnake_frontend.player.records.targets import targets_of
from glowsnake_frontend.player.twists import twists_of
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.screens.start.new_game import NewGameScreen
from glowsnake_frontend.screens.start.plan_screen import PlanScreen
from glowsnake_frontend.screens.start.twists import TwistsScreen
from glowsnake_frontend.text.language import (
    joined,
    numeral,
    snake_name,
    tr,
    tr_content,
    tr_later,
    tr_list,
)
from glowsnake_frontend.text.wording import cells_a_second
from glowsnake_frontend.ui.blocks.rows_of import BlockRows
from glowsnake_frontend.ui.controls.rows import Button, Chooser, Remark, Row

_SPEEDS = {
    tr_later("Relaxed"): 0.6,
    tr_later("Gentle"): 0.8,
    tr_later("Usual"): 1,
    tr_later("Quick"): 1.25,
    tr_later("Frantic"): 1.6,
}
_SIZES = {
    tr_later("Tiny"): 0.5,
    tr_later("Small"): 0.75,
    tr_later("Usual"): 1,
    tr_later("Large"): 1.4,
    tr_later("Huge"): 2,
}
_RIVALS = {tr_later("None"): 0, tr_later("One rival"): 1, tr_later("Three rivals"): 3}
_SMALLEST, _LARGEST = 10, 128
_OWN = tr_later("Your own")


class SetupScreen(PlanScreen):
    most_rows = 11
    form_share = 0.52

    def __init__(self, shell: Shell, plan: Plan) -> None:
        super().__init__(shell, tr("Options"), plan)
        self._exact: NewGameScreen | None = None
        self.change(plan)
        self.form.move_focus(0, quietly=True)

    def rows(self) -> Iterator[Row]:
        """The named options, then the buttons to further screens, then the scores to beat."""
        yield self._rivals()
        yield self._speed()
        yield self._size()
        exact = Button(tr("Exact figures"), self._show_exact, value=tr("Seats, walls, time"))
        exact.icon, exact.hint = (
            "sliders-horizontal",
            tr("Each seat, the walls, the level and more."),
        )
        yield exact
        mix = joined(", ", (tr_content(t.name) for t in twists_of(self.catalog, self.plan) if t.on))
        twists = Button(tr("Twists"), self._show_twists, value=mix or tr("None"))
        twists.icon, twists.hint = "tornado", tr("Each changes one thing, for this game only.")
        yield twists
        if not self.trouble:
            yield from self._target_rows()

    def _rivals(self) -> Row:
        ruleset, ai = self.ruleset, self.catalog.get("ai")
        named = {seats: tr_content(name) for name, seats in ruleset.presets.items()}
        offered = {len(each) - 1 for each in (*named, ruleset.seats) if each.count(HUMAN) == 1}
        for name, count in _RIVALS.items():
            if ai and count not in offered and (count or not ruleset.presets):
                named[HUMAN, *[ai.id] * count] = tr(name)
        named = dict.fromkeys([ruleset.seats, usual_seats(ruleset)], tr("Usual")) | named
        if (HUMAN,) in named:
            named[HUMAN,] = tr("None")
        named.setdefault(self.seats, tr(_OWN))
        hint = tr(
            "Who plays: {names}",
            names=joined(", ", (snake_name(s) for s in self.match.scene.snakes if s.ranked)),
        )
        row = Chooser(tr("Rivals"), list(named.items()), self.seats, self.set_seats, hint=hint)
        row.icon = "swords"
        return row

    def _speed(self) -> Row:
        usual = self.ruleset.interval_ms
        named = {max(round(usual / factor), 1): tr(name) for name, factor in _SPEEDS.items()}
        named[usual], value = tr("Usual"), self.plan.rules.get("interval_ms", usual)
        named.setdefault(value, tr(_OWN))
        row = Chooser(
            tr("Speed"), list(named.items()), value, partial(self.set_rule, "interval_ms")
        )
        row.icon, row.hint = (
            "gauge",
            tr("{number} cells a second", number=float(cells_a_second(value))),
        )
        return row

    def _size(self) -> Row:
        ruleset, rules = self.ruleset, self.plan.rules
        level = self.catalog.content("level").get(ruleset.level)
        usual = level.picture.size if level else ruleset.size
        owner = self.catalog.mods.get(ruleset.id.partition(":")[0])
        # A mod's mode may need what its level holds, and a size would replace that level.
        fixed = level and owner and owner.origin != "built-in"
        named: dict[object, str] = {}
        for name, factor in ({tr_later("Usual"): 1} if fixed else _SIZES).items():
            size = tuple(min(max(round(side * factor), _SMALLEST), _LARGEST) for side in usual)
            if factor == 1 or size != usual:
                named[None if factor == 1 else size] = tr(name)
        value = tuple(rules["size"]) if "size" in rules else None
        named.setdefault(value, tr(_OWN))
        row = Chooser(tr("Size"), list(named.items()), value, self._set_size)
        sides = "{}×{}".format(*self.match.scene.size)
        row.icon, row.hint = "scaling", tr("{size} cells", size=sides)
        if level and fixed:
            row.hint = tr("{size} cells, set by its level", size=sides)
        elif level and value:
            name = tr_content(level.name)
            row.hint = tr("{size} cells, in place of the level {level}", size=sides, level=name)
        return row

    def _set_size(self, size: object) -> None:
        self.set_rule("size", list(size) if isinstance(size, tuple) else None)

    def _target_rows(self) -> Iterator[Row]:
        targets = targets_of(self.match.game, self.shell.notices.add, self.shell.session.window)
        best = Row(
            tr("Your best"), value=numeral(targets.best) if targets.best else tr("No score yet")
        )
        best.icon, best.focusable = "trophy", False
        yield Remark("")
        yield best
        if targets.usual_best:
            usual = Row(tr("Usual best"), value=numeral(targets.usual_best))
            usual.icon, usual.focusable = "trophy", False
            yield usual
        if targets.changes:
            yield Remark(tr("Ranked apart, with: {changes}", changes=tr_list(targets.changes)))
        added = self.shell.session.window.mode_blocks(self.match.game, targets.best)
        yield from BlockRows(self.shell, self._press).of(added)

    def _press(self, action: Action | None, value: object = None, /) -> None:
        if request := self.shell.session.window.press(action, value):
            self.shell.perform(request, None)

    def _show_exact(self) -> None:
        self._exact = NewGameScreen(self.shell, self.plan)
        self.shell.show(self._exact)

    def _show_twists(self) -> None:
        self.shell.show(TwistsScreen(self.shell, self.plan, self.change))

    def on_enter(self) -> None:
        super().on_enter()
        if exact := self._exact:
            self._exact = None
            self.change(exact.plan)
