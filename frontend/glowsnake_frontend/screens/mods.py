"""Switches mods and foods on and off, edits mods' settings, and shows their errors."""

import re
import textwrap
from collections.abc import Iterator
from functools import partial
from typing import Any

from glowsnake import GlowsnakeError, ModInfo, Problem
from glowsnake_frontend.render.colors import AMBER, Color, rgb
from glowsnake_frontend.screens.form_screen import FormScreen, back_from, show_folder
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.widgets.menu import Choice
from glowsnake_frontend.widgets.notices import brief
from glowsnake_frontend.widgets.rows import Chooser, Remark, Row, Toggle
from glowsnake_frontend.widgets.text_field import TextField

_PAGES = ("Mods", "Foods", "Built-in plugins")
_LETTERS_IN_A_ROW = 150
_MOST_PROBLEMS = 10
_INDENT = 32


class ModsScreen(FormScreen):
    width = 800
    most_rows = 11

    def __init__(self, shell: Shell) -> None:
        folder = Choice("Open mods folder", partial(show_folder, shell, "mods"))
        super().__init__(shell, "Mods", [], (back_from(shell), folder))
        self._page = Chooser("Show", [(p, p) for p in _PAGES], _PAGES[0], lambda _: self._list())
        self._find = TextField("Find", "", lambda _: self._list(), placeholder="Type a name")
        self._page.icon, self._find.icon = "list", "search"
        self.message = "To install a mod, drop its zip or folder on this window."
        self._foods: dict[str, tuple[str, str, str | None, Color]] = {}
        """How each food looked while on: for one that is off, the catalog gives only its id."""
        self._order: dict[str, int] = {}
        self._list()
        self.form.move_focus(0, quietly=True)

    def update(self, seconds: float) -> None:
        if self._catalog is not self.shell.session.catalog:
            self._list()
        super().update(seconds)

    def _list(self) -> None:
        self._catalog = self.shell.session.catalog
        rows = list(self._food_rows() if self._page.value == "Foods" else self._mod_rows())
        rows = rows or [Remark("Nothing has such a name.", centred=True)]
        self.form.set_rows([self._page, self._find, *rows])

    def _found(self, *names: str) -> bool:
        return any(self._find.value.strip().casefold() in name.casefold() for name in names)

    def _mod_rows(self) -> Iterator[Row]:
        catalog, built_in = self._catalog, self._page.value == "Built-in plugins"
        problems: dict[str | None, list[Problem]] = {}
        for problem in catalog.problems:
            owner = problem.mod if problem.mod in catalog.mods else None
            problems.setdefault(owner, []).append(problem)
        yield from _problem_rows(problems.get(None, []))
        # Mods with problems come first. After that a mod keeps its position when switched.
        mods = catalog.mods.values()
        for mod in sorted(mods, key=lambda m: (m.id not in problems, m.name.casefold())):
            self._order.setdefault(mod.id, len(self._order))
        for mod in sorted(mods, key=lambda mod: self._order[mod.id]):
            if (mod.origin == "built-in") != built_in or not self._found(mod.id, mod.name):
                continue
            row = Toggle(mod.name, mod.state != "off", partial(self._switch, mod.id))
            row.icon, row.hint = mod.icon or "puzzle", mod.description
            if ":" in row.icon:
                # Pictures come from the game behind the menu, which may be older than the mod.
                known = self.match.game.catalog.mods.get(mod.id)
                drawable = known and known.icon == mod.icon
                row.icon, row.color = (mod.icon, rgb("#ffffff")) if drawable else ("puzzle", None)
            row.note = "" if built_in else "Runs code" if mod.has_code else ""
            if mod.state in ("broken", "left out"):
                row.icon, row.color, row.note = "triangle-alert", AMBER, mod.state.capitalize()
                row.hint = f"It {mod.reason}."
            yield row
            if credits := _credits(mod):
                yield credits
            yield from _problem_rows(problems.get(mod.id, []))
            if mod.state == "left out":
                yield Remark(row.hint, color=AMBER)
            for name in mod.settings if mod.state == "on" else ():
                yield self._setting_row(mod, name)

    def _setting_row(self, mod: ModInfo, name: str) -> Row:
        setting, value = mod.settings[name], mod.values[name]
        label = setting.name or name.replace("_", " ").capitalize()
        change = partial(self._change, ("settings", mod.id, name))
        row: Row
        if setting.choices:
            row = Chooser(label, [(each, str(each)) for each in setting.choices], value, change)
        elif isinstance(setting.default, bool):
            row = Toggle(label, value, change)
        else:

            def check(text: str) -> None:
                row.error = ""
                try:
                    _read(setting, text)
                except ValueError as error:
                    row.error = f"It {error}"

            def keep(text: str) -> None:
                if not row.error:
                    row.error = self._configure(("settings", mod.id, name), _read(setting, text))
                    self._catalog = self.shell.session.catalog

            shown, usual = "" if value == setting.default else str(value), str(setting.default)
            row = TextField(label, shown, check, done=keep, placeholder=usual, longest=200)
        row.indent, row.hint = _INDENT, setting.description
        return row

    def _food_rows(self) -> Iterator[Row]:
        catalog, dim = self._catalog, rgb(self.match.scene.theme.dim_text)
        playing, off = catalog.content("food"), catalog.left_out("food")
        for full_id in sorted([*playing, *off]):
            owner, _, bare = full_id.partition(":")
            if food := playing.get(full_id):
                icon = food.icon[0] if food.icon else None
                self._foods[full_id] = (food.name, food.description, icon, rgb(food.color))
            plain = (bare.replace("_", " ").capitalize(), "", None, dim)
            name, hint, icon, color = self._foods.get(full_id, plain)
            if self._found(name, full_id):
                row = Toggle(name, food is not None, partial(self._switch_food, full_id))
                row.icon, row.color = icon or "circle-dot", color if food else dim
                row.hint = hint if food else f"It {off[full_id]}."
                row.note = catalog.mods[owner].name if owner in catalog.mods else ""
                yield row

    def _switch(self, mod_id: str, on: bool) -> None:
        done = self._change(("mods", mod_id), on)
        mod = self._catalog.mods.get(mod_id)
        if done and mod and (mod.state != "off") != on:
            self.shell.notices.add(f"The command line decides whether {mod.name} is on.")

    def _switch_food(self, full_id: str, on: bool) -> None:
        session, bare = self.shell.session, full_id.partition(":")[2]
        written = bare if session.configured(("patch", "food", bare)) is not None else full_id
        place = ("patch", "food", written, "enabled")
        # Remove the config line if that is enough, so the scoreboard sees unchanged rules.
        self._change(place, None if session.configured(place) is (not on) else on)

    def _change(self, place: tuple[str, ...], value: object) -> bool:
        failure = self._configure(place, value)
        self._list()
        return not failure

    def _configure(self, place: tuple[str, ...], value: object) -> str:
        """Change the config. Returns the error message, or "" on success."""
        try:
            self.shell.session.configure({place: value})
        except GlowsnakeError as error:
            self.shell.notices.add(str(error))
            return str(error)
        return ""


