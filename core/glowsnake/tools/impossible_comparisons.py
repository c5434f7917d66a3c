"""Comparisons in formulas whose two sides can never be equal."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any

from glowsnake.content.formulas.formula import Formula
from glowsnake.content.header import Setting
from glowsnake.content.names import SwitchedOffError
from glowsnake.engine.hooks.dispatch import CORE_SPECS
from glowsnake.engine.phases.collide import CAUSES
from glowsnake.files.reading import searchable
from glowsnake.loader.build.build import Build
from glowsnake.problems import quoted, suggest

_KILLS = re.compile(r"""\.kill\b|["']die["']""")
_DEFAULT_CAUSES = ("food", "killed")
"""Those of `die = true`, and of `game.kill` when it is given none."""


class Comparisons:
    def __init__(self, build: Build) -> None:
        self.build = build

    def impossible(self, formula: Formula, event: str) -> Iterator[str]:
        """A sentence for each. The text is read again, since the tree has settings' values."""
        for name, value in _equalities(formula):
            if why := self._why_not(name, value, formula._mod, event):
                yield f"{name} is never {quoted(value) if isinstance(value, str) else value}{why}"

    def _why_not(self, name: str, value: Any, mod_id: str, event: str) -> str | None:
        """The rest of the sentence, or None if the name may have this value."""
        whose, _, part = name.partition(".")
        if whose == "settings" and (mod := self.build.installed.mods.get(mod_id)):
            return _not_a_value_of(mod.settings[part], value) if part in mod.settings else None
        if not isinstance(value, str):
            return ", for it is a word." if name == "cause" and event in CORE_SPECS else None
        is_figure = whose in ("snake", "game", "killer", "victim")
        spec = self.build.contents.hooks.specs.get(event)
        if is_figure or name.startswith(("count(", "has(")) or (spec and name in spec.numbers):
            return ", for it is a number."
        if event in CORE_SPECS and name == "cause" and not self._is_a_cause(value):
            return f".{suggest(value, sorted(self._written_causes), or_list=True)}"
        built_in = tuple(f"{each}_" for each in self.build.contents.names.built_in)
        if name in self.build.contents.models and event.startswith(built_in):
            return self._not_an_id(name, value, mod_id)
        return None

    def _not_an_id(self, kind: str, name: str, mod_id: str) -> str | None:
        try:
            full_id = self.build.contents.scope(mod_id).find(kind, name, mod_id)[1]
        except SwitchedOffError:
            return None
        except ValueError as error:
            return f": {error}"
        return None if full_id == name else f". Write the full id, {quoted(full_id)}."

    def _is_a_cause(self, word: str) -> bool:
        return word in self._written_causes or word in self._causes_in_code

    @cached_property
    def _written_causes(self) -> set[str]:
        """Every installed mod counts, on or off, since a player may switch it on."""
        tables = [mod.tables for mod in self.build.installed.mods.values()]
        return {*CAUSES, *_DEFAULT_CAUSES, *_values_of_die(tables)}

    @cached_property
    def _causes_in_code(self) -> set[str]:
        """Code that kills may work its cause out, so any of its strings may be one."""
        words: set[str] = set()
        for mod in self.build.installed.mods.values():
            sources = [searchable(data) for data in mod.python]
            killing = [code for code in sources if _KILLS.search(code)]
            for code in sources if killing and not mod.shipped else killing:
                words.update(re.findall(r"""["']([\w :]+)["']""", code))
        return words


def _equalities(formula: Formula) -> Iterator[tuple[str, Any]]:
    """Each name that `==` or `!=` compares with a plain value, and that value."""
    tree = ast.parse(" ".join(formula._text.split()), mode="eval")
    for node in (node for node in ast.walk(tree) if isinstance(node, ast.Compare)):
        for operator, sides in zip(node.ops, pairwise([node.left, *node.comparators]), strict=True):
            for name, other in (sides, sides[::-1]):
                if isinstance(operator, ast.Eq | ast.NotEq) and isinstance(other, ast.Constant):
                    yield ast.unparse(name), other.value


def _not_a_value_of(setting: Setting, value: Any) -> str | None:
    if setting.choices and value not in setting.choices:
        choices = [str(choice) for choice in setting.choices]
        return f".{suggest(str(value), choices, or_list=True)}"
    if isinstance(value, str) != isinstance(setting.default, str):
        return f", for it is {'a number' if isinstance(value, str) else 'a word'}."
    return None


def _values_of_die(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for part in value:
            yield from _values_of_die(part)
    elif isinstance(value, dict):
        for key, part in value.items():
            if isinstance(part, str) and key.rpartition(":")[2] == "die":
                yield str(part)
            yield from _values_of_die(part)
