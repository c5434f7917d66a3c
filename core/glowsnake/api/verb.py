"""What makes a method a verb."""

import functools
from collections.abc import Callable
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from glowsnake.api import turn_based
from glowsnake.engine.hooks.guard import Mode, SilencedError
from glowsnake.engine.phases.settle import settle
from glowsnake.engine.world import World
from glowsnake.problems import GlowsnakeError
from glowsnake.saves import values


class HasWorld(Protocol):
    _world: World


P = ParamSpec("P")
Result = TypeVar("Result")
AnyGame = TypeVar("AnyGame", bound=HasWorld)
Method = Callable[Concatenate[AnyGame, P], Result]

COMMANDS = {"undo", "redo"}
"""With the names of the verbs: all that a replay may call."""
_PART_OF_PLAY = {"act", "autopilot", "choose", "end", "press", "set_profiles", "show", "steer"}
"""Any other verb that is called from outside leaves a mark in `Game.altered`."""


def verb(method: Method[AnyGame, P, Result]) -> Method[AnyGame, P, Result]:
    """A verb that a mod calls is part of the step. From outside, it is recorded in the replay."""
    name = method.__name__
    COMMANDS.add(name)
    called = f"game.{name}"
    mark = None if name in _PART_OF_PLAY else "joined" if name == "join" else "edited"

    @functools.wraps(method)
    def guarded(self: AnyGame, /, *args: P.args, **kwargs: P.kwargs) -> Result:
        world = self._world
        is_an_ais_action = name == "act" and world.guard.mode is Mode.THINKING
        if not is_an_ais_action:
            world.guard.allow_change(called)
        if world.busy:
            world.verb_used = True
            return method(self, *args, **kwargs)
        command = (world.played_ms, name, values.dumps([list(args), kwargs], world))
        world.guard.restart_count()
        try:
            with turn_based.outside_verb(world, name, alters=bool(mark)), world.working():
                result = method(self, *args, **kwargs)
                if name == "act" and not result:  # refused clicks must not swell the replay
                    return result
                world.commands.append(command)
                if mark:
                    world.altered.add(mark)
                settle(world, refill=False)
        except SilencedError:
            raise GlowsnakeError(f"game.{name} went over a limit.") from None
        return result

    return guarded
