"""Actions: the extra keys and clicks that content gives a snake."""

from glowsnake import limits
from glowsnake.content.fields import whole_ms
from glowsnake.content.kinds import Action
from glowsnake.engine.hooks.guard import Mode
from glowsnake.engine.rules.board.queries import next_cell
from glowsnake.engine.rules.effects.applying import Delayed, run_effects
from glowsnake.engine.rules.effects.places import click_at
from glowsnake.engine.rules.effects.reactions import event_values
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import Cell

_CLICK_MS = 1000 // limits.CLICKS_A_SECOND
"""The game time that a click uses up. A second's worth of clicks may come at once."""


def available(world: World) -> dict[str, Action]:
    actions, lineage = world.contents.entries["action"], world.rules.lineage
    return {key: each for key, each in actions.items() if each.ruleset in (None, *lineage)}


def wait_ms(world: World, snake: Snake, action: Action) -> int:
    """How long until it works again. Clicks with no cooldown may run up to a second ahead."""
    grace = 1000 - _CLICK_MS if _is_rationed(world, action) else 0
    return max(snake._ready_ms.get(action.id, 0) - world.clock.now - grace, 0)


def _is_rationed(world: World, action: Action) -> bool:
    """Without a ration, a flood of clicks would spend the mod's budget and silence it.

    In a turn-based game, where a ration would never come back, each click has its own budget.
    """
    return action.aimed and action.cooldown_s * 1000 < _CLICK_MS and not world.turn_based


def use(world: World, snake: Snake, action_id: str, cell: Cell | None) -> bool:
    """Returns whether the snake could use it. An AI's action is queued until Steer is over."""
    action, now = available(world).get(action_id), world.clock.now
    if action is None or wait_ms(world, snake, action):
        return False
    if snake.frozen or not snake.alive or world.ended is not None:
        return False
    if action.aimed and cell and cell not in world.board:
        return False
    if world.guard.mode is Mode.THINKING:
        world.actions.append((snake, action.id, cell))
        return True
    if _is_rationed(world, action):
        snake._ready_ms[action.id] = max(snake._ready_ms.get(action.id, 0), now) + _CLICK_MS
    else:
        snake._ready_ms[action.id] = now + whole_ms(action.cooldown_s * 1000)
    if action.aimed:
        cell = cell or next_cell(world, snake.head, snake._heading) or snake.head
        world.show("burst", (cell,), color=action.color, snake=snake, sound=action.sound)
        _act_at(world, snake, action, cell)
    else:
        world.show("burst", (snake.head,), color=action.color, snake=snake, sound=action.sound)
        run_effects(world, action.effects, snake)
    return True


def _act_at(world: World, snake: Snake, action: Action, cell: Cell) -> None:
    """The topmost food or tile there is the effects' source."""
    board = world.board
    layers = (board.foods, board.solids, board.floors)
    item = next((each[cell] for each in layers if cell in each and not each[cell].faint), None)
    event = event_values(world, {"item": item}) | click_at(cell)
    Delayed(action.effects, snake, item, event).run(world)
