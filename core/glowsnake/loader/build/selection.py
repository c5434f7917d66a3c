"""Which mods are used, in what order, and why the others are not."""

import heapq
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from glowsnake.config.player_config import Config
from glowsnake.content.header import API
from glowsnake.content.requirements import GAME, game_version
from glowsnake.content.source import Raw
from glowsnake.content.versions import allows, is_too_new
from glowsnake.loader import trust
from glowsnake.loader.find.discovery import Installed
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import Problem, cycle_of, quoted, suggest, unknown

State = Literal["on", "off", "left out", "broken"]


@dataclass(frozen=True)
class Choices:
    """All that decides a catalog, besides the mods that are installed."""

    config: Config = field(default_factory=Config)
    switches: Mapping[str, bool] = field(default_factory=dict)
    """The mods that the player has switched on or off, in the config or on the command line."""
    wanted: frozenset[str] = frozenset()
    """Mods that are on unless the player has switched them off."""
    settings: tuple[Raw, ...] = ()
    """Tables of settings by mod that come before the player's own."""
    safe: bool = False
    recorded: Mapping[str, Mapping[str, str]] | None = None
    """Entries that a replay carries, in place of those that the mods have now."""


@dataclass
class Selection:
    order: list[FoundMod] = field(default_factory=list)
    states: dict[str, tuple[State, str]] = field(default_factory=dict)
    """Each mod's state, and the reason as the end of a sentence about the mod."""
    because_of: dict[str, str] = field(default_factory=dict)
    """For a mod whose state another mod has caused, that mod."""
    switched_off: frozenset[str] = frozenset()
    problems: list[Problem] = field(default_factory=list)


def select(mods: Mapping[str, FoundMod], choices: Choices, broken: Collection[str]) -> Selection:
    """Only a mod that is in use disables others, so a second pass follows if any does."""
    selection = _select(mods, choices, broken)
    disablers = [mod for mod in selection.order if mod.header.disables]
    if not disablers:
        return selection
    plugins = {mod.usual_id: mod.id for mod in mods.values() if mod.built_in}
    disabled = {
        plugins[name]: mod.id
        for mod in disablers
        for name in mod.header.disables
        if name in plugins
    }
    selection = _select(mods, replace(choices, wanted=choices.wanted - disabled.keys()), broken)
    for plugin, by in disabled.items():
        if selection.states[plugin][0] == "off" and plugin not in choices.switches:
            selection.states[plugin] = ("off", f"is switched off by {quoted(by)}")
            selection.because_of[plugin] = by
    for mod in (mod for mod in disablers if not mod.shipped):
        for name in (name for name in mod.header.disables if name not in plugins):
            words = unknown("built-in plugin", name, plugins)
            selection.problems.append(mod.problem(("mod", "disables"), words, warning=True))
    return selection


def _select(mods: Mapping[str, FoundMod], choices: Choices, broken: Collection[str]) -> Selection:
    selection = Selection(switched_off=frozenset(i for i, on in choices.switches.items() if not on))
    states = selection.states
    for mod in mods.values():
        switch = choices.switches.get(mod.id)
        if switch is not None:
            states[mod.id] = ("on", "is switched on") if switch else ("off", "is switched off")
        else:
            states[mod.id] = (
                ("on", "")
                if mod.id in choices.wanted
                else ("off", "is off until it is switched on")
            )
    on = [mod for mod in mods.values() if states[mod.id][0] == "on"]
    for mod in on:
        for needed in mod.requires:
            if needed in mods and needed not in choices.switches and states[needed][0] == "off":
                states[needed] = ("on", f"is required by {quoted(mod.id)}")
                selection.because_of[needed] = mod.id
                on.append(mods[needed])
    for mod in on:
        if mod.id in broken:
            states[mod.id] = ("broken", "has errors")
        elif choices.safe and mod.has_code and mod.origin != "built-in":
            states[mod.id] = ("left out", "has code, and --safe runs none")
        elif mod.has_code and (refusal := trust.refusal(mod)):
            states[mod.id] = ("left out", refusal)
        elif problems := _unmet(mod, mods):
            selection.problems += [*mod.problems, *problems]
            states[mod.id] = ("broken", "has errors")
    for mod in _in_order(on, mods, selection):
        _add_to_order(mod, selection, mods)
    return selection


def select_with_fallback(
    installed: Installed, choices: Choices, broken: Collection[str], *, usual: bool = True
) -> tuple[Installed, Choices, Selection]:
    """As `select`, but a shipped mod comes back wherever its replacement is not in use.

    With `usual`, a built-in plugin that comes back is on whether or not it is `wanted`.
    """
    while True:
        selection = select(installed.mods, choices, broken)
        replaced = {mod.id: mod.replaces for mod in installed.mods.values() if mod.replaces}
        unused = {mod_id for mod_id in replaced if selection.states[mod_id][0] != "on"}
        if not unused:
            return installed, choices, selection
        # One that only lacks another replacement can make do with the shipped mod.
        unused = {each for each in unused if selection.because_of.get(each) not in unused} or unused
        installed = installed.falling_back(unused)
        asked = {each for each in unused if choices.switches.get(each)}
        asked |= {each for each in unused if replaced[each].built_in} if usual else choices.wanted
        back = {installed.aliases[each] for each in asked & unused}
        choices = replace(choices, wanted=choices.wanted | back)


