"""Turning merged tables into checked content."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import ValidationError

from glowsnake.content.board_text import ARROWS, HEADS
from glowsnake.content.code import Code
from glowsnake.content.contents import Contents
from glowsnake.content.kinds import Content, Level, Placeable
from glowsnake.content.names import Scope, SwitchedOffError
from glowsnake.content.raw_tables import TOML_KINDS
from glowsnake.content.ruleset import Ruleset
from glowsnake.content.source import Raw, Text, dotted
from glowsnake.content.table import Mistake, Table, failure, locate, mistakes_in
from glowsnake.grid import Cell
from glowsnake.loader.build import strips
from glowsnake.loader.build.merging import RENAMED_FROM, Entry, Key
from glowsnake.loader.build.setting_formulas import validated
from glowsnake.loader.code.registry import title
from glowsnake.problems import Problem, describe, quoted, suggest

Models = dict[str, type[Content]]
_LOADERS_OWN = ("id", "lineage")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_GLYPH_REMEDY = " Add it there, or write . for an empty cell and A for a snake."
MOST_MISTAKES = 200
"""The most that are reported for one entry."""


class CodeTable(Table):
    """The keys that a patch can set on Python content."""

    name: str = ""
    description: str = ""
    default: bool = False


def read_entry(entry: Entry, table: Raw, models: Models, scope: Scope) -> Content | Code:
    """Raises `ValidationError`, or `SwitchedOffError` if it needs what is not in play."""
    model = models.get(entry.kind, Content)
    outer = {*Content._outer_keys, RENAMED_FROM} - model.model_fields.keys()
    table = {key: value for key, value in table.items() if key not in outer}
    if entry.code and not table:
        return entry.code  # not a copy, so that a shared effect keeps the validator it has built
    if entry.code:
        return replace(entry.code, **CodeTable.model_validate(table).model_dump(exclude_unset=True))
    if table.keys() & strips.KEYS and model.model_fields.keys().isdisjoint(strips.KEYS):
        table = strips.with_strips(table, written_here="frames" in entry.layers[0])
    own: Raw = {"id": entry.id, "name": table.get("name", "")}
    if isinstance(own["name"], str) and not own["name"].strip():
        own["name"] = title(entry.key)[:200]
    if entry.kind == "ruleset":
        own["lineage"] = [link.id for link in entry.lineage()]
    mistakes = [
        Mistake((key,), f" has no key {quoted(key)}.", "key")
        for key in _LOADERS_OWN
        if key in table and key in (*own, *TOML_KINDS.get(entry.kind, Content).model_fields)
    ]
    try:
        content = validated(partial(model.model_validate, context=scope), table | own, scope)
    except ValidationError as error:
        raise failure(mistakes + mistakes_in(error)) from None
    except (SwitchedOffError, MemoryError):
        raise
    except Exception as error:  # from a validator that a mod wrote
        raise failure([Mistake((), f": {describe(error)}")]) from None
    if mistakes:
        raise failure(mistakes)
    if isinstance(content, Ruleset):
        _check_food_is_left(content, table)
    return content


def _check_food_is_left(rules: Ruleset, table: Raw) -> None:
    if rules.spawn and all(spawner.foods == {} for spawner in rules.spawn.values()):
        spawners = [spawner for spawner in table["spawn"].values() if spawner]
        named = [food for each in spawners for food, weight in each["foods"].items() if weight]
        if named:
            raise SwitchedOffError(f"its food, {quoted(named[0])}, is not in play")


class Validation:
    """Checks every entry. Leaving one out can leave out others, so those are checked again."""

    def __init__(self, entries: dict[Key, Entry], contents: Contents) -> None:
        self.entries, self.contents, self.models = entries, contents, contents.models
        self.mistakes: list[tuple[Entry, Mistake, Text, Problem]] = []
        """With the key that is to blame for each."""
        self.left_out: dict[Key, str] = {}
        self.uses: dict[Key, set[tuple[str, str, str | None]]] = {}
        self._checked: dict[Key, Any] = {}

    def run(self) -> None:
        off = self.contents.names.off
        users: defaultdict[Key, list[Key]] = defaultdict(list)
        # Python content first, because TOML content needs the effects.
        waiting = sorted(self.entries, key=lambda key: self.entries[key].code is None)
        for key in waiting:
            if key not in off:
                self._check(key)
                for kind, used, _ in sorted(self.uses[key], key=str):
                    users[kind, used].append(key)
                if key in off:
                    waiting += users.pop(key, [])
        self.contents.entries.clear()
        for kind, full_id in self.entries:
            if (kind, full_id) in self._checked and (kind, full_id) not in off:
                content = self.contents.entries[kind][full_id] = self._checked[kind, full_id]
                if getattr(content, "default", False):
                    self.contents.defaults[kind] = full_id
        self._check_glyphs()

    def _check(self, key: Key) -> None:
        entry, scope = self.entries[key], self.contents.scope()
        self.uses[key] = scope.used
        try:
            self._checked[key] = read_entry(entry, entry.table, self.models, scope)
        except SwitchedOffError as error:
            self.left_out[key] = str(error)
            self.contents.names.off[key] = "is left out"
        except ValidationError as error:
            self._note(entry, [self._if_misplaced(entry, each) for each in mistakes_in(error)])
            self._checked.pop(key, None)
        if entry.code and entry.kind == "effect":
            self.contents.entries["effect"][entry.id] = self._checked.get(key, entry.code)

    def _if_misplaced(self, entry: Entry, mistake: Mistake) -> Mistake:
        """Give a better hint for a key that is on the wrong side of the `effects` heading."""
        model = self.models.get(entry.kind)
        if model is None or "effects" not in model.model_fields or not mistake.path:
            return mistake
        key = mistake.path[-1]
        written = locate(mistake, entry.table, entry.key)[0].path
        table = written[: -len(mistake.path)]  # it may be a patch or an append
        parts = map(str, table or (entry.kind, entry.key))
        heading = f"[{'.'.join(p if _BARE_KEY.fullmatch(p) else quoted(p) for p in parts)}.effects]"
        if mistake.about == "key" and len(mistake.path) == 1:
            if any(each.partition(":")[2] == key for each in self.contents.entries["effect"]):
                hint = f"That is an effect: put it under {heading}."
                return mistake._replace(words=f" has no key {quoted(key)}. {hint}")
            if meant := self._effect_that_does(key, model):
                hint = f"Did you mean the effect {quoted(meant)}, under {heading}?"
                return mistake._replace(words=f" has no key {quoted(key)}. {hint}")
        elif mistake.path == ("effects", key) and key in (*model.model_fields, *model._outer_keys):
            hint = f"It is a key of the {entry.kind}: move it above {heading}."
            if mistake.about == "name":
                return mistake._replace(words=f": there is no effect {quoted(key)}. {hint}")
        elif mistake.path == ("effects", key) and mistake.about == "name":
            meant = self._effect_that_does(key, model)
            words = f": there is no effect {quoted(key)}. Did you mean {quoted(meant)}?"
            return mistake._replace(words=words) if meant else mistake
        return mistake

    def _effect_that_does(self, key: str | int, model: type[Content]) -> str | None:
        """The effect whose description opens with a verb and this word, as in "Adds points"."""
        word = str(key).lower()
        if len(word) < 4 or {word, f"{word}s"} & model.model_fields.keys():
            return None
        for full_id, effect in self.contents.entries["effect"].items():
            opening = re.findall(r"\w+", effect.description.lower())[1:2]
            if opening in ([word], [f"{word}s"]):
                return full_id.partition(":")[2]
        return None

    def _note(self, entry: Entry, mistakes: list[Mistake]) -> None:
        for mistake in mistakes[:MOST_MISTAKES]:
            self.mistakes.append((entry, mistake, *locate(mistake, entry.table, entry.key)))

    def _check_glyphs(self) -> None:
        glyphs = self.contents.glyphs
        for key, entry in self.entries.items():
            content = self._checked.get(key)
            if isinstance(glyph := entry.table.get("glyph"), str):
                usable = isinstance(content, Placeable) and key not in self.contents.names.off
                glyphs[glyph] = entry.id if usable else glyphs.get(glyph)
        for key, level in self._checked.items():
            if isinstance(level, Level):
                self._check_level(self.entries[key], level)

    def _check_level(self, entry: Entry, level: Level) -> None:
        known = {*self.contents.glyphs, *level.legend, *HEADS, *ARROWS}
        unknown = {
            glyph: cell
            for cell, glyph in reversed(list(level.picture.glyphs()))
            if glyph not in known
        }
        mistakes = []
        for glyph, (x, y) in list(unknown.items())[:10]:
            hint = suggest(glyph, [HEADS[0], *level.legend]) or _GLYPH_REMEDY
            words = f": {quoted(glyph)} in row {y + 1}, column {x + 1} is not in the legend.{hint}"
            mistakes.append(Mistake(("board",), words, row=level.picture.typed_row(y)))
        heads = [(glyph, y) for (_, y), glyph in level.picture.glyphs() if glyph in HEADS]
        for head in HEADS:
            rows = [y for glyph, y in heads if glyph == head]
            if len(rows) > 1:
                words = f": row {rows[1] + 1} has a second {head}. A seat starts in one place."
                mistakes.append(Mistake(("board",), words, row=level.picture.typed_row(rows[1])))
        self._note(entry, mistakes or self._stray_arrows(level))

    def _stray_arrows(self, level: Level) -> list[Mistake]:
        if not any(arrow in level.board for arrow in ARROWS):
            return []
        legend = {**self.contents.glyphs, **level.legend}
        twins: dict[Cell, Cell] = {}
        single: dict[str, Cell] = {}
        for cell, glyph in level.picture.glyphs():
            tile = self._checked.get(("tile", legend.get(glyph) or ""))
            if tile and tile.linked and (twin := single.setdefault(glyph, cell)) != cell:
                twins |= {cell: twin, single.pop(glyph): cell}
        hint = "Each arrow of a body points at the next segment, toward A to H."
        return [
            Mistake(
                ("board",),
                f": the arrow in row {y + 1}, column {x + 1} {fault}. {hint}",
                row=level.picture.typed_row(y),
            )
            for (x, y), fault in list(level.picture.bodies(twins)[1].items())[:1]
        ]


def misnamed(key: Text) -> Problem | None:
    if not key or ":" in key or "*" in key or len(key) > 200 or not key.isprintable():
        patch = " To change another mod's content, put patch. in front." if ":" in key else ""
        return key.problem(
            f"{dotted(key.path)}: a name has 1 to 200 characters, and no : or *.{patch}"
        )
    return None
