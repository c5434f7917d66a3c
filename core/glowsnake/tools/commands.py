"""What mods add to the command line: listing it with no code run, and calling its functions."""

import inspect
import logging
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from glowsnake.api.catalog import Catalog
from glowsnake.api.live_game import ProfileStore
from glowsnake.api.load import find_and_choose
from glowsnake.api.memory_profiles import MemoryProfiles
from glowsnake.api.player import Player
from glowsnake.api.window import Window
from glowsnake.content.name_rule import NameRule, Namespace
from glowsnake.content.source import Text
from glowsnake.files.reading import searchable
from glowsnake.loader import trust
from glowsnake.loader.build.selection import select_with_fallback
from glowsnake.loader.find.discovery import Installed
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import GlowsnakeError, InputError, Problem, describe, last_line_in, quoted

_PLUGIN = "commands"
_ARGUMENTS = {"command": "arguments, catalog", "flag": "values, catalog"}


@dataclass(frozen=True)
class Addition:
    """A `[command]` or a `[flag]` as it is written. Only loading its mod checks it."""

    mod: str
    name: str
    typed: str
    """Its name, or its id if the name means another mod's."""
    table: Mapping[str, Any]
    refusal: str
    """Why it cannot be used, as the end of a sentence about its mod. Empty if it can."""
    is_off: bool
    """Its mod comes with the game, and has to be switched on for the run."""

    @property
    def id(self) -> str:
        return f"{self.mod}:{self.name}"


def additions(
    kind: str,
    mods: Iterable[str | os.PathLike[str]] = (),
    *,
    enable: Iterable[str] = (),
    disable: Iterable[str] = (),
    safe: bool = False,
) -> list[Addition]:
    """The commands or the flags of all the player's mods. The other arguments are as for `load`."""
    given = list(mods), list(enable), list(disable)
    try:
        installed, choices = find_and_choose(*given, player=True, safe=safe, config=True)
    except InputError:  # the command that is run reports a broken config
        installed, choices = find_and_choose(*given, player=True, safe=safe, config=False)
    installed, choices, selection = select_with_fallback(installed, choices, ())
    found = installed.mods.values()
    if not any(mod.built_in and mod.usual_id == _PLUGIN for mod in selection.order):
        return []

    def refusal(mod: FoundMod) -> str:
        state, reason = selection.states[mod.id]
        if state == "off" and mod.shipped and mod.id not in selection.switched_off:
            return "has code, and --safe runs none" if safe else ""
        if state == "off":
            return f"{reason} (to run it: glowsnake mods enable {mod.id})"
        return "" if state == "on" else reason

    written = [
        (mod, *entry)
        for mod in found
        for entry in _written_by(mod, kind)
        if not _means_another_kind(installed, mod, kind)
    ]
    rule = NameRule(
        built_in=frozenset(mod.id for mod in found if mod.built_in),
        shipped=frozenset(mod.id for mod in found if mod.shipped),
    )
    usable = Namespace(rule, ((mod.id, name) for mod, name, _ in written if not refusal(mod)))
    taken = {name for mod, name, _ in written if not refusal(mod)}
    listed = []
    for mod, name, table in written:
        if not refusal(mod):
            typed = usable.key_of(mod.id, name)
        else:
            typed = f"{mod.id}:{name}" if name in taken else name
        is_off = selection.states[mod.id][0] == "off"
        listed.append(Addition(mod.id, name, typed, table, refusal(mod), is_off))
    return listed


def _means_another_kind(installed: Installed, mod: FoundMod, kind: str) -> bool:
    """Whether it, or a mod that it requires, seems to register a kind with this name."""
    if kind not in mod.tables:
        return False
    added = (each for each in (mod, *installed.required_by(mod.id)) if not each.built_in)
    registers = re.compile(rf"""\.kind\(\s*["']{kind}["']""")
    return any(registers.search(searchable(code)) for each in added for code in each.python)


