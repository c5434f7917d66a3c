"""What the host has chosen to play, before guests take their seats."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from glowsnake import Catalog, Game, GlowsnakeError
from glowsnake_frontend.bots.addresses import named, without_addresses
from glowsnake_frontend.game_setup.seats import HUMAN, MOST_SEATS
from glowsnake_frontend.game_setup.twist_rules import with_twists
from glowsnake_frontend.net.protocol import plain_name
from glowsnake_frontend.text.language import tr


@dataclass(frozen=True, eq=False)
class Lineup:
    catalog: Catalog
    ruleset: str | None
    seats: tuple[str, ...]
    """The host's own seats: its players, AIs and bots."""
    rules: Mapping[str, Any] = field(default_factory=dict)
    seed: int | None = None
    name: str = ""
    twists: tuple[str, ...] = ()
    """The ids of the mods that are mixed in."""

    @property
    def names(self) -> list[str]:
        """The names for the host's seats. An AI's is empty, so the game picks it."""
        name = plain_name(self.name) or "Host"
        people = itertools.chain([name], (f"{name} {number}" for number in itertools.count(2)))
        return [next(people) if seat == HUMAN else "" for seat in self.seats]

    def new_game(self, guests: Sequence[str], profiles: Mapping[str, Any] | None = None) -> Game:
        """A game with the host's seats, followed by one for each named guest."""
        if len(self.seats) + len(guests) > MOST_SEATS:
            raise GlowsnakeError(
                tr(
                    "A game has at most {most} seats, and this would have"
                    " {own} of the host's and {guests} for guests.",
                    most=MOST_SEATS,
                    own=len(self.seats),
                    guests=len(guests),
                )
            )
        return self.catalog.new_game(
            self.ruleset,
            seed=self.seed,
            seats=without_addresses([*self.seats, *[HUMAN] * len(guests)]),
            rules=with_twists(self.rules, self.twists),
            names=named(self.seats, [*self.names, *guests]),
            profiles=profiles,
        )
