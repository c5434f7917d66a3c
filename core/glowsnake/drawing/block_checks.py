"""Checks the blocks that a mod's Python has made, against the annotations of their fields."""

import copy
import numbers
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from glowsnake import limits
from glowsnake.content.code import Callback
from glowsnake.content.contents import Contents
from glowsnake.content.fields import color_code
from glowsnake.content.kinds import Content
from glowsnake.content.page_blocks import ACTION_ARGUMENTS
from glowsnake.drawing.actions import Action, Call, Open, Run, Start
from glowsnake.drawing.blocks import Chooser, Pixels, Text
from glowsnake.drawing.scene import SceneSkin
from glowsnake.problems import GlowsnakeError, quoted, storable

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_PLAIN = {str: "text", bool: "True or False", int: "a whole number", float: "a number"}
_KEY = re.compile(r"escape|(ctrl\+)?[a-z0-9]")
_BOUNDS = ("min_length", "max_length", "ge", "le")


class BlockChecker:
    """Gives a copy of what a mod has made that is safe to draw, or raises `GlowsnakeError`."""

    def __init__(self, contents: Contents, mod: str, catalog: Any = None) -> None:
        """`catalog` is noted in each `Call`, for whoever runs it."""
        self._contents, self._mod, self._catalog = contents, mod, catalog
        self._made = self._letters = 0

    def check(self, value: Any, wanted: Any, where: str) -> Any:
        """`wanted` is an annotation, and `where` names the value in a message."""
        origin, parts = get_origin(wanted), get_args(wanted)
        if origin is Annotated:
            return self._bounded(value, wanted, where)
        if origin in (Union, UnionType):
            return self._one_of(value, parts, where)
        if origin is Literal and value not in parts:
            raise _wrong(where, " or ".join(map(quoted, parts)), value)
        if origin is Sequence:
            listed = _listed(value, where, limits.PAGE_PARTS)
            return tuple(self.check(each, parts[0], f"an entry of {where}") for each in listed)
        if origin is Mapping:
            if not isinstance(value, Mapping):
                raise _wrong(where, "a dict", value)
            return copy.deepcopy(dict(value))
        if wanted in _PLAIN:
            return _plain(value, wanted, where)
        if isinstance(wanted, type) and is_dataclass(wanted):
            if type(value) is not wanted:
                raise _wrong(where, f"a {wanted.__name__}", value)
            return self._record(value)
        if wanted is Content and not isinstance(value, Content):
            raise _wrong(where, "an entry of the catalog", value)
        return value

    def _one_of(self, value: Any, options: tuple[Any, ...], where: str) -> Any:
        if value is None and NoneType in options:
            return None
        if Call in options and (callable(value) or isinstance(value, Run)):
            return self._call(value)
        if isinstance(value, str) and Text in options and str in options:
            return self._record(Text(value))
        records = [each for each in options if is_dataclass(each) and each is not Call]
        if type(value) in records:
            return self._record(value)
        if records:
            names = ", ".join(_name(each) for each in records)
            wanted = f"one of {names}" if len(records) > 1 else f"a {names}"
            raise _wrong(where, f"a function, or {wanted}" if Call in options else wanted, value)
        options = tuple(each for each in options if each is not NoneType)
        return self.check(value, options[0 if isinstance(value, str) else -1], where)

    def _bounded(self, value: Any, wanted: Any, where: str) -> Any:
        inner, *marks = get_args(wanted)
        bounds = _bounds(wanted)
        if get_origin(inner) is Sequence:
            value = _listed(value, where, bounds["max_length"])
            if len(value) < bounds.get("min_length", 0):
                raise GlowsnakeError(f"{where} cannot be empty.")
        elif isinstance(value, str) and len(value) > bounds.get("max_length", len(value)):
            limit = f"{bounds['max_length']:,} characters"
            raise GlowsnakeError(f"{where} is over the limit of {limit}.")
        value = self.check(value, inner, where)
        if "ge" in bounds and not bounds["ge"] <= value <= bounds["le"]:
            raise _wrong(where, f"from {bounds['ge']:,} to {bounds['le']:,}", value)
        if "key" in marks and not _KEY.fullmatch(value):
            raise _wrong(where, 'a letter or a digit, as in "t" or "ctrl+z", or "escape"', value)
        try:
            if "color" in marks:
                return color_code(value)
            if "icon" in marks:
                return self._contents.asset(value, self._mod, "icon")
        except ValueError as error:
            raise GlowsnakeError(f"{where}: {error}") from None
        return value

    def _record(self, value: Any) -> Any:
        self._made += 1
        if self._made > limits.PAGE_PARTS:
            raise GlowsnakeError(f"it is over the limit of {limits.PAGE_PARTS:,} blocks and items.")
        kind = type(value)
        checked = kind(
            **{
                each.name: given
                if (given := getattr(value, each.name)) is each.default
                else self.check(given, each.type, f"{kind.__name__}.{each.name}")
                for each in fields(value)
            }
        )
        self._letters += len(checked.text) if isinstance(checked, Text) else 0
        if self._letters > limits.PAGE_TEXT:
            limit = f"{limits.PAGE_TEXT:,} characters"
            raise GlowsnakeError(f"its texts are over the limit of {limit} in all.")
        if isinstance(checked, Chooser) and checked.value >= len(checked.options):
            raise _wrong("Chooser.value", "the index of one of its options", checked.value)
        if isinstance(checked, Pixels):
            _check_pixels(checked)
        return self._skin(checked) if isinstance(checked, SceneSkin) else self._in_full(checked)

    def _skin(self, skin: SceneSkin) -> SceneSkin:
        """A scene's fields are typed for what is already a colour's code or an asset's key."""
        marks = dict.fromkeys(("accent", "hat_color"), "color")
        marks |= dict.fromkeys(("head_picture", "body_picture", "hat"), "icon")
        checked = {
            key: self.check(given, Annotated[str, mark], f"SceneSkin.{key}")
            for key, mark in marks.items()
            if (given := getattr(skin, key)) is not None
        }
        return replace(skin, **checked)

    def _in_full(self, action: Any) -> Any:
        """What is in a mod that the action switches on cannot be looked up before that is done."""
        if isinstance(action, Open) and not (action.mod and ":" in action.page):
            return replace(action, page=self._contents.get("page", action.page, self._mod).id)
        if isinstance(action, Start) and action.catalog is not None:
            if type(action.catalog) is not type(self._catalog):
                raise _wrong("Start.catalog", "a Catalog", action.catalog)
            ruleset = action.catalog.get("ruleset", action.ruleset)
            return replace(action, ruleset=ruleset.id, trial=True)
        if isinstance(action, Start) and not (action.mod or action.shipped_only):
            ruleset = self._contents.get("ruleset", action.ruleset, self._mod)
            return replace(action, ruleset=ruleset.id)
        return action

    def _call(self, what: Any) -> Call:
        if isinstance(what, Run):
            then = self.check(what.then, Action | None, "Run.then")
            what = Run(self._contents.effects(what.effects, self._mod), then)
        elif isinstance(what, type):
            raise GlowsnakeError(f"write {what.__name__}(), with brackets.")
        else:
            Callback.of(self._mod, what, ACTION_ARGUMENTS)
        return Call(self._mod, what, self._catalog)


