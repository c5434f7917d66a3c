"""Checking the shape of tables as TOML gave them, and collecting what is wrong."""

from typing import Any, TypeVar

from pydantic import ValidationError

from glowsnake.content.code import PYTHON_KINDS
from glowsnake.content.kinds import Action, Content, Food, Level, Shader, Sound, Status, Theme, Tile
from glowsnake.content.page import PageEntry
from glowsnake.content.ruleset import Ruleset
from glowsnake.content.source import Raw, Text
from glowsnake.content.table import Table, locate, mistakes_in
from glowsnake.problems import Problem, quoted

TOML_KINDS: dict[str, type[Content]] = {
    "food": Food,
    "tile": Tile,
    "status": Status,
    "action": Action,
    "level": Level,
    "sound": Sound,
    "shader": Shader,
    "theme": Theme,
    "ruleset": Ruleset,
    "page": PageEntry,
}
SHAREABLE_KINDS = ("page",)
"""No rule of play reads these, so a mod may register a kind of its own under the same name."""
Model = TypeVar("Model", bound=Table)


def checked(
    model: type[Model], table: Any, key: Text, problems: list[Problem], context: Any = None
) -> Model | None:
    """A tagged table as a model, or None with its mistakes added to `problems`."""
    try:
        return model.model_validate(table, context=context)
    except ValidationError as error:
        problems += [locate(mistake, table, key)[1] for mistake in mistakes_in(error)]
        return None


def entry_tables(tables: Any, key: Text, problems: list[Problem]) -> Raw:
    """The values of a table that are tables. Any other value is reported as a problem."""
    where = ".".join(map(str, key.path))
    if not isinstance(tables, dict):
        problems.append(
            key.problem(f"{where} needs a name in its heading, such as [{where}.my_name].")
        )
        return {}
    loose = [name for name, table in tables.items() if not isinstance(table, dict)]
    if loose and isinstance(tables[loose[0]], list):
        problems.append(loose[0].problem(f"write [{where}.{loose[0]}], with single brackets."))
    elif loose:
        heading = f"[{where}.my_name]"
        problems.append(
            loose[0].problem(
                f"{quoted(loose[0])} must be under a heading with a name, such as {heading}."
            )
        )
    return {name: table for name, table in tables.items() if name not in loose}


def patch_tables(patches: Any, key: Text, problems: list[Problem]) -> Raw:
    """The well-formed part of a `patch` or `append` table. Mods' own kinds are checked later."""
    tables = entry_tables(patches, key, problems)
    return {
        kind: entry_tables(table, kind, problems) if kind in (*TOML_KINDS, *PYTHON_KINDS) else table
        for kind, table in tables.items()
    }
