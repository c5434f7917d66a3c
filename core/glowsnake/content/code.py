"""The content that is Python: effects, rules, save formats and hook handlers."""

import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from pydantic import BaseModel, TypeAdapter

from glowsnake.content.source import place_of_text
from glowsnake.content.table import STRICT
from glowsnake.problems import GlowsnakeError, quoted, suggest

PYTHON_KINDS = ("effect", "ai", "walls", "collisions", "respawn", "save")


@dataclass(frozen=True, slots=True)
class Callback:
    """A mod's function, with the names of the arguments that it asks for."""

    mod: str
    function: Callable[..., Any]
    wants: tuple[str, ...]
    where: str | None = None
    """The `Text` to blame, if the function only does what some TOML says."""

    @classmethod
    def of(cls, mod: str, function: Callable[..., Any], offered: Collection[str]) -> Self:
        if not callable(function) or inspect.iscoroutinefunction(function):
            raise GlowsnakeError(f"{function!r} must be a plain function, made with def.")
        offered = [*offered, "mod"]
        wants = []
        for name, parameter in inspect.signature(function).parameters.items():
            if parameter.kind in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL):
                continue
            if name in offered:
                wants.append(name)
            elif parameter.default is parameter.empty:
                called = getattr(function, "__name__", "the function")
                raise GlowsnakeError(
                    f"{called} has no argument {quoted(name)}.{suggest(name, offered)}"
                    f" It may ask for: {', '.join(offered)}."
                )
        return cls(mod, function, tuple(wants))

    def place(self) -> tuple[str, int]:
        """The file and line of the function."""
        return place_of_text(self.where) or place_of(self.function) or (self.mod, 0)


def place_of(function: Callable[..., Any]) -> tuple[str, int] | None:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else None


@dataclass(frozen=True, kw_only=True)
class Code:
    """What all Python content has."""

    id: str
    name: str
    description: str
    run: Callback
    default: bool = False


@dataclass(frozen=True, kw_only=True)
class Effect(Code):
    value_type: Any
    worth: Callback | float
    needs_snake: bool
    """If so, it is skipped where effects run for no snake."""
    picks_snakes: bool = False
    needs: tuple[str, ...] = ()
    check: Callback | None = None

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        is_model = inspect.isclass(self.value_type) and issubclass(self.value_type, BaseModel)
        return TypeAdapter(self.value_type, config=None if is_model else STRICT)


@dataclass(frozen=True, kw_only=True)
class WallMode(Code):
    setup: Callback | None
    turn: Callback | None = None


@dataclass(frozen=True, kw_only=True)
class CollisionRule(Code):
    reward: Callback | None


@dataclass(frozen=True, kw_only=True)
class SaveFormat(Code):
    """Its `run` is the encoder."""

    suffix: str
    decode: Callback


@dataclass(frozen=True)
class Term:
    """A word that a mod adds to formulas: a function such as `health('boss')`, or with `parts` a
    subject such as `creature` in `creature.health`."""

    word: str
    kind: str
    """Of the entry that the function is given, or that the subject's `id` names."""
    run: Callback
    parts: tuple[str, ...]
    needs_snake: bool

    @property
    def key(self) -> str:
        return f"{self.run.mod}:{self.word}:{'parts' if self.parts else self.kind}"


_NUMBER_TYPES = (int, float, bool, "int", "float", "bool")


@dataclass(frozen=True)
class Spec:
    """A hook's declaration."""

    name: str
    arguments: tuple[str, ...]
    question: bool
    key: str
    """Its key in `Hooks.callers`: the name for the core's hook, and the full name for a mod's."""
    in_window: bool = False
    """Whether the window calls it, and never a game."""
    numbers: tuple[str, ...] = ()
    """The arguments that are declared as numbers."""

    @classmethod
    def of(cls, function: Callable[..., Any]) -> Self:
        options, name = getattr(function, "glowsnake_spec", {}), function.__name__
        declared = inspect.signature(function).parameters
        arguments = tuple(dict.fromkeys(["game", *declared]))
        numbers = tuple(key for key, each in declared.items() if each.annotation in _NUMBER_TYPES)
        return cls(name, arguments, bool(options.get("firstresult")), name, numbers=numbers)

    @classmethod
    def of_window(cls, function: Callable[..., Any]) -> Self:
        spec = cls.of(function)
        arguments = dict.fromkeys([*spec.arguments, "player"])
        return replace(spec, arguments=tuple(arguments), in_window=True)


@dataclass(frozen=True)
class Handler:
    spec: Spec
    callback: Callback
    options: dict[str, Any]
    """`tryfirst`, `trylast` and `wrapper`, as given to `@hookimpl`."""
    ruleset: str | None = None
    """It is heard only in this ruleset, and those that extend it."""
    rule: str | None = None
    """It is heard only in games whose rules set this key."""
    once_used: bool = False
    """It is heard only in games in which its mod has a `Mod`."""


@dataclass(frozen=True)
class Hooks:
    specs: dict[str, Spec] = field(default_factory=dict)
    handlers: list[Handler] = field(default_factory=list)
    callers: dict[str, Callable[..., Any]] = field(default_factory=dict)
    """For each hook that has a handler, `caller(guard=..., arguments=...)`."""
    callers_for: Callable[[Any, Collection[str]], dict[str, Callable[..., Any]]] | None = None
    """The callers for a game's rules and used mods, if not every game hears all handlers."""
    in_window: dict[str, list[Handler]] = field(default_factory=dict)
    """The handlers of the window's hooks, by the hook's key. They are not among `handlers`."""
    waiting_mods: frozenset[str] = frozenset()
    """Those with a handler that is heard only once the mod is used."""

    def callers_in(self, rules: Any, used: Collection[str]) -> dict[str, Callable[..., Any]]:
        return self.callers_for(rules, used) if self.callers_for else self.callers
