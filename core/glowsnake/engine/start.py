"""From a blank world to one in which play can begin. Call these in order."""

from collections.abc import Sequence

from glowsnake.content.ruleset import HUMAN
from glowsnake.engine.phases.settle import settle
from glowsnake.engine.rules.game import rounds
from glowsnake.engine.rules.snakes import joining
from glowsnake.engine.world import World


def add_snakes(world: World, names: Sequence[str] = ()) -> None:
    """One for each of the ruleset's seats."""
    seats = world.rules.seats
    for index, seat in enumerate(seats):
        name = names[index] if index < len(names) else ""
        if not name and seat == HUMAN and seats.count(HUMAN) == 1:
            name = "You"
        joining.new_snake(world, seat, name)


def lay_out(world: World) -> None:
    """Build the first board, and put the snakes on it."""
    with world.working():
        rounds.lay_out(world, world.contents.entries["level"].get(world.rules.level or ""))


def prepare(world: World) -> None:
    """Start the spawners. Up to here, most rulesets have used no chance."""
    with world.working():
        rounds.prepare(world)


def begin(world: World) -> None:
    """Deal the food, and tell the mods that the game has started."""
    with world.working():
        rounds.begin(world)
        settle(world)
