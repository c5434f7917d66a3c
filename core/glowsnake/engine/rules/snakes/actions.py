"""Actions: the extra keys that content gives a snake."""

from glowsnake.content.fields import whole_ms
from glowsnake.content.kinds import Action
from glowsnake.engine.hooks.guard import Mode
from glowsnake.engine.rules.effects.applying import run_effects
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World


def available(world: World) -> dict[str, Action]:
    actions, lineage = world.contents.entries["action"], world.rules.lineage
    return {key: each for key, each in actions.items() if each.ruleset in (None, *lineage)}


def use(world: World, snake: Snake, action_id: str) -> bool:
    """Returns whether the snake could use it. An AI's action is queued until Steer is over."""
    action, now = available(world).get(action_id), world.clock.now
    waits = snake._ready_ms.get(action_id, 0) > now
    if action is None or waits or snake.frozen or not snake.alive or world.ended is not None:
        return False
    if world.guard.mode is Mode.THINKING:
        world.actions.append((snake, action.id))
        return True
    snake._ready_ms[action.id] = now + whole_ms(action.cooldown_s * 1000)
    world.show("burst", (snake.head,), color=action.color, snake=snake, sound=action.sound)
    run_effects(world, action.effects, snake)
    return True
