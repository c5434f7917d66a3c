"""Adds what is new in the public API to tests/promises/api.txt. It never takes a line away.

Each line is one fact that a mod or a program may rely on, so an addition changes no old line.
"""

import dataclasses
import inspect
import typing
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click
from pydantic import BaseModel

import glowsnake
from glowsnake import hookspecs, testing, tools
from glowsnake.config.player_config import ConfigTable
from glowsnake.content.code import Code, SaveFormat
from glowsnake.content.effects import EffectCall
from glowsnake.content.header import Header, Setting
from glowsnake.content.kinds import Level, Tile
from glowsnake.content.picture import Picture
from glowsnake.engine.state.snake import ActiveStatus
from glowsnake.testing.scenario import Scenario
from glowsnake_frontend.cli import glowsnake as command_line

PINNED = Path(__file__).parent.parent / "tests/promises/api.txt"
GIVEN: dict[type, tuple[str, ...]] = {
    ActiveStatus: ActiveStatus._fields,
    EffectCall: ("needs_snake",),
    Code: ("id", "name", "description", "default"),
    Level: ("picture",),
    Picture: ("size", "glyphs"),
    SaveFormat: ("suffix",),
    Setting: ("check",),
    Tile: ("stands",),
}
"""What is public, besides their TOML keys, of things that the API gives but does not name."""


def signature(name: str, function: Callable[..., Any]) -> Iterator[str]:
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    yield f"{name}({', '.join(p.name for p in named if p.default is p.empty)})"
    for place, parameter in enumerate(parameters):
        if parameter.default is not parameter.empty or parameter not in named:
            where = "by name" if parameter.kind is parameter.KEYWORD_ONLY else f"at {place}"
            yield f"{name} takes {parameter.replace(annotation=parameter.empty)} {where}"


def members(name: str, thing: Any, sample: object = None) -> Iterator[str]:
    yield name
    if inspect.isfunction(thing):
        yield from signature(name, thing)
    if not inspect.isclass(thing) or not thing.__module__.startswith("glowsnake"):
        return
    ours = [base for base in thing.__mro__ if base.__module__.startswith("glowsnake")]
    found = {key for base in ours for key in vars(base)} | set(getattr(sample, "__dict__", ()))
    if dataclasses.is_dataclass(thing):
        found |= {field.name for field in dataclasses.fields(thing)}
    for key in sorted(key for key in found if not key.startswith(("_", "model_"))):
        member = getattr(thing, key, None)
        yield from (
            signature(f"{name}.{key}", member)
            if inspect.isfunction(member) or inspect.ismethod(member)
            else [f"{name}.{key}"]
        )


def _has(kind: type, name: str) -> bool:
    return hasattr(kind, name) or name in getattr(kind, "__dataclass_fields__", ())


def keys(path: str, annotation: Any) -> Iterator[str]:
    if inspect.isclass(annotation) and issubclass(annotation, BaseModel):
        for key, field in annotation.model_fields.items():
            yield f"{path}.{key}{' is required' * field.is_required()}"
            if not field.is_required() and isinstance(field.default, int | float | str):
                yield f"{path}.{key} defaults to {field.default!r}"
            if key not in tuple("BCDEFGH"):  # a scenario's other snakes are as A is
                yield from keys(f"{path}.{key}", field.annotation)
    elif typing.get_origin(annotation) is typing.Literal:
        yield from (f"{path} may be {value!r}" for value in typing.get_args(annotation))
    else:
        for part in typing.get_args(annotation):
            yield from keys(path, part)


def commands(path: str, command: click.Command) -> Iterator[str]:
    yield path
    for parameter in command.params:
        yield from (f"{path} {flag}" for flag in parameter.opts if flag.startswith("-"))
    for name, inner in command.commands.items() if isinstance(command, click.Group) else ():
        yield from commands(f"{path} {name}", inner)


def facts() -> set[str]:
    catalog = glowsnake.load()
    game = catalog.new_game(seed=0)
    samples = {
        "Mod": game._world.mod("effects"),
        "Direction": glowsnake.Direction.UP,
        "Harness": testing.Harness(),
        "Replay": glowsnake.Replay(catalog, game.replay()),
    }
    found = set()
    for module in (glowsnake, testing, tools):
        prefix = f"{module.__name__}.".removeprefix("glowsnake.")
        for name in module.__all__:
            known = members(prefix + name, getattr(module, name), samples.get(name))
            found |= {f"python {fact}" for fact in known}
    for given, attributes in GIVEN.items():
        found |= {f"python {given.__name__}.{name}" for name in attributes if _has(given, name)}
    result = tools.result_of(game, "")
    found |= {f"result {key}" for key in (*result, *(f"snakes.{k}" for k in result["snakes"][0]))}
    for mod in catalog.mods.values():
        found |= {f"mod {mod.id}", *(f"mod {mod.id} has the setting {s}" for s in mod.settings)}
    for name, spec in vars(hookspecs).items():
        if options := getattr(spec, "glowsnake_spec", None):
            found.add(f"hook {name} is {'a question' if options['firstresult'] else 'an event'}")
            found |= {f"hook {name} gives {key}" for key in inspect.signature(spec).parameters}
    tables = {"mod": Header, "settings": Setting, "config": ConfigTable, "scenario": Scenario}
    for name, model in (tables | catalog._build.contents.models).items():
        found |= {f"toml {fact}" for fact in keys(name, model)}
    for effect in catalog.content("effect").values():
        found |= {f"effect {fact}" for fact in keys(effect.id, effect.value_type)}
    for kind in catalog._build.contents.kinds:
        found |= {f"content {kind} {full_id}" for full_id in catalog.content(kind)}
    return found | {f"command {fact}" for fact in commands("glowsnake", command_line)}


def pinned() -> set[str]:
    return set(PINNED.read_text("utf-8").splitlines()) if PINNED.exists() else set()


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned() | facts())), "utf-8")
