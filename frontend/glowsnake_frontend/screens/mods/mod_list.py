"""Switches mods and foods on and off, edits mods' settings, and shows their errors."""

import re
import textwrap
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from glowsnake import GlowsnakeError, ModInfo, Problem, internal, tools
from glowsnake_frontend.player.file_watcher import Edit
from glowsnake_frontend.render.colors import AMBER, Color, rgb
from glowsnake_frontend.screens import places
from glowsnake_frontend.screens.form_screen import FormScreen, back_from, show_folder
from glowsnake_frontend.screens.mods.browsing import BrowseScreen
from glowsnake_frontend.screens.mods.mod_details import (
    GROUPS,
    code_note,
    divide_for_details,
    draw_details,
    facts_of,
    group_of,
    is_refused,
    look_of,
    state_reason,
)
from glowsnake_frontend.screens.mods.own_mods import buttons_for, buttons_for_removed
from glowsnake_frontend.screens.mods.plan_rows import version_words
from glowsnake_frontend.screens.mods.sets import SetsScreen
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.screens.trust import ask_to_run
from glowsnake_frontend.text.language import tr, tr_content, tr_count, tr_later
from glowsnake_frontend.text.wording import sentence
from glowsnake_frontend.ui.controls.button_row import ButtonRow, SmallButton
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.rows import Button, Chooser, Heading, Remark, Row, Toggle
from glowsnake_frontend.ui.controls.text_field import TextField
from glowsnake_frontend.ui.layouts import Area
from glowsnake_frontend.ui.notices import brief
from glowsnake_frontend.ui.painter import Painter

_PAGES = (tr_later("Mods"), tr_later("Foods"), tr_later("Built-in plugins"))
_LETTERS_IN_A_ROW = 110
_MOST_PROBLEMS = 10
_INDENT = 32
_TROUBLED = tr_later("With problems")
_OWN = tr_later("Your mods")


