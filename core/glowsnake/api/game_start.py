"""From a ruleset to a world in which play can begin."""

import marshal
import operator
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from glowsnake.content.ruleset import HUMAN, Ruleset
from glowsnake.content.source import Raw, Source, untag
from glowsnake.engine.phases.settle import settle
from glowsnake.engine.rules.game import rounds
from glowsnake.engine.rules.snakes import seating
from glowsnake.engine.world import World
from glowsnake.loader.build.build import Build
from glowsnake.loader.build.merging import layered
from glowsnake.loader.build.rules import resolve_rules
from glowsnake.problems import GlowsnakeError, Problem
from glowsnake.saves.snapshot import snapshot

_MOST_TERMS = 16


def overrides(rules: Mapping[str, Any], seats: Sequence[str] | None) -> Raw:
    lineup = {} if seats is None else Source("seats").tag({"seats": list(seats)})
    return layered("ruleset", Source("rules").tag(dict(rules)), lineup)


class Terms(NamedTuple):
    """What games are played under, whatever their seeds."""

    build: Build
    """With the mods that the rules switch on."""
    rules: Ruleset
    problems: list[Problem]
    """Those that switching these mods on has brought."""
    overrides: Raw
    """The rules that were given, as plain data."""
    laid_out: dict[tuple[str, ...], World]
    """A cache for `Starter`, by the snakes' names."""


def terms_of(base: Build, ruleset: str | None, overrides: Raw) -> Terms:
    chosen = ruleset != "" and base.contents.chosen("ruleset", ruleset)
    build, rules = resolve_rules(base, chosen.id if chosen else "", overrides)
    problems = [] if build is base else [p for p in build.problems if p not in base.problems]
    return Terms(build, rules, problems, {}, {})


def known_terms(
    base: Build, ruleset: str | None, rules: Mapping[str, Any], seats: Sequence[str] | None
) -> Terms:
    """Cached, since checking rules takes longer than starting a game."""
    given: Any = ruleset, rules, seats
    try:
        key = marshal.dumps(given, 2)  # exact, where 1 == 1.0 == True
    except ValueError:  # not plain data
        key = b""
    found: Terms | None = base.terms.get(key)
    if found is None:
        found = terms_of(base, ruleset, overrides(rules, seats))
        found.overrides.update(untag(overrides(rules, None)))
        if len(base.terms) >= _MOST_TERMS:
            base.terms.clear()
        if key:
            base.terms[key] = found
    return found


def checked_seed(seed: int | None) -> int:
    if seed is None:
        seed = secrets.randbelow(2**31)
    elif type(seed) is not int and not isinstance(seed, bool) and hasattr(seed, "__index__"):
        with suppress(TypeError):
            seed = operator.index(seed)  # such as NumPy's integers
    if type(seed) is not int or not -(2**63) <= seed < 2**63:
        raise GlowsnakeError("a seed must be a whole number of at most 18 digits.")
    return seed


def blank_world(terms: Terms, seed: int | None, *, strict: bool) -> World:
    """A world with nothing on its board."""
    world = World(terms.build.contents, terms.rules, checked_seed(seed), strict)
    world.overrides = terms.overrides
    for problem in terms.problems:
        world.guard.report(problem, None if problem.warning else GlowsnakeError(str(problem)))
    return world


def seat(world: World, names: Sequence[str] = ()) -> None:
    """Give a blank world its snakes."""
    seats = world.rules.seats
    alone = seats.count(HUMAN) == 1
    for index, who in enumerate(seats):
        name = names[index] if index < len(names) else ""
        seating.new_snake(world, who, name or ("You" if who == HUMAN and alone else ""))


def start(world: World, names: Sequence[str] = ()) -> None:
    """Seat the snakes of a blank world, and begin its first round."""
    seat(world, names)
    lay_out(world)
    begin(world)


def lay_out(world: World) -> None:
    """Build the first board of a world whose seats exist."""
    with world.working():
        rounds.lay_out(world, world.contents.entries["level"].get(world.rules.level or ""))


def begin(world: World) -> None:
    """Start the first round of a world whose board is laid out."""
    with world.working():
        rounds.prepare(world)
        rounds.begin(world)
        settle(world)
    world.origin = snapshot(world)
