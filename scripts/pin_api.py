"""Adds to tests/promises/api.txt what the user's docs newly show. It never takes a line away.

Each line is one fact that a mod or a program may rely on, so an addition changes no old line. A
name counts only if a page shows it as code. Content ids and the defaults of TOML keys never count.
"""

import dataclasses
import inspect
import re
import typing
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import click
from pydantic import BaseModel

import glowsnake
from glowsnake import blocks, hookspecs, testing, tools, window_hooks
from glowsnake.config.player_config import ConfigTable
from glowsnake.content.header import Header, Setting
from glowsnake.content.page_blocks import BLOCKS
from glowsnake.engine.state.snake import ActiveStatus
from glowsnake.internal import Addition, additions
from glowsnake.testing.pages import HarnessWindow
from glowsnake.testing.scenario import Scenario
from glowsnake_frontend.cli import glowsnake as command_line
from glowsnake_frontend.cli.mod_flags import GameCommand

ROOT = Path(__file__).parent.parent
PINNED = ROOT / "tests/promises/api.txt"
FOR_CONTRIBUTORS = ("architecture.md", "contributing.md", "performance.md")
SEATS = tuple("ABCDEFGH")  # the pages say "A to H"
CODE = re.compile(r"```.*?```|`[^`]+`", re.DOTALL)
PASSAGE = re.compile(r"^```.*?^```|^[|#][^\n]*|^[^\n].*?(?=\n[\n|`]|\Z)", re.DOTALL | re.MULTILINE)
"""A block of code, a heading, a row of a table or a paragraph."""


class Docs:
    """Which names some pages show."""

    def __init__(self, pages: Iterable[str]) -> None:
        self._passages: list[set[str]] = []
        for page in pages:
            heading = ""
            for passage in PASSAGE.findall(page):
                if passage.startswith("#"):
                    heading = passage
                in_code = _words(" ".join(CODE.findall(passage)))
                if re.fullmatch(r"## \w+", heading):  # a class in the reference
                    in_code |= _words(heading)
                self._passages.append(in_code)
        self._names = set(SEATS).union(*self._passages)

    def show(self, name: str) -> bool:
        return name in self._names

    def members_of(self, owner: str) -> set[str]:
        """The names that are shown together with a class or an object."""
        return {name for in_code in self._passages if owner in in_code for name in in_code}


def _words(text: str) -> set[str]:
    """Names, and flags with their dashes."""
    return {*re.findall(r"\w+", text), *re.findall(r"(?<![\w-])--?\w[\w-]*", text)}


def users_docs(root: Path = ROOT) -> Docs:
    pages = [root / "README.md", *(root / "docs").rglob("*.md")]
    return Docs(page.read_text("utf-8") for page in pages if page.name not in FOR_CONTRIBUTORS)


def signature(name: str, function: Callable[..., Any]) -> Iterator[str]:
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    yield f"{name}({', '.join(p.name for p in named if p.default is p.empty)})"
    for place, parameter in enumerate(parameters):
        if parameter.default is not parameter.empty or parameter not in named:
            where = "by name" if parameter.kind is parameter.KEYWORD_ONLY else f"at {place}"
            yield f"{name} takes {parameter.replace(annotation=parameter.empty)} {where}"


def attributes(thing: Any, sample: object) -> set[str]:
    """Those that our own code gives a class or an object."""
    cls = thing if inspect.isclass(thing) else type(thing)
    ours = [base for base in cls.__mro__ if base.__module__.startswith("glowsnake")]
    if not ours:
        return set()
    found = {key for base in ours for key in vars(base)} | set(getattr(sample, "__dict__", ()))
    if dataclasses.is_dataclass(cls):
        found |= {field.name for field in dataclasses.fields(cls)}
    return {key for key in found if not key.startswith(("_", "model_"))}


