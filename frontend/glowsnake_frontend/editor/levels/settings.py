"""A level's name, size and rules. Mods add rows of their own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from glowsnake import Catalog
from glowsnake.blocks import LevelOption, LevelSetting
from glowsnake.internal import HEADS
from glowsnake_frontend.editor.levels.drawing import Drawing
from glowsnake_frontend.editor.levels.level_text import MADE_HERE, extending, mod_of
from glowsnake_frontend.editor.levels.work import UNNAMED, Work, seats_with
from glowsnake_frontend.screens.form_screen import FormScreen, back_from
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr, tr_content, tr_count
from glowsnake_frontend.ui.controls.rows import Chooser, Row
from glowsnake_frontend.ui.controls.text_field import TextField

LONGEST_NAME = 40
_SIDES = (*range(6, 41), 48, 56, 64, 80, 96, 128, 192, 256, 512)


class LevelSettingsScreen(FormScreen):
    """All that is changed here is one step to undo."""

    most_rows = 12

    def __init__(self, shell: Shell, work: Work) -> None:
        super().__init__(shell, tr("Level settings"), [], [back_from(shell, tr("Done"))])
        self._work, self._drawing = work, work.drawing
        self._size = [*work.drawing.size]
        self._base = work.things.base
        self._name = TextField(tr("Name"), work.drawing.name, longest=LONGEST_NAME)
        self._name.placeholder = tr_content(UNNAMED)
        self._added = shell.session.window.editor_settings(_drawn(work))
        self._list()
        self.form.move_focus(0, quietly=True)

    def _list(self) -> None:
        catalog = self.shell.session.catalog
        rows: list[Row] = [row for each in self._added for row in self._rows_of(each)]
        rows += [self._side(0, tr("Width")), self._side(1, tr("Height"))]
        rows += [
            row for each in _usual_settings(catalog, self._base) for row in self._rows_of(each)
        ]
        self.form.set_rows([*rows, self._base_row(catalog), self._name])

    def _side(self, axis: int, label: str) -> Row:
        sides = sorted({*_SIDES, self._drawing.size[axis]})
        choices = [(n, tr_count("{count} cell", "{count} cells", n)) for n in sides]
        return Chooser(label, choices, self._size[axis], partial(self._resize, axis))

    def _resize(self, axis: int, cells: int) -> None:
        self._size[axis] = cells
        cut = self._drawing.count - self._resized().count
        words = tr_count(
            "{count} thing is cut off. Undo brings it back.",
            "{count} things are cut off. Undo brings them back.",
            cut,
        )
        self.message = words if cut else ""

    def _resized(self) -> Drawing:
        return self._drawing.resized((self._size[0], self._size[1]))

    def _base_row(self, catalog: Catalog) -> Row:
        hidden, current = self.shell.session.window.hidden_rulesets(), self._base and self._base.id
        choices = [
            (each.id, tr_content(each.name))
            for each in catalog.content("ruleset").values()
            if each.id == current or not (each.id in hidden or each.id.startswith(mod_of("")))
        ]
        hint = tr("The rules that the level is played by.")
        return Chooser(tr("Ruleset"), choices, current, self._rebase, hint=hint)

    def _rebase(self, ruleset: str) -> None:
        self._base = self.shell.session.catalog.content("ruleset").get(ruleset, self._base)
        self._drawing = self._drawing.with_rules(extending(self._base))
        self._list()

    def _rows_of(self, setting: LevelSetting) -> Iterator[Row]:
        """What was written by hand is one more choice, so that it can be had back."""
        options, written = [*setting.options], self._work.drawing
        if not any(_is_chosen(each, written) for each in options):
            keys = {key for each in options for key in each.rules}
            options.append(LevelOption(tr("As written"), {k: written.rules.get(k) for k in keys}))
        chosen = next((each for each in options if _is_chosen(each, self._drawing)), options[-1])
        alike = [each for each in options if each.label == chosen.label]
        firsts = {each.label: each for each in reversed(options)} | {chosen.label: chosen}
        labels = dict.fromkeys(each.label for each in options)
        choices = [(firsts[label], tr_content(label)) for label in labels]
        hint = tr_content(setting.hint)
        choose = partial(self._choose, chosen)
        yield Chooser(tr_content(setting.label), choices, chosen, choose, hint=hint)
        if chosen.amount:
            amounts = [(each, tr_content(each.amount)) for each in alike]
            yield Chooser("", amounts, chosen, choose, hint=hint)

    def _choose(self, before: LevelOption, option: LevelOption) -> None:
        """An amount also describes the level, unless somebody has written a description."""
        described = self._drawing.rules.get("description", MADE_HERE)
        if (before.amount or option.amount) and described in (MADE_HERE, before.amount):
            self._drawing = self._drawing.with_rules({"description": option.amount or MADE_HERE})
        self._drawing = self._drawing.with_rules(option.rules)
        self._list()

    def on_leave(self) -> None:
        super().on_leave()
        name = self._name.value.strip() or self._drawing.name
        self._work.tools.do(replace(self._resized(), name=name))
        with self.shell.notices.catching():
            self._work.keep_draft()


def _is_chosen(option: LevelOption, drawing: Drawing) -> bool:
    return all(drawing.rules.get(key) == value for key, value in option.rules.items())


def _drawn(work: Work) -> dict[str, str]:
    things, ids = work.things, work.drawing.ids
    entries = (*things.tokens.values(), *things.catalog.content("food").values())
    return {each.id: each.name for each in entries if each.id in ids}


def _setting(
    label: str, usual: object, options: Sequence[LevelOption], hint: str = ""
) -> LevelSetting:
    """Its first option leaves the matter to the ruleset that the level extends."""
    blank = dict.fromkeys(key for each in options for key in each.rules)
    first = tr("Usual") if usual is None else tr("Usual: {value}", value=tr_content(str(usual)))
    full = [replace(each, rules=blank | dict(each.rules)) for each in options]
    return LevelSetting(label, [LevelOption(first, blank), *full], hint=hint)


def _usual_settings(catalog: Catalog, base: Any) -> Iterator[LevelSetting]:
    rivals = [LevelOption(str(n), {"seats": seats_with(n, base)}) for n in range(len(HEADS))]
    hint = tr("Snakes that the computer steers.")
    yield _setting(tr("Rivals"), base and len(base.seats) - 1, rivals, hint)

    none = {"spawn": dict.fromkeys(base.spawn if base else (), False) or None}
    hint = tr("Food that appears by itself, besides what you have drawn.")
    yield _setting(tr("Random food"), None, [LevelOption(tr("None"), none)], hint)

    walls = catalog.content("walls")
    edges = [LevelOption(each.name, {"walls": each.id}) for each in walls.values()]
    yield _setting(
        tr("Edges"), walls[base.walls].name if base and base.walls in walls else None, edges
    )

    speeds = [_pace(tr("Slow"), 200), _pace(tr("Medium"), 130), _pace(tr("Fast"), 85)]
    speeds.append(LevelOption(tr("One move a press"), {"turn_based": True}))
    yield _setting(tr("Speed"), None, speeds)

    lives = [LevelOption(str(n), {"lives": n}) for n in (1, 2, 3, 5)]
    yield _setting(tr("Lives"), base and base.lives, lives)

    times = [LevelOption(_time(s), {"time_limit_s": s}) for s in (0, 30, 60, 120, 300)]
    yield _setting(tr("Time limit"), base and _time(round(base.time_limit_s)), times)


def _pace(label: str, ms: int) -> LevelOption:
    rules = {"interval_ms": ms, "min_interval_ms": ms // 2, "max_interval_ms": ms * 2}
    return LevelOption(label, rules)


def _time(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}" if seconds else tr("None")
