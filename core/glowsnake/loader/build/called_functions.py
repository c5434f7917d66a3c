"""Checks the functions that pages' buttons name."""

from collections.abc import Iterable, Iterator, Mapping

from glowsnake.content.code import Callback
from glowsnake.content.page_blocks import ACTION_ARGUMENTS, FUNCTION
from glowsnake.content.source import Text, dotted
from glowsnake.loader.code.plugins import Plugin
from glowsnake.problems import GlowsnakeError, Problem, quoted, suggest


def wrong_calls(
    uses: Iterable[set[tuple[str, str, str | None]]], plugins: Mapping[str, Plugin]
) -> Iterator[Problem]:
    for sort, name, mod in (use for used in uses for use in used):
        if sort == FUNCTION and isinstance(name, Text):
            try:
                _check(name, plugins.get(mod or ""))
            except GlowsnakeError as error:
                yield name.problem(f"{dotted(name.path)}: {error}")


def _check(name: str, plugin: Plugin | None) -> None:
    if plugin is None:
        raise GlowsnakeError(f"{quoted(name)} cannot be called, since the mod has no plugin.py.")
    if name in plugin.functions:
        Callback.of(plugin.mod.id, plugin.functions[name], ACTION_ARGUMENTS)
    elif not plugin.failed:
        hint = suggest(name.rpartition(":")[2], plugin.functions)
        raise GlowsnakeError(f"plugin.py has no function {quoted(name)}.{hint}")