def _check_pixels(block: Pixels) -> None:
    if len(set(map(len, block.rows))) > 1:
        raise GlowsnakeError("the rows of Pixels must all be of one length.")
    if (highest := max(map(max, block.rows))) > len(block.colors):
        raise _wrong("an entry of Pixels.rows", f"from 0 to {len(block.colors)}", highest)


def plain_text(text: str) -> str:
    """With no control character but the line break."""
    return _CONTROL.sub(" ", storable(str(text)))


@cache
def _bounds(wanted: Any) -> dict[str, Any]:
    rules = [rule for mark in get_args(wanted)[1:] for rule in getattr(mark, "metadata", ())]
    return {key: getattr(rule, key) for rule in rules for key in _BOUNDS if hasattr(rule, key)}


def _listed(value: Any, where: str, most: int) -> list[Any]:
    """A generator is read only as far as the limit, since it may have no end."""
    if isinstance(value, str | Mapping) or not isinstance(value, Iterable):
        raise _wrong(where, "a list", value)
    listed = [each for _, each in zip(range(most + 1), value, strict=False)]
    if len(listed) > most:
        raise GlowsnakeError(f"{where} is over the limit of {most:,} entries.")
    return listed


def _plain(value: Any, wanted: type, where: str) -> Any:
    if wanted is bool:
        return bool(value)
    if wanted is str and isinstance(value, str):
        return plain_text(value)
    if wanted is not str and isinstance(value, numbers.Integral):
        return int(value)
    if wanted is float and isinstance(value, numbers.Real):
        return float(value)
    raise _wrong(where, _PLAIN[wanted], value)


def _name(kind: Any) -> str:
    return str(kind.__name__)


def _wrong(where: str, wanted: str, value: object) -> GlowsnakeError:
    return GlowsnakeError(f"{where} must be {wanted}, not {value!r:.60}.")