class ModsScreen(FormScreen):
    width = 1100
    most_rows = 10

    def __init__(self, shell: Shell) -> None:
        buttons = (
            back_from(shell),
            Choice(tr(places.PASTE.label), partial(shell.open, places.PASTE), key="ctrl+v"),
            Choice(tr("Get mods"), lambda: shell.show(BrowseScreen(shell))),
            Choice(tr("Sets"), lambda: shell.show(SetsScreen(shell))),
            Choice(tr("Open folder"), partial(show_folder, shell, "mods")),
        )
        super().__init__(shell, tr("Mods"), [], buttons)
        self._page = Chooser(
            tr("Show"), [(p, tr(p)) for p in _PAGES], _PAGES[0], lambda _: self._list()
        )
        self._find = TextField(
            tr("Find"), "", lambda _: self._list(), placeholder=tr("Type a name")
        )
        self._page.icon, self._find.icon = "list", "search"
        self.message = tr("To install a mod, drop its zip or folder on this window.")
        self._foods: dict[str, tuple[str, str, str | None, Color]] = {}
        """How each food looked while on: for one that is off, the catalog gives only its id."""
        self._groups: dict[str, str] = {}
        self._earlier: dict[str, str] = {}
        """The version of each mod's last copy that was replaced or removed."""
        self.about: dict[Row, tuple[str, list[tuple[str, str]]]] = {}
        """The description and the facts of each row that is a mod or a food."""
        self._read_again()
        self.form.move_focus(0, quietly=True)

    def _read_again(self) -> None:
        self._earlier, self._options = tools.earlier_copies(), self.shell.session.options
        self._list()

    def update(self, seconds: float) -> None:
        session = self.shell.session
        if self._catalog is not session.catalog or (
            self._options.mod_sources != session.options.mod_sources
        ):
            self._read_again()
        super().update(seconds)

    @property
    def detailed(self) -> Row | None:
        """The mod or the food that the focus is on, or under."""
        reached = self.form.rows[: self.form.focus + 1] if self.form.row else []
        return next((row for row in reversed(reached) if row in self.about), None)

    def divide(self, page: Area) -> tuple[Area, Area]:
        return divide_for_details(page)

    def draw_more(self, paint: Painter, area: Area) -> None:
        if row := self.detailed:
            (description, facts), look = (
                self.about[row],
                (row.icon or "", row.color or paint.accent),
            )
            draw_details(paint, area, look, (row.label, description), facts)
        else:
            added = [mod for mod in self._catalog.mods.values() if mod.origin != "built-in"]
            count = tr_count(
                "{count} of {total} on",
                "{count} of {total} on",
                sum(mod.state == "on" for mod in added),
                total=len(added),
            )
            about = tr("A mod that is on is in every game, from the next one.")
            about += " " + tr("A mode need not be on: each has a card in New game.")
            draw_details(paint, area, ("puzzle", paint.accent), (count, about), [])

    def _list(self) -> None:
        self._catalog, self.about = self.shell.session.catalog, {}
        rows = list(self._food_rows() if self._page.value == "Foods" else self._mod_rows())
        rows = rows or [Remark(tr("Nothing has such a name."), centred=True)]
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
        # Mods with problems come first. A mod that is switched keeps its position.
        for mod in catalog.mods.values():
            troubled = mod.id in problems or (mod.state == "left out" and is_refused(mod))
            usual = _OWN if mod.origin == "player" else group_of(mod)
            if mod.id not in self._groups or (mod.state == "on" and not troubled):
                self._groups[mod.id] = _TROUBLED if troubled else usual
        order, last = [_TROUBLED, _OWN, *GROUPS], ""
        removed = iter(()) if built_in else self._removed_rows()
        for mod in sorted(
            catalog.mods.values(),
            key=lambda m: (order.index(self._groups[m.id]), tr_content(m.name).casefold()),
        ):
            if (mod.origin == "built-in") != built_in or not self._found(
                mod.id, mod.name, tr_content(mod.name)
            ):
                continue
            if self._groups[mod.id] != last:
                last = self._groups[mod.id]
                if last in GROUPS:  # they follow the player's own
                    yield from removed
                heading = Heading(tr(last))
                if last != _OWN:
                    heading.color = rgb(GROUPS[last][1]) if last in GROUPS else AMBER
                yield heading
            row = Toggle(tr_content(mod.name), mod.state != "off", partial(self._switch, mod.id))
            row.icon, row.color = look_of(mod, self.match.game.catalog)
            row.note = code_note(mod)
            if mod.state in ("broken", "left out"):
                row.note = tr("Broken") if mod.state == "broken" else tr("Left out")
                row.hint = state_reason(mod)
            self.about[row] = (tr_content(mod.description), list(facts_of(mod, catalog)))
            yield row
            yield from _problem_rows(problems.get(mod.id, []))
            if mod.state == "left out":
                yield Remark(row.hint, color=AMBER)
            if button := self._code_button(mod):
                button.indent = _INDENT
                yield button
            if mod.origin == "player":
                yield _indented(list(buttons_for(self.shell, mod, self._earlier.get(mod.id))))
            for name in mod.settings if mod.state == "on" else ():
                yield self._setting_row(mod, name)
        yield from removed

    def _removed_rows(self) -> Iterator[Row]:
        own = {mod.id for mod in self._catalog.mods.values() if mod.origin == "player"}
        removed = [each for each in sorted(self._earlier.keys() - own) if self._found(each)]
        if removed:
            yield Heading(tr("Removed"))
        for mod_id in removed:
            row = Row(mod_id, value=version_words(self._earlier[mod_id]))
            row.icon, row.focusable, row.grounded = "trash-2", False, True
            self.about[row] = (tr("You can bring it back, with its settings."), [])
            yield row
            yield _indented(buttons_for_removed(self.shell, mod_id, self._read_again))

    def _code_button(self, mod: ModInfo) -> Button | None:
        if mod.awaits_trust:
            return Button(
                tr("Let its code run"), partial(ask_to_run, self.shell, [mod], self._list)
            )
        if mod.crashed:
            retry = partial(internal.retry, [mod.id])
            return Button(tr("Try it again"), partial(self._change_trust, retry))
        if mod.trust in ("trusted", "editing"):
            return Button(tr("Stop trusting its code"), partial(self._untrust, mod))
        return None

    def _untrust(self, mod: ModInfo) -> None:
        self.shell.session.told_about.add(mod.id)  # or the window would ask about it at once
        self._change_trust(partial(internal.untrust, self._catalog, [mod.id]))

    def _change_trust(self, change: Callable[[], object]) -> None:
        with self.shell.notices.catching():
            change()
            self.shell.session.reload([Edit.MODS], None)
        self._list()

    def _setting_row(self, mod: ModInfo, name: str) -> Row:
        setting, value = mod.settings[name], mod.values[name]
        label = tr_content(setting.name or sentence(name.replace("_", " ")))
        change = partial(self._change, ("settings", mod.id, name))
        row: Row
        if setting.choices:
            row = Chooser(
                label, [(each, tr_content(str(each))) for each in setting.choices], value, change
            )
        elif isinstance(setting.default, bool):
            row = Toggle(label, value, change)
        else:

            def check(text: str) -> None:
                row.error = ""
                try:
                    _read(setting, text)
                except ValueError as error:
                    row.error = tr_content(f"It {error}")

            def keep(text: str) -> None:
                if not row.error:
                    row.error = self._configure(("settings", mod.id, name), _read(setting, text))
                    self._catalog = self.shell.session.catalog

            shown, usual = "" if value == setting.default else str(value), str(setting.default)
            row = TextField(label, shown, check, done=keep, placeholder=usual, longest=200)
        row.indent, row.hint = _INDENT, tr_content(setting.description)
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
            if self._found(name, tr_content(name), full_id):
                row = Toggle(
                    tr_content(name), food is not None, partial(self._switch_food, full_id)
                )
                row.icon, row.color = icon or "circle-dot", color if food else dim
                row.hint = "" if food else tr_content(f"It {off[full_id]}.")
                self.about[row] = (tr_content(hint), [])
                row.note = tr_content(catalog.mods[owner].name) if owner in catalog.mods else ""
                yield row

    def _switch(self, mod_id: str, on: bool) -> None:
        done = self._change(("mods", mod_id), on)
        mod = self._catalog.mods.get(mod_id)
        if done and mod and (mod.state != "off") != on:
            self.shell.notices.add(
                tr("The command line decides whether {mod} is on.", mod=tr_content(mod.name))
            )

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
            return tr_content(str(error))
        return ""


def _indented(buttons: list[SmallButton]) -> Row:
    row = ButtonRow(buttons)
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


def _in_rows(text: str) -> list[str]:
    """A long message is broken between its sentences, where they are short enough."""
    sentences = re.split(r"(?<=\.) (?=[A-Z])", text) if len(text) > _LETTERS_IN_A_ROW else [text]
    return [part for sentence in sentences for part in textwrap.wrap(sentence, _LETTERS_IN_A_ROW)]


def _problem_rows(problems: list[Problem]) -> Iterator[Row]:
    for problem in problems[:_MOST_PROBLEMS]:
        for part in _in_rows(brief([problem])[0])[:8]:
            row = Remark(part, color=AMBER)
            row.focusable, row.hint, row.indent = True, problem.file, _INDENT
            yield row
    if len(problems) > _MOST_PROBLEMS:
        yield Remark(
            tr_count(
                "And {count} more problem.",
                "And {count} more problems.",
                len(problems) - _MOST_PROBLEMS,
            ),
            color=AMBER,
        )