def _unmet(mod: FoundMod, mods: Mapping[str, FoundMod]) -> list[Problem]:
    messages = []
    for needed, versions in mod.requires.items():
        if needed not in mods:
            remedy = f" Get that mod, and put it in your mods folder.{suggest(needed, mods)}"
            messages.append(f"it requires {quoted(needed)}, which is not installed.{remedy}")
        elif not allows(versions, version := mods[needed].header.version):
            messages.append(
                f"it requires {quoted(needed + versions)}, but version {version} is installed."
                f" {_how_to_meet(versions, mods[needed], mod)}"
            )
    if mod.game_versions and not allows(mod.game_versions, game_version()):
        too_new = is_too_new(mod.game_versions, game_version())
        messages.append(
            f"it requires {quoted(GAME + mod.game_versions)}, but this is Glowsnake"
            f" {game_version()}. {'Use an older' if too_new else 'Update'} Glowsnake,"
            f" {_or_another(mod)}"
        )
    problems = [mod.problem(("mod", "requires"), message) for message in messages]
    if mod.header.api > API:
        message = f"it is written for API {mod.header.api}, and this Glowsnake has API {API}."
        message += " Update Glowsnake."
        problems.append(mod.problem(("mod", "api"), message))
    return problems


def _or_another(mod: FoundMod) -> str:
    return f"or get a version of {quoted(mod.id)} that works with this one."


def _how_to_meet(versions: str, needed: FoundMod, mod: FoundMod) -> str:
    too_new, other = is_too_new(versions, needed.header.version), _or_another(mod)
    if needed.shipped:
        return f"{'Use an older' if too_new else 'Update'} Glowsnake, which it comes with, {other}"
    homepage = needed.header.homepage or needed.header.url
    source = f" from {homepage}" if homepage else ""
    if too_new:
        return f"Replace {needed.folder.shown} with an older version{source}, {other}"
    return f"Update {needed.folder.shown} to such a version{source}, {other}"


def _add_to_order(mod: FoundMod, selection: Selection, mods: Mapping[str, FoundMod]) -> None:
    """Unless a mod that it requires is not on, or one that it conflicts with is."""
    states = selection.states
    if states[mod.id][0] != "on":
        return
    for needed in mod.requires:
        if states[needed][0] != "on":
            cause = "is left out" if states[needed][0] == "left out" else states[needed][1]
            states[mod.id] = ("left out", f"requires {quoted(needed)}, which {cause}")
            selection.because_of[mod.id] = needed
            return
    for other, versions in mod.resolve_requirements(mod.header.conflicts):
        is_on = other != mod.id and other in mods and states[other][0] == "on"
        if is_on and allows(versions, mods[other].header.version):
            states[mod.id] = ("left out", f"conflicts with {quoted(other)}")
            selection.because_of[mod.id] = other
            message = f"it conflicts with {quoted(other)}. Switch one of the two off."
            selection.problems.append(mod.problem(("mod", "conflicts"), message))
            return
    selection.order.append(mod)


def _in_order(
    on: list[FoundMod], mods: Mapping[str, FoundMod], selection: Selection
) -> list[FoundMod]:
    """Built-ins first, then by dependencies, then by id. A cycle of `requires` is left out."""
    ids = {mod.id for mod in on}
    earlier = {
        mod.id: {*mod.requires, *dict(mod.resolve_requirements(mod.header.after))} for mod in on
    }
    for mod in on:
        for later in ids & dict(mod.resolve_requirements(mod.header.before)).keys():
            earlier[later].add(mod.id)
    waits = {mod_id: sorted(ids & earlier[mod_id]) for mod_id in sorted(ids)}
    while True:
        sorter = TopologicalSorter(waits)
        try:
            sorter.prepare()
            break
        except CycleError as error:
            cycle = error.args[1][:0:-1]  # so that each waits for the next
            links = zip(cycle, [*cycle[1:], cycle[0]], strict=True)
            # A link that comes only from `after` or `before` may be dropped.
            if optional := [link for link in links if link[1] not in mods[link[0]].requires]:
                waiter, awaited = min(optional)
                waits[waiter].remove(awaited)
            else:
                _report_cycle(cycle, mods, selection)
                waits |= {mod_id: [] for mod_id in cycle}
    order, ready = [], list[tuple[bool, str, str]]()
    while sorter.is_active():
        for mod_id in sorter.get_ready():
            mod = mods[mod_id]
            heapq.heappush(ready, (not mod.built_in, mod.usual_id, mod_id))
        order.append(mods[heapq.heappop(ready)[-1]])
        sorter.done(order[-1].id)
    return order


def _report_cycle(cycle: list[str], mods: Mapping[str, FoundMod], selection: Selection) -> None:
    first = cycle.index(min(cycle))
    message = f"these mods form a cycle: {cycle_of(cycle[first:] + cycle[:first])}."
    for mod in (mods[each] for each in cycle):
        selection.problems.append(mod.problem(("mod", "requires"), message))
        selection.states[mod.id] = ("broken", "is part of a cycle")