def python_names(docs: Docs, game: glowsnake.Game) -> Iterator[str]:
    samples = {
        "Mod": game._world.mod("effects"),
        "Direction": glowsnake.Direction.UP,
        "Harness": testing.Harness(),
        "Replay": glowsnake.Replay(game.catalog, game.replay()),
        "mod_watchdog": glowsnake.mod_watchdog,
    }
    things: dict[str, Any] = {"ActiveStatus": ActiveStatus}  # listed, though not exported
    things["HarnessWindow"] = HarnessWindow
    modules = {"": glowsnake, "blocks.": blocks, "testing.": testing, "tools.": tools}
    for prefix, module in modules.items():
        things |= {prefix + name: getattr(module, name) for name in module.__all__}
    for path, thing in things.items():
        name = path.rpartition(".")[2]
        if not docs.show(name):
            continue
        yield path
        if inspect.isfunction(thing) or (path.startswith("blocks.") and inspect.isclass(thing)):
            yield from signature(path, thing)
        for key in attributes(thing, samples.get(name)) & docs.members_of(name):
            member = getattr(thing, key, None)
            if inspect.isfunction(member) or inspect.ismethod(member):
                yield from signature(f"{path}.{key}", member)
            else:
                yield f"{path}.{key}"


def hooks() -> Iterator[str]:
    for name, spec in (vars(hookspecs) | vars(window_hooks)).items():
        if options := getattr(spec, "glowsnake_spec", None):
            yield f"{name} is {'a question' if options['firstresult'] else 'an event'}"
            yield from (f"{name} gives {key}" for key in inspect.signature(spec).parameters)


def keys(docs: Docs, path: str, annotation: Any) -> Iterator[str]:
    if inspect.isclass(annotation) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            key = field.alias or name
            if not docs.show(key):
                continue
            yield f"{path}.{key}{' is required' * field.is_required()}"
            if key not in SEATS[1:]:  # a scenario's other snakes are as A is
                yield from keys(docs, f"{path}.{key}", field.annotation)
    elif typing.get_origin(annotation) is typing.Literal:
        shown = (value for value in typing.get_args(annotation) if docs.show(str(value)))
        yield from (f"{path} may be {value!r}" for value in shown)
    else:
        for part in typing.get_args(annotation):
            yield from keys(docs, path, part)


def toml_keys(docs: Docs, catalog: glowsnake.Catalog) -> Iterator[str]:
    tables = {"mod": Header, "settings": Setting, "config": ConfigTable, "scenario": Scenario}
    tables |= {f"page.blocks.{name}": model for name, model in BLOCKS.items()}
    for name, model in (tables | catalog._build.contents.models).items():
        yield from keys(docs, name, model)


def effects(docs: Docs, catalog: glowsnake.Catalog) -> Iterator[str]:
    for effect in catalog.content("effect").values():
        yield effect.id
        yield from keys(docs, effect.id, effect.value_type)


def mods(docs: Docs, catalog: glowsnake.Catalog) -> Iterator[str]:
    for mod in catalog.mods.values():
        if docs.show(mod.id):
            yield mod.id
            yield from (f"{mod.id} has the setting {key}" for key in mod.settings if docs.show(key))


def result_keys(docs: Docs, game: glowsnake.Game) -> Iterator[str]:
    result = tools.result_of(game, "")
    yield from filter(docs.show, result)
    yield from (f"snakes.{key}" for key in result["snakes"][0] if docs.show(key))


def shipped_flags() -> list[Addition]:
    shipped = glowsnake.load().mods
    return [flag for flag in additions("flag") if flag.mod in shipped]


def commands(docs: Docs, path: str, command: click.Command) -> Iterator[str]:
    yield path
    added = command.mods_options(shipped_flags()) if isinstance(command, GameCommand) else []
    for parameter in [*command.params, *added]:
        flags = (flag for flag in parameter.opts if flag.startswith("-"))
        yield from (f"{path} {flag}" for flag in flags if docs.show(flag))
    for name, inner in command.commands.items() if isinstance(command, click.Group) else ():
        if docs.show(name):
            yield from commands(docs, f"{path} {name}", inner)


def facts(docs: Docs) -> set[str]:
    catalog = glowsnake.load()
    game = catalog.new_game(seed=0)
    sorts = {
        "python": python_names(docs, game),
        "hook": hooks(),
        "toml": toml_keys(docs, catalog),
        "effect": effects(docs, catalog),
        "mod": mods(docs, catalog),
        "result": result_keys(docs, game),
        "command": commands(docs, "glowsnake", command_line),
    }
    return {f"{sort} {fact}" for sort, found in sorts.items() for fact in found}


def pinned() -> set[str]:
    return set(PINNED.read_text("utf-8").splitlines())


if __name__ == "__main__":
    lines = sorted(pinned() | facts(users_docs()))
    PINNED.write_text("".join(f"{line}\n" for line in lines), "utf-8", newline="\n")
