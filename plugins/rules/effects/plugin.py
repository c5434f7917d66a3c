"""Each effect is a function. The type of its `value` is what TOML may give it."""

from glowsnake import DEADLY, Registry, hookimpl

from . import body, flow, surroundings


@hookimpl
def register(registry: Registry) -> None:
    registry.effect(body.score, worth=lambda value: value)
    registry.effect(body.grow, worth=lambda value: value / 2)
    registry.effect(body.lives, worth=lambda value: 40 * value)
    registry.effect(body.interval_ms, worth=0.5)
    registry.effect(body.speed, worth=0.5)
    registry.effect(body.shield, worth=lambda value: 2 * value)
    registry.effect(body.reset, worth=-1)
    registry.effect(body.die, worth=DEADLY)
    registry.effect(body.status, worth=body.status_worth)
    registry.effect(body.teleport)
    registry.effect(body.flip)
    registry.effect(body.paint, check=body.check_paint)
    registry.effect(flow.one_of, worth=flow.one_of_worth)
    registry.effect(flow.when, worth=flow.when_worth, check=flow.check_when)
    registry.effect(flow.after, worth=flow.after_worth)
    registry.effect(flow.others, worth=flow.others_worth, picks_snakes=True)
    registry.effect(flow.nearby, worth=flow.nearby_worth, picks_snakes=True)
    registry.effect(surroundings.spawn, worth=0.5, check=surroundings.check_spawn)
    registry.effect(surroundings.remove, needs=["placed"])
    registry.effect(surroundings.show)
