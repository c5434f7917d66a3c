"""Finding the lines of TOML that are valid, but can never do anything.

Each entry is walked with the set of what is at hand: a food or a tile, a creature, a killer. A line
that several entries inherit is reported only if it is useless in all of them.
"""

from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import chain
from types import MappingProxyType, SimpleNamespace
from typing import Any, NamedTuple, get_args

from glowsnake.api.catalog import Catalog
from glowsnake.content.at_hand import EATEN, ENTERED, ITEM, NOUNS, AtHand
from glowsnake.content.code import Callback
from glowsnake.content.effects import EffectCall
from glowsnake.content.fields import event_key
from glowsnake.content.formulas.formula import Formula, Varying
from glowsnake.content.formulas.texts import FormulaText
from glowsnake.content.kinds import Action, Sound, Tile
from glowsnake.content.ruleset import Spawner
from glowsnake.content.source import KeyPath, Source, Text, dotted
from glowsnake.content.table import Table
from glowsnake.engine.hooks.dispatch import CORE_SPECS
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import Problem, describe, quoted
from glowsnake.tools.impossible_comparisons import Comparisons

_SAMPLES = (1, 0, 32, 1000)
"""Numbers to stand for an effect's formulas. A finding must hold for each that the effect takes."""
_ITEM_OF_EVENT = {
    "tile_entered": ENTERED.gives,
    "tile_bumped": ENTERED.gives,
    "food_eaten": EATEN.gives,
    "food_spawned": ITEM,
    "item_expired": ("source", "food"),
}
_NAMED_BY_EVENTS = ("killer", "cause", "tile", "status")
Findings = Mapping[str, str]
"""Why a key does nothing, by key. The key "" is the whole."""


class _Anything:
    """What is at hand where nothing is known."""

    def __contains__(self, word: object) -> bool:
        return True


class _Place(NamedTuple):
    key: Text
    """The nearest key above, which knows its file and line."""
    written: Any
    """The merged TOML under that key, where it is known."""
    at_hand: frozenset[str] | _Anything = frozenset()
    event: str = ""

    def under(self, name: str | int) -> "_Place":
        if isinstance(self.written, dict):
            for key, value in self.written.items():
                if key == name and isinstance(key, Text):
                    return self._replace(key=key, written=value)
        key = Text(str(name), self.key.source, (*self.key.path, name))
        return self._replace(key=key, written=None)

    def marked(self, annotations: Iterable[Any]) -> "_Place":
        """This place as the `AtHand` among a key's annotations changes it."""
        mark = next((each for each in annotations if isinstance(each, AtHand)), None)
        if mark is None or isinstance(self.at_hand, _Anything):
            return self._replace(at_hand=_Anything())
        return self._replace(at_hand=self.at_hand.difference(mark.withholds).union(mark.gives))


def useless_lines(catalog: Catalog, mods: Iterable[FoundMod]) -> Iterator[Problem]:
    """Warnings for these mods, which are on in the catalog."""
    mods, walk = list(mods), _Walk(catalog)
    ids = {mod.id for mod in mods}
    for (kind, full_id), entry in catalog._build.entries.items():
        content = catalog._build.contents.entries[kind].get(full_id)
        if isinstance(content, Table):
            walk.table(content, _Place(entry.key, entry.table), walk.checks.get(kind, ()))
        if entry.parent:  # an entry that another extends is useful
            walk.reasons[entry.parent.key.source, entry.parent.key.path] = ""
    for (source, path), why in walk.reasons.items():
        if why and source.mod in ids:
            yield source.problem(path, f"{dotted(path)} cannot work: {why}", warning=True)
    yield from (problem for problem in walk.problems if problem.mod in ids)
    for mod in mods:
        yield from _unread_settings(catalog, mod)


def _unread_settings(catalog: Catalog, mod: FoundMod) -> Iterator[Problem]:
    """The text is searched, since a formula in an entry that is switched off counts too."""
    if mod.plugin or not mod.settings:
        return
    readers = [m for m in catalog._build.installed.mods.values() if m is mod or not m.shipped]
    texts = [source.text for each in readers for source in (each.source, *each.included)]
    lines = [line for text in texts for line in text.splitlines()]
    lines = [line for line in lines if not line.lstrip().startswith(("[settings.", "settings."))]
    for name in mod.settings:
        if not any(f"settings.{name}" in line for line in lines):
            words = f"settings.{name} cannot work: no formula reads it, and the mod has no Python."
            yield mod.problem(("settings", name), words, warning=True)