def _written_by(mod: FoundMod, kind: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
    for written, entries in mod.tables.items():
        if written.rpartition(":")[2] == kind and isinstance(entries, dict):
            for name, table in entries.items():
                if isinstance(table, dict) and table.get("enabled") is not False:
                    yield str(name), table


def call_addition(
    catalog: Catalog,
    kind: str,
    full_id: str,
    values: list[str],
    profiles: ProfileStore | None = None,
) -> Any:
    """Call the function that a command or a flag names, if any, and return its result.

    The function may ask for its mod's `profile` and `notes`, which are kept in `profiles`.
    A fault in it raises `InputError` with the mod's file and line.
    """
    run = _run_of(catalog, kind, catalog.get(f"builtin_{_PLUGIN}:{kind}", full_id).id)
    if run is None:
        return None
    mod = _owner(catalog, run, full_id)
    function = _imported(catalog, mod, kind, run)
    player = Player(Window(catalog, profiles or MemoryProfiles({})), catalog, mod.id, None, {})
    try:
        stored = {name: getattr(player, name) for name in _stored_for(function, kind)}
        result = function(values, catalog, **stored)
        player._keep_profile()
    except (GlowsnakeError, BrokenPipeError):
        raise
    except Exception as error:
        raise _fault(catalog, mod, run, error) from None
    return result


def _stored_for(function: Callable[..., Any], kind: str) -> list[str]:
    """Which of the player's stores a command asks for, after its two usual arguments."""
    further = list(inspect.signature(function).parameters)[2:] if kind == "command" else []
    return [name for name in further if name in ("profile", "notes")]


def broken_additions(catalog: Catalog, mod: FoundMod) -> Iterator[Problem]:
    """For each command and flag of a mod that is on, why its function cannot be called."""
    for kind in _ARGUMENTS:
        for name, _ in _written_by(mod, kind):
            if run := _run_of(catalog, kind, full_id := f"{mod.id}:{name}"):
                try:
                    _imported(catalog, _owner(catalog, run, full_id), kind, run)
                except InputError as error:
                    yield from error.problems


def _run_of(catalog: Catalog, kind: str, full_id: str) -> Text | None:
    """The entry's `run`, which knows where it was written."""
    contents = catalog._build.contents
    kind = contents.names.kinds.find(f"builtin_{_PLUGIN}:{kind}", None)
    if full_id not in contents.entries.get(kind, ()):
        return None
    run: Text | None = contents.tables[kind, full_id].get("run")
    return run


def _owner(catalog: Catalog, run: Text, full_id: str) -> FoundMod:
    """The mod that wrote `run`, or the entry's own if the config did."""
    return catalog._build.installed.mods[run.source.mod or full_id.partition(":")[0]]


def _imported(catalog: Catalog, mod: FoundMod, kind: str, run: Text) -> Callable[..., Any]:
    module_name, _, name = run.partition(":")
    path = module_name.replace(".", "/")
    try:
        mod.folder.find(f"{path}/__init__.py") or mod.folder.need(f"{path}.py")
    except ValueError as error:
        raise InputError(run.problem(str(error))) from None
    if not mod.has_code:  # so neither the question about trust nor --safe has seen it
        raise InputError(run.problem(f"{quoted(mod.id)} has no command or flag of its own."))
    try:
        with trust.loading(mod):
            module = catalog._build.importer.module(mod, module_name)
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise _fault(catalog, mod, run, error) from None
    function: Any = getattr(module, name, None)
    try:
        inspect.signature(function).bind([], catalog, **dict.fromkeys(_stored_for(function, kind)))
    except (TypeError, ValueError):
        words = f"{path}.py needs a function `def {name}({_ARGUMENTS[kind]})`."
        raise InputError(run.problem(words)) from None
    checked: Callable[..., Any] = function
    return checked


def _fault(catalog: Catalog, mod: FoundMod, run: Text, error: BaseException) -> InputError:
    importer = catalog._build.importer
    logging.getLogger("glowsnake").info("%s", run, exc_info=error)
    words = importer.without_roots(describe(error))
    place = last_line_in(error, importer.package(mod.id))
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        place = error.filename, error.lineno
    return InputError(Problem(*place, words, mod.id) if place else run.problem(words))
