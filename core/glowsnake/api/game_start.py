"""From a ruleset to a world in which play can begin."""

import operator
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from glowsnake.content.ruleset import HUMAN
from glowsnake.content.source import Raw, Source, untag
from glowsnake.engine import rounds, seating
from glowsnake.engine.settle import settle
from glowsnake.engine.world import World
from glowsnake.loader.build import Build
from glowsnake.loader.merging import layered
from glowsnake.loader.rules import resolve_rules
from glowsnake.problems import GlowsnakeError
from glowsnake.saves.snapshot import snapshot


def overrides(rules: Mapping[str, Any], seats: Sequence[str] | None) -> Raw:
    lineup = {} if seats is None else Source("seats").tag({"seats": list(seats)})
    return layered("ruleset", Source("rules").tag(dict(rules)), lineup)


def blank_world(
    base: Build, ruleset: str | None, overrides: Raw, seed: int | None, *, strict: bool
) -> tuple[World, Build]:
    """A world with nothing on its board, and the build with the mods that its rules switch on."""
    if seed is None:
        seed = secrets.randbelow(2**31)
    elif type(seed) is not int and not isinstance(seed, bool) and hasattr(seed, "__index__"):
        with suppress(TypeError):
            seed = operator.index(seed)  # such as NumPy's integers
    if type(seed) is not int or not -(2**63) <= seed < 2**63:
        raise GlowsnakeError("a seed must be a whole number of at most 18 digits.")
    chosen = ruleset != "" and base.contents.chosen("ruleset", ruleset)
    build, rules = resolve_rules(base, chosen.id if chosen else "", overrides)
    world = World(build.contents, rules, seed, strict)
    for problem in build.problems if build is not base else ():
        if problem not in base.problems:
            world.guard.report(problem, None if problem.warning else GlowsnakeError(str(problem)))
    return world, build


def start(world: World, rules: Mapping[str, Any], names: Sequence[str]) -> None:
    """Seat the snakes of a blank world, and begin its first round."""
    world.overrides = untag(overrides(rules, None))
    humans = world.rules.seats.count(HUMAN)
    for index, seat in enumerate(world.rules.seats):
        name = names[index] if index < len(names) else ""
        seating.new_snake(world, seat, name or ("You" if seat == HUMAN and humans == 1 else ""))
    lay_out(world)
    begin(world)


def lay_out(world: World) -> None:
    """Build the first board of a world whose seats exist."""
    with world.working():
        rounds.lay_out(world, world.contents.entries["level"].get(world.rules.level or ""))


def begin(world: World) -> None:
    """Start the first round of a world whose board is laid out."""
    with world.working():
        rounds.begin(world)
        settle(world)
    world.origin = snapshot(world)