def _credits(mod: ModInfo) -> Row | None:
    parts = [mod.authors and f"By {', '.join(mod.authors)}", mod.license, mod.homepage]
    if not any(parts):
        return None
    version = "" if mod.version == "0" else f"Version {mod.version}"
    row = Remark("  ·  ".join(part for part in [version, *parts] if part))
    row.indent = _INDENT
    return row


def _read(setting: Any, text: str) -> object:
    """Parse a typed setting; None means its default. `ValueError` says what it must be."""
    if not text.strip():
        return None
    if isinstance(setting.default, str):
        return setting.check(text)
    number = text.strip().replace(",", ".")
    if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)", number):
        raise ValueError("must be a number.")
    return setting.check(float(number) if "." in number else int(number))


def _problem_rows(problems: list[Problem]) -> Iterator[Row]:
    for problem in problems[:_MOST_PROBLEMS]:
        for part in textwrap.wrap(brief([problem])[0], _LETTERS_IN_A_ROW, max_lines=6):
            row = Remark(part, color=AMBER)
            row.focusable, row.hint, row.indent = True, problem.file, _INDENT
            yield row
    if len(problems) > _MOST_PROBLEMS:
        yield Remark(f"And {len(problems) - _MOST_PROBLEMS} more problems.", color=AMBER)