class _Walk:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.contents = catalog, catalog._build.contents
        self.checks = catalog._build.kinds.checks
        self.comparisons = Comparisons(catalog._build)
        self.reasons: dict[tuple[Source, KeyPath], str] = {}
        """Why each line cannot work, or "" once it is known to do something."""
        self.problems: list[Problem] = []

    def table(self, table: Table, place: _Place, checks: Iterable[Callback] = ()) -> None:
        findings, place = self._core_findings(table), self._inside(table, place)
        for check in checks:
            findings |= self._run_check(check, table, place.at_hand)
        self._record(place, findings.get(""))
        self._keys(table, place, findings)

    def _inside(self, table: Table, place: _Place) -> _Place:
        """With what the table's own event or click brings."""
        if key := event_key(type(table)):
            event = getattr(table, key)
            return place._replace(event=event, at_hand=self._at_hand_in(event))
        if isinstance(table, Action) and table.aimed:
            return place._replace(at_hand=frozenset(ITEM))
        return place

    def _keys(self, table: Table, place: _Place, findings: Findings) -> None:
        fields = type(table).model_fields
        for name in (name for name in fields if name in table.model_fields_set):
            field, value = fields[name], getattr(table, name)
            key = field.alias or name
            # Unless it is marked, a formula or a text finds what its table does.
            marks = [AtHand()] if isinstance(value, Formula | FormulaText) else []
            inner = place.marked([*field.metadata, *marks]).under(key)
            if self._record(inner, findings.get(key)):
                self._value(value, inner)

    def _value(self, value: Any, place: _Place) -> None:
        match value:
            case EffectCall():
                self._effect(value, place)
            case Formula():
                self._formula(value, place)
            case FormulaText():
                self._text(value)
                for formula in value._formulas:
                    self._formula(formula, place)
            case Varying():
                self._formula(value.formula, place)
            case Table():
                self.table(value, place)
            case dict():
                for key, part in value.items():
                    self._value(part, place.under(key))
            case tuple() | list():
                for index, part in enumerate(value):
                    if not isinstance(part, str | float):
                        self._value(part, place.under(index))

    def _effect(self, call: EffectCall, place: _Place) -> None:
        if not isinstance(call.key, Text):
            return
        place, effect = place._replace(key=call.key, written=None), call.effect
        if lacking := [word for word in effect.needs if word not in place.at_hand]:
            needed = NOUNS.get(lacking[0], f"a {lacking[0]}")
            self._record(place, f"it needs {needed}, and there is never one here.")
            return
        values = _values_of(call)
        results = [self._run_check(effect.check, value, place.at_hand) for value in values]
        first, *others = results or [{}]
        findings = {key: why for key, why in first.items() if all(key in each for each in others)}
        if not self._record(place, findings.get("")):
            return
        for formula, _ in call.template.formulas if call.template else ():
            self._formula(formula, place)
        for value in values[:1]:
            if isinstance(value, Table):
                self._keys(value, self._inside(value, place), findings)
            else:
                self._value(value, place.marked(get_args(effect.value_type)))

    def _text(self, text: FormulaText) -> None:
        if isinstance(written := text._written, Text):
            for why in text._doubts:
                warning = written.problem(f"{dotted(written.path)}: {why}", warning=True)
                self.problems += [] if warning in self.problems else [warning]

    def _formula(self, formula: Formula, place: _Place) -> None:
        if isinstance(text := formula._written, Text):
            for why in self.comparisons.impossible(formula, place.event):
                self.problems.append(text.problem(f"{dotted(text.path)}: {why}", warning=True))
            for why in self._absent_subjects(formula, place):
                warning = text.problem(f"{dotted(text.path)}: {why}", warning=True)
                self.problems += [] if warning in self.problems else [warning]

    def _absent_subjects(self, formula: Formula, place: _Place) -> Iterator[str]:
        terms = self.contents.names.terms
        for name in (name for name in formula._names if name.startswith("term.")):
            _, key, part = name.split(".", 2)
            if (term := terms[key]).parts and term.kind not in place.at_hand:
                others = (t for t in terms.values() if t.kind == term.kind and not t.parts)
                hint = next((f" Write {part}('NAME')." for t in others if t.word == part), "")
                yield f"there is never a {term.kind} here, so its {part.split('.')[0]} is 0.{hint}"

    def _record(self, place: _Place, why: str | None) -> bool:
        """Note why a line does nothing here, if so. Returns whether it does something."""
        line = place.key.source, place.key.path
        if self.reasons.get(line) != "":
            self.reasons[line] = why or ""
        return not why

    def _run_check(
        self, check: Callback | None, value: Any, at_hand: Container[str]
    ) -> dict[str, str]:
        if check is None:
            return {}
        settings = MappingProxyType(self.contents.settings.get(check.mod, {}))
        mod = SimpleNamespace(id=check.mod, settings=settings)
        offered = {"value": value, "at_hand": at_hand, "catalog": self.catalog, "mod": mod}
        try:
            return dict(check.function(**{name: offered[name] for name in check.wants}) or {})
        except Exception as error:
            words = f"this check failed: {describe(error)}"
            self.problems.append(Problem(*check.place(), words, check.mod))
            return {}

    def _at_hand_in(self, event: str) -> frozenset[str]:
        """The type of an argument of a mod's own event is not known, so it may be an item."""
        arguments = set(self.contents.events[event]) - {"game", "snake"}
        own = event.startswith(tuple(f"{mod}_" for mod in self.contents.names.built_in))
        if event in CORE_SPECS:
            item = _ITEM_OF_EVENT.get(event, ())
        else:
            item = ITEM if (arguments & {"food", "tile", "item"} if own else arguments) else ()
        subjects = {term.word for term in self.contents.names.terms.values() if term.parts}
        return frozenset(chain(item, arguments & {*_NAMED_BY_EVENTS, *subjects}))

    def _core_findings(self, table: Table) -> dict[str, str]:
        match table:
            case Sound(file=str()):
                return dict.fromkeys(
                    ("wave", "slide"), "it is for notes, and this sound is a file."
                )
            case Tile(blocks=True) if "tile_passage" not in self.contents.hooks.callers:
                return {"effects": "the tile blocks snakes, so none ever enters it."}
            case Action(effects=(), sound=None):
                return {"": "it has no effects."}
            case Spawner(foods=dict(foods)) if unknown := table.most.keys() - foods.keys():
                return {"most": f"{quoted(min(unknown))} is not one of this spawner's foods."}
        return {}


def _values_of(call: EffectCall) -> list[Any]:
    if call.template is None:
        return [call.value]
    values = []
    for number in _SAMPLES:
        try:
            values.append(call.template.value((number,) * len(call.template.formulas)))
        except ValueError:
            continue
    return values
