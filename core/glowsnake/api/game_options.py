"""The arguments of `new_game` that decide the rules, checked and resolved."""

import marshal
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from glowsnake.content.ruleset import Ruleset
from glowsnake.content.source import Raw, Source, untag
from glowsnake.engine.world import World
from glowsnake.loader.build.build import Build
from glowsnake.loader.build.merging import layered
from glowsnake.loader.build.rules import resolve_rules
from glowsnake.problems import GlowsnakeError, Problem

Resolver = Callable[[str | None, Mapping[str, Any], Sequence[str] | None], "GameOptions"]
"""From the `ruleset`, `rules` and `seats` of `new_game`."""


@dataclass(slots=True)
class GameOptions:
    """What games that differ only in their seeds have in common."""

    build: Build
    """With the mods that the rules switch on."""
    rules: Ruleset
    problems: list[Problem]
    """Those that switching these mods on has brought."""
    overrides: Raw = field(default_factory=dict)
    """The rules that were given, as plain data."""
    starting_boards: dict[tuple[str, ...], World] = field(default_factory=dict)
    """What `Starter` has kept, by the snakes' names."""

    def blank_world(self, seed: int, *, strict: bool) -> World:
        """A world with no snakes, and nothing on its board."""
        world = World(self.build.contents, self.rules, seed, strict)
        world.overrides = self.overrides
        for problem in self.problems:
            world.guard.report(problem, None if problem.warning else GlowsnakeError(str(problem)))
        return world


def resolve(base: Build, ruleset: str | None, overrides: Raw) -> GameOptions:
    chosen = ruleset != "" and base.contents.chosen("ruleset", ruleset)
    build, rules = resolve_rules(base, chosen.id if chosen else "", overrides)
    problems = [] if build is base else [p for p in build.problems if p not in base.problems]
    return GameOptions(build, rules, problems)


def as_overrides(rules: Mapping[str, Any], seats: Sequence[str] | None) -> Raw:
    lineup = {} if seats is None else Source("seats").tag({"seats": list(seats)})
    return layered("ruleset", Source("rules").tag(dict(rules)), lineup)


def cache_for(base: Build) -> Resolver:
    """Checking rules takes longer than starting a game, so the last few results are kept."""

    def uncached(ruleset: str | None, rules: Mapping[str, Any], seats: Any) -> GameOptions:
        options = resolve(base, ruleset, as_overrides(rules, seats))
        options.overrides = untag(as_overrides(rules, None))
        return options

    @lru_cache(maxsize=16)
    def by_key(key: bytes) -> GameOptions:
        return uncached(*marshal.loads(key))

    def cached(*arguments: Any) -> GameOptions:
        try:
            key = marshal.dumps(arguments, 2)  # unlike ==, it tells 1, 1.0 and True apart
        except ValueError:  # not plain data
            return uncached(*arguments)
        return by_key(key)

    return cached
