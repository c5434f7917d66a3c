"""Which mods are used, in what order, and why the others are not."""

import heapq
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from glowsnake.content.header import API, allows, split_requirement
from glowsnake.content.source import Raw
from glowsnake.loader.config import Config
from glowsnake.loader.manifest import FoundMod
from glowsnake.problems import Problem, cycle_of, quoted, suggest

State = Literal["on", "off", "left out", "broken"]


@dataclass(frozen=True)
class Choices:
    """All that decides a catalog, besides the mods that are installed."""

    config: Config = field(default_factory=Config)
    switches: Mapping[str, bool] = field(default_factory=dict)
    """The player's word, from the config and the command line."""
    wanted: frozenset[str] = frozenset()
    """Mods that are on unless the player has switched them off."""
    settings: tuple[Raw, ...] = ()
    """Tables of settings by mod that come before the player's own."""
    safe: bool = False


@dataclass
class Selection:
    order: list[FoundMod] = field(default_factory=list)
    states: dict[str, tuple[State, str]] = field(default_factory=dict)
    """Each mod's state, and the reason as the end of a sentence about the mod."""
    problems: list[Problem] = field(default_factory=list)


def select(mods: Mapping[str, FoundMod], choices: Choices, broken: Collection[str]) -> Selection:
    selection = Selection()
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
                on.append(mods[needed])
    for mod in on:
        if mod.id in broken:
            states[mod.id] = ("broken", "has errors")
        elif choices.safe and mod.has_code and mod.origin != "built-in":
            states[mod.id] = ("left out", "has code, and --safe runs none")
        elif problems := _unmet(mod, mods):
            selection.problems += [*mod.problems, *problems]
            states[mod.id] = ("broken", "has errors")
    for mod in _in_order(on, mods, selection):
        _admit(mod, selection, mods)
    return selection


def _unmet(mod: FoundMod, mods: Mapping[str, FoundMod]) -> list[Problem]:
    messages = []
    for needed, versions in mod.requires.items():
        if needed not in mods:
            messages.append(
                f"it requires {quoted(needed)}, which is not installed.{suggest(needed, mods)}"
            )
        elif not allows(versions, version := mods[needed].header.version):
            messages.append(
                f"it requires {quoted(needed + versions)}, but version {version} is installed."
            )
    problems = [mod.problem(("mod", "requires"), message) for message in messages]
    if mod.header.api > API:
        message = f"it is written for API {mod.header.api}, and this Glowsnake has API {API}."
        problems.append(mod.problem(("mod", "api"), message))
    return problems


def _admit(mod: FoundMod, selection: Selection, mods: Mapping[str, FoundMod]) -> None:
    states = selection.states
    if states[mod.id][0] != "on":
        return
    for needed in mod.requires:
        if states[needed][0] != "on":
            cause = "is left out" if states[needed][0] == "left out" else states[needed][1]
            states[mod.id] = ("left out", f"requires {quoted(needed)}, which {cause}")
            return
    for other, versions in map(split_requirement, mod.header.conflicts):
        is_on = other != mod.id and other in mods and states[other][0] == "on"
        if is_on and allows(versions, mods[other].header.version):
            states[mod.id] = ("left out", f"conflicts with {quoted(other)}")
            message = f"it conflicts with {quoted(other)}. Switch one of the two off."
            selection.problems.append(mod.problem(("mod", "conflicts"), message))
            return
    selection.order.append(mod)


def _in_order(
    on: list[FoundMod], mods: Mapping[str, FoundMod], selection: Selection
) -> list[FoundMod]:
    """Built-ins first, then by dependencies, then by id. A cycle is named and left out."""
    ids = {mod.id for mod in on}
    waits = {
        mod.id: ids & {*mod.requires, *(split_requirement(each)[0] for each in mod.header.after)}
        for mod in on
    }
    followers: dict[str, list[str]] = {mod_id: [] for mod_id in ids}
    for mod_id, earlier in waits.items():
        for other in earlier:
            followers[other].append(mod_id)
    ready = sorted((not mod.built_in, mod.id) for mod in on if not waits[mod.id])
    order = []
    while waits:
        done = [heapq.heappop(ready)[1]] if ready else _break_cycle(waits, mods, selection)
        for mod_id in done:
            order.append(mods[mod_id])
            del waits[mod_id]
        for mod_id in done:
            for follower in followers[mod_id]:
                if follower in waits:
                    waits[follower].discard(mod_id)
                    if not waits[follower]:
                        heapq.heappush(ready, (not mods[follower].built_in, follower))
    return order


def _break_cycle(
    waits: dict[str, set[str]], mods: Mapping[str, FoundMod], selection: Selection
) -> list[str]:
    trail: dict[str, None] = {}
    mod_id = min(waits)
    while mod_id not in trail:
        trail[mod_id] = None
        mod_id = min(waits[mod_id])
    cycle = list(trail)[list(trail).index(mod_id) :]
    shown = cycle_of(cycle)
    for each in cycle:
        key = "requires" if mods[each].requires else "after"
        selection.problems.append(
            mods[each].problem(("mod", key), f"these mods form a cycle: {shown}.")
        )
        selection.states[each] = ("broken", "is part of a cycle")
    return cycle
