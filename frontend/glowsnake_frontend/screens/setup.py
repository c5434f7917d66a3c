"""A mode's options in plain words: rivals, speed and size. Exact figures are a step further in."""

from collections.abc import Iterator
from functools import partial

from glowsnake_frontend.player.choices import Plan
from glowsnake_frontend.player.targets import targets_of
from glowsnake_frontend.player.twists import twists_of
from glowsnake_frontend.screens.new_game import NewGameScreen
from glowsnake_frontend.screens.plan_screen import PlanScreen
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.screens.twists import TwistsScreen
from glowsnake_frontend.seats import HUMAN
from glowsnake_frontend.widgets.medal_row import MedalRow
from glowsnake_frontend.widgets.rows import Button, Chooser, Remark, Row
from glowsnake_frontend.wording import cells_a_second

_SPEEDS = {"Relaxed": 0.6, "Gentle": 0.8, "Usual": 1, "Quick": 1.25, "Frantic": 1.6}
_SIZES = {"Tiny": 0.5, "Small": 0.75, "Usual": 1, "Large": 1.4, "Huge": 2}
_RIVALS = {"None": 0, "One rival": 1, "Three rivals": 3}
_SMALLEST, _LARGEST = 10, 128
_OWN = "Your own"


class SetupScreen(PlanScreen):
    most_rows = 11
    form_share = 0.46

    def __init__(self, shell: Shell, plan: Plan) -> None:
        super().__init__(shell, "Options", plan)
        self._exact: NewGameScreen | None = None
        self.change(plan)
        self.form.move_focus(0, quietly=True)

    def rows(self) -> Iterator[Row]:
        """From the top: the named choices, what leads further in, and what there is to beat."""
        yield self._rivals()
        yield self._speed()
        yield self._size()
        exact = Button("Exact figures", self._show_exact, value="Seats, walls, time")
        exact.icon, exact.hint = "sliders-horizontal", "Each seat, the walls, the level and more."
        yield exact
        mix = ", ".join(twist.name for twist in twists_of(self.catalog, self.plan) if twist.on)
        twists = Button("Twists", self._show_twists, value=mix or "None")
        twists.icon, twists.hint = "tornado", "Each changes one thing, for this game only."
        yield twists
        if not self.trouble:
            yield from self._target_rows()

    def _rivals(self) -> Row:
        ruleset, ai = self.ruleset, self.catalog.get("ai")
        named = {seats: name for name, seats in ruleset.presets.items()}
        offered = {len(each) - 1 for each in (*named, ruleset.seats) if each.count(HUMAN) == 1}
        for name, count in _RIVALS.items():
            if ai and count not in offered and (count or not ruleset.presets):
                named[HUMAN, *[ai.id] * count] = name
        named = {ruleset.seats: "Usual"} | named
        if (HUMAN,) in named:
            named[HUMAN,] = "None"
        named.setdefault(self.seats, _OWN)
        hint = "Who plays: " + ", ".join(s.name for s in self.match.scene.snakes if s.ranked)
        row = Chooser("Rivals", list(named.items()), self.seats, self.set_seats, hint=hint)
        row.icon = "swords"
        return row

    def _speed(self) -> Row:
        usual = self.ruleset.interval_ms
        named = {max(round(usual / factor), 1): name for name, factor in _SPEEDS.items()}
        named[usual], value = "Usual", self.plan.rules.get("interval_ms", usual)
        named.setdefault(value, _OWN)
        row = Chooser("Speed", list(named.items()), value, partial(self.set_rule, "interval_ms"))
        row.icon, row.hint = "gauge", f"{cells_a_second(value)} cells a second"
        return row

    def _size(self) -> Row:
        ruleset, rules = self.ruleset, self.plan.rules
        level = self.catalog.content("level").get(ruleset.level)
        usual = level.picture.size if level else ruleset.size
        owner = self.catalog.mods.get(ruleset.id.partition(":")[0])
        # A mod's mode may need what its level holds, and a size would replace that level.
        fixed = level and owner and owner.origin != "built-in"
        named: dict[object, str] = {}
        for name, factor in ({"Usual": 1} if fixed else _SIZES).items():
            size = tuple(min(max(round(side * factor), _SMALLEST), _LARGEST) for side in usual)
            if factor == 1 or size != usual:
                named[None if factor == 1 else size] = name
        value = tuple(rules["size"]) if "size" in rules else None
        named.setdefault(value, _OWN)
        row = Chooser("Size", list(named.items()), value, self._set_size)
        row.icon, row.hint = "scaling", "{}×{} cells".format(*self.match.scene.size)
        if level and (fixed or value):
            row.hint += ", set by its level" if fixed else f", in place of the level {level.name}"
        return row

    def _set_size(self, size: object) -> None:
        self.set_rule("size", list(size) if isinstance(size, tuple) else None)

    def _target_rows(self) -> Iterator[Row]:
        targets = targets_of(self.match.game, self.shell.notices.add)
        best = Row("Your best", value=f"{targets.best:,}" if targets.best else "No score yet")
        best.icon, best.focusable = "trophy", False
        yield Remark("")
        yield best
        if targets.medals:
            yield MedalRow(targets.medals, targets.best, calm=True)
        elif targets.changes:
            yield Remark(f"Ranked apart, and with no medals: {targets.changes}")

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
