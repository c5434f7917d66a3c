"""From a ruleset to a world in which play can begin."""

import marshal
import operator
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from glowsnake.content.ruleset import HUMAN, Ruleset
from glowsnake.content.source import Raw, Source, untag
from glowsnake.engine import rounds, seating
from glowsnake.engine.settle import settle
from glowsnake.engine.world import World
from glowsnake.loader.build import Build
from glowsnake.loader.merging import layered
from glowsnake.loader.rules import resolve_rules
from glowsnake.problems import GlowsnakeError, Problem
from glowsnake.saves.snapshot import snapshot

_MOST_TERMS = 16
_FEW_ITEMS = 100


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


def terms_of(base: Build, ruleset: str | None, overrides: Raw) -> Terms:
    chosen = ruleset != "" and base.contents.chosen("ruleset", ruleset)
    build, rules = resolve_rules(base, chosen.id if chosen else "", overrides)
    problems = [] if build is base else [p for p in build.problems if p not in base.problems]
    return Terms(build, rules, problems)


def known_terms(
    base: Build, ruleset: str | None, rules: Mapping[str, Any], seats: Sequence[str] | None
) -> tuple[Terms, Raw]:
    """The terms, and the rules as plain data. Checking rules takes longer than starting a game."""
    given: Any = ruleset, rules, seats
    try:
        key = marshal.dumps(given, 2)  # exact, where 1 == 1.0 == True
    except ValueError:  # not plain data
        key = b""
    if not (found := base.terms.get(key)):
        found = terms_of(base, ruleset, overrides(rules, seats)), untag(overrides(rules, None))
        if len(base.terms) >= _MOST_TERMS:
            base.terms.clear()
        if key:
            base.terms[key] = found
    return found


def blank_world(terms: Terms, seed: int | None, *, strict: bool) -> World:
    """A world with nothing on its board."""
    if seed is None:
        seed = secrets.randbelow(2**31)
    elif type(seed) is not int and not isinstance(seed, bool) and hasattr(seed, "__index__"):
        with suppress(TypeError):
            seed = operator.index(seed)  # such as NumPy's integers
    if type(seed) is not int or not -(2**63) <= seed < 2**63:
        raise GlowsnakeError("a seed must be a whole number of at most 18 digits.")
    world = World(terms.build.contents, terms.rules, seed, strict)
    for problem in terms.problems:
        world.guard.report(problem, None if problem.warning else GlowsnakeError(str(problem)))
    return world


def start(
    world: World, names: Sequence[str] = (), again: Callable[[], World] | None = None
) -> None:
    """Seat the snakes of a blank world, and begin its first round.

    `again` gives another blank world like this one. If starting that is quick, the snapshot that a
    replay begins with is put off until a replay is asked for.
    """
    _set_up(world, names)
    if (
        again
        and world.items_made < _FEW_ITEMS
        and not (world.rules.scatter or world.guard.problems)
    ):
        world.origin = partial(_first_snapshot, again, tuple(names))
    else:
        world.origin = snapshot(world)


def _first_snapshot(again: Callable[[], World], names: Sequence[str]) -> dict[str, Any]:
    _set_up(world := again(), names)
    return snapshot(world)


def _set_up(world: World, names: Sequence[str]) -> None:
    rules = world.rules
    alone = rules.seats.count(HUMAN) == 1
    for index, seat in enumerate(rules.seats):
        name = names[index] if index < len(names) else ""
        seating.new_snake(world, seat, name or ("You" if seat == HUMAN and alone else ""))
    world.busy = True
    try:
        rounds.lay_out(world, world.contents.entries["level"].get(rules.level or ""))
        rounds.begin(world)
        settle(world)
    finally:
        world.busy = world.eating = False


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
