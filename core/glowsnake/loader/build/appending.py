"""`append`: adding to a list or to effects, after all patches."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from glowsnake.content.effects import takes_effects
from glowsnake.content.kinds import Content
from glowsnake.content.source import Raw, Text, dotted
from glowsnake.content.table import takes_list
from glowsnake.loader.build.merging import Entry, Key
from glowsnake.problems import Problem


def apply_appends(
    entries: Mapping[Key, Entry], models: Mapping[str, type[Content]]
) -> list[Problem]:
    """An entry also gets its parents' appends. One that reaches it twice, by `*`, counts once."""
    problems: list[Problem] = []
    for entry in entries.values():
        appends = {rank: table for link in entry.lineage() for rank, table in link.appends}
        for rank in sorted(appends):
            entry.table = _appended(entry.table, appends[rank], models.get(entry.kind), problems)
    return problems


def _appended(base: Raw, more: Raw, model: type[BaseModel] | None, problems: list[Problem]) -> Raw:
    table = dict(base)
    fields = {info.alias or key: info for key, info in model.model_fields.items()} if model else {}
    for key, value in more.items():
        assert isinstance(key, Text)
        info = fields.get(key)
        old = table.get(key, info.default if info and not info.is_required() else None)
        if isinstance(old, list) or (info and (takes_effects(info) or takes_list(info.annotation))):
            table[key] = [*_listed(old), *_listed(value)]
        elif isinstance(value, dict) and (isinstance(old, dict) or not old):
            table[key] = _appended(old or {}, value, next(_models_in(info), None), problems)
        elif info is None and key not in table:
            table[key] = value  # a new key of a table, such as a spawner's food
        else:
            words = "is not a list or effects, so nothing can be appended. To change it, use patch."
            problems.append(key.problem(f"{dotted(key.path)} {words}"))
    return table


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]


def _models_in(info: FieldInfo | None) -> Iterator[type[BaseModel]]:
    """The table that a key holds, if its type is one."""
    for option in (info.annotation, *get_args(info.annotation)) if info else ():
        plain = info and getattr(info.annotation, "__origin__", None) is not dict
        if plain and isinstance(option, type) and issubclass(option, BaseModel):
            yield option
