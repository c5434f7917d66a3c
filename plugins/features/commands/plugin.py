from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from glowsnake import Registry, Table, hookimpl


def _function_name(text: str) -> str:
    module, _, function = text.partition(":")
    if module.endswith(".py") or not all(map(str.isidentifier, [*module.split("."), function])):
        raise ValueError('name a Python file without its ending, and a function: "plugin:main".')
    return text


FunctionName = Annotated[str, Field(max_length=200), AfterValidator(_function_name)]


class Command(Table):
    """`glowsnake NAME ARGUMENTS...`. `glowsnake --help` lists it with its description."""

    run: FunctionName = Field(
        description='`function(arguments, catalog)` in a file of the mod, as "plugin:main". It'
        " returns the exit status."
    )


class Flag(Table):
    """`--NAME` on commands that start a game. Their `--help` lists it with its description."""

    commands: tuple[Literal["play", "sim", "shot", "host"], ...] = Field(
        default=("play",), description="The commands that take it."
    )
    takes: str = Field(
        default="", max_length=40, description='What its value is, as "NAME". Default: it has none.'
    )
    optional: bool = Field(default=False, description="Its value may be left out.")
    run: FunctionName | None = Field(
        default=None,
        description="`function(values, catalog)`, which may refuse them or choose the game.",
    )


@hookimpl
def register(registry: Registry) -> None:
    registry.kind("command", Command, acts_unnamed=False)
    registry.kind("flag", Flag, acts_unnamed=False)
