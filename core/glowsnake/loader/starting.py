"""From a catalog and a ruleset to a new game."""

from __future__ import annotations

import secrets
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from glowsnake.content.names import SwitchedOffError
from glowsnake.content.ruleset import HUMAN, Ruleset
from glowsnake.content.source import Raw, Source, Text, untag
from glowsnake.content.table import locate, mistakes_in
from glowsnake.engine import rounds, seating, settling
from glowsnake.engine.game import Game
from glowsnake.engine.world import World
from glowsnake.loader.build import with_mods
from glowsnake.loader.merging import Entry, layered
from glowsnake.loader.validation import read_entry
from glowsnake.problems import GlowsnakeError, InputError, quoted

if TYPE_CHECKING:
    from glowsnake.loader.catalog import Catalog


def new_game(
    catalog: Catalog,
    ruleset: str | None,
    seed: int | None,
    seats: Sequence[str] | None,
    rules: Mapping[str, Any],
    names: Sequence[str],
    *,
    strict: bool,
) -> Game:
    overrides = Source("rules").tag(dict(rules))
    lineup = {} if seats is None else Source("seats").tag({"seats": list(seats)})
    world = new_world(catalog, ruleset, layered("ruleset", overrides, lineup), seed, strict=strict)
    world.overrides = untag(overrides)
    humans = world.rules.seats.count(HUMAN)
    for index, seat in enumerate(world.rules.seats):
        name = names[index] if index < len(names) else ""
        seating.new_snake(world, seat, name or ("You" if seat == HUMAN and humans == 1 else ""))
    lay_out(world)
    return begin(world)


def new_world(
    base: Catalog, ruleset: str | None, overrides: Raw, seed: int | None, *, strict: bool
) -> World:
    """A world with its rules and mods, and nothing on the board."""
    if seed is None:
        seed = secrets.randbelow(2**31)
    if type(seed) is not int or not -(2**63) <= seed < 2**63:
        raise GlowsnakeError("a seed must be a whole number of at most 18 digits.")
    chosen = ruleset != "" and base.get("ruleset", ruleset)
    catalog, rules = resolve_rules(base, chosen.id if chosen else "", overrides)
    world = World(catalog, rules, seed, strict=strict)
    Game(world)
    for problem in catalog.problems if catalog is not base else ():
        if problem not in base.problems:
            world.guard.report(problem, None if problem.warning else GlowsnakeError(str(problem)))
    return world


def resolve_rules(base: Catalog, full_id: str, overrides: Raw) -> tuple[Catalog, Ruleset]:
    """A ruleset with overrides, and the catalog that has the mods which it switches on."""
    mods = layered("ruleset", _entry(base, full_id).table, overrides).get("mods")
    catalog = base
    if isinstance(mods, dict) and mods:
        catalog = base._variant(with_mods(base._build.choices, mods), ["mods", untag(mods)])
    entry = _entry(catalog, full_id)
    table = layered("ruleset", entry.table, overrides)
    try:
        rules = read_entry(entry, table, catalog._build.models, catalog._contents.scope())
    except ValidationError as error:
        problems = [locate(mistake, table, entry.key)[1] for mistake in mistakes_in(error)]
        if any(problem.line for problem in problems):
            raise InputError(*problems) from None
        messages = (problem.message.replace("the top level", "a ruleset") for problem in problems)
        raise GlowsnakeError("\n".join(messages)) from None
    except SwitchedOffError as error:
        raise GlowsnakeError(f"these rules cannot be played: {error}.") from None
    assert isinstance(rules, Ruleset)
    return catalog, rules


def lay_out(world: World) -> None:
    """Build the first board of a world whose seats exist."""
    with world.working():
        rounds.lay_out(world, world.contents.entries["level"].get(world.rules.level or ""))


def begin(world: World) -> Game:
    """Start the first round of a world whose board is laid out."""
    with world.working():
        rounds.begin(world)
        settling.settle(world)
    world.origin = world.game.snapshot()
    return world.game


def _entry(catalog: Catalog, full_id: str) -> Entry:
    if not full_id:
        return Entry("ruleset", "", Text("snake", Source("rules"), ()), [])
    if ("ruleset", full_id) not in catalog._build.entries:
        raise GlowsnakeError(
            f"the ruleset {quoted(full_id)} is left out with the mods that it switches on."
        )
    return catalog._build.entries["ruleset", full_id]
