"""The methods of `Game` for whoever runs it: steering, time, the scene and saved data."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from glowsnake import limits
from glowsnake.api.game_verbs import GameVerbs
from glowsnake.drawing.scene import Scene
from glowsnake.drawing.scene_builder import build_scene
from glowsnake.engine.ai.turns import may_reverse
from glowsnake.engine.hooks.dispatch import CORE_SPECS
from glowsnake.engine.phases.fast_step import fast_step
from glowsnake.engine.phases.step import play
from glowsnake.engine.rules.effects import reactions
from glowsnake.engine.state.snake import QUEUED_TURNS, Snake
from glowsnake.grid import DIRECTIONS, Direction
from glowsnake.problems import GlowsnakeError, quoted, suggest
from glowsnake.saves import snapshot
from glowsnake.saves.replay import recording


class GamePlay(GameVerbs):
    __slots__ = ()

    def turn(self, snake: Snake, direction: Direction) -> None:
        """Queue a turn. One that repeats or reverses the last is dropped, as is a fourth."""
        world = self._world
        if (
            type(direction) is not Direction
            or type(snake) is not Snake
            or snake._world is not world
        ):
            self._own(snake)
            if direction not in DIRECTIONS:
                raise GlowsnakeError(f"{direction!r:.60} is not a Direction.")
            direction = Direction(direction)
        if turns := snake._turns:
            if direction is turns[-1] or len(turns) == QUEUED_TURNS:
                return
            reverses = direction.opposite is turns[-1]
        elif direction is snake._heading:
            return
        else:
            # If a wall blocked its last turn, the way into its neck is not its heading's reverse.
            back = direction.opposite
            reverses = back is snake._heading or (
                snake._ways[0] == back.letter and len(snake._cells) > 1
            )
        if reverses and not ("may_reverse" in world.hooks and may_reverse(world, snake)):
            return
        if world.guard.stack:
            world.guard.allow_change("game.turn")
        if snake._lives and world.ended is None:
            turns.append(direction)
            if not world.busy:
                world.commands.append((world.clock.now, direction, snake.seat))

    def step(self) -> None:
        """Go on to the next instant at which a snake moves.

        If every snake stays frozen, it gives up after ten minutes of game time. A choice that is
        waiting is answered as an AI would.
        """
        self.step_and_report()

    def step_and_report(self) -> bool:
        """`step`. False if surely nothing happened but a lone snake's move onto an empty cell."""
        world = self._world
        if len(world.snakes) == 1 and fast_step(world):
            return "snake_moved" in world.hooks
        while world.choices and not (world.busy or world.guard.stack):
            self.choose()
        play(world, world.clock.now + limits.LONGEST_WAIT_MS, world.moves + 1)
        return True

    def advance(self, ms: int) -> None:
        """Go on by whole milliseconds. The result is the same in any slices.

        It stops at a choice, until that is answered.
        """
        if type(ms) is not int or ms < 0:
            raise GlowsnakeError(f"time goes on by whole milliseconds, not by {ms!r:.60}.")
        play(self._world, self._world.clock.now + ms, -1)

    def emit(self, hook: Callable[..., Any] | str, **arguments: Any) -> Any:
        """Call a hook that a mod has declared. A question gives its answer."""
        world, name = self._world, hook if isinstance(hook, str) else hook.__name__
        specs = world.contents.hooks.specs
        if name not in specs or specs[name] is CORE_SPECS.get(name):
            raise GlowsnakeError(f"no mod declares a hook {quoted(name)}.{suggest(name, specs)}")
        arguments["game"] = self
        if missing := [key for key in specs[name].arguments if key not in arguments]:
            raise GlowsnakeError(f"the hook {name} needs the argument {quoted(missing[0])}.")
        if not specs[name].question:
            world.guard.allow_change("game.emit")
            if world.watcher:
                world.watcher(name, arguments)
        caller = world.hooks.get(specs[name].key)
        answer = caller(guard=world.guard, arguments=arguments) if caller else None
        return answer if specs[name].question else None

    def set_off(self, entry: Any, /, **arguments: Any) -> None:
        """Let one entry of a kind that reacts hear its event, which nothing else then hears."""
        self._world.guard.allow_change("game.set_off")
        reactions.set_off(self._world, entry, arguments)

    def scene(
        self,
        theme: str | None = None,
        *,
        color_blind: bool = False,
        colors: Mapping[int, str] | None = None,
    ) -> Scene:
        """What to draw now. The theme is the ruleset's, else the one named, else the default.

        `colors` are those that players have chosen, by seat. Other snakes give way to them.
        """
        return build_scene(self._world, theme, color_blind=color_blind, colors=colors)

    def snapshot(self) -> dict[str, Any]:
        """Plain data from which `Catalog.restore` makes a game that goes on exactly as this."""
        if self._world.busy:
            raise GlowsnakeError("a game cannot be saved in the middle of a step.")
        return snapshot.snapshot(self._world)

    def replay(self) -> dict[str, Any]:
        """Plain data from which `Replay` plays this game again, from its start or its restore."""
        return recording(self._world)

    def digest(self) -> str:
        """A hash of the state of play. Games that are in step have the same one."""
        return snapshot.digest(self._world)

    def watch(self, watcher: Callable[[str, dict[str, Any]], None] | None) -> dict[str, float]:
        """Call a function with the name and arguments of each event. None stops that.

        Returns the seconds spent in each mod, in a dict that is kept up to date.
        """
        seconds = defaultdict[str, float](float)
        guard = self._world.guard

        def tell(name: str, arguments: dict[str, Any]) -> None:
            work = guard.work  # no mod pays for what the watcher looks at
            assert watcher
            watcher(name, arguments)
            guard.work = work

        self._world.watcher = tell if watcher else None
        guard.seconds = seconds if watcher else None
        return seconds
