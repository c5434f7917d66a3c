"""`[trigger.NAME]`. The core calls `react` for each trigger whose event happens."""

from typing import Annotated, Any

from pydantic import Field, model_validator

from glowsnake import (
    AtHand,
    Catalog,
    Effects,
    Event,
    Formula,
    Game,
    Item,
    Mod,
    Ref,
    Registry,
    Snake,
    Table,
    hookimpl,
)

from . import targets

ONLY_THE_DUE_TRIGGER_IS_ASKED = 3
"""The rules version since which idle triggers do not count toward the limits on calls."""

TriggerName = Annotated[str, Ref("trigger")]
WORK_OF_A_PERIOD = 150


def triggers_due(due: str) -> None:
    """The period of the trigger with this id is up."""


class Trigger(Table):
    """Runs effects when something happens.

    If its event has no snake, and its effects or formulas need one, it runs for each snake in play.
    """

    on: Event = Field(description="The event. Leave it out with every_s.")
    every_s: float = Field(
        default=0, ge=0, le=10**6, description="Run this often, counted from the start of a round."
    )
    condition: Formula | None = Field(default=None, alias="if", description="A formula that holds.")
    effects: Annotated[Effects, AtHand()] = Field(
        default=(), description="What it does, in this order."
    )
    ruleset: Annotated[str | None, Ref("ruleset")] = Field(
        default=None, description="It works only in this ruleset, and those that extend it."
    )

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        periodic = isinstance(value, dict) and value.get("every_s")
        return {"on": triggers_due.__name__} | value if periodic else value

    @model_validator(mode="after")
    def _one_cause(self) -> "Trigger":
        if self.every_s and self.on != triggers_due.__name__:
            raise ValueError("a trigger has either on or every_s, not both.")
        return self


def react(game: Game, entry: Any, snake: Snake | None, source: Item | None) -> bool:
    if not _applies(game, entry) or (entry.every_s and game.event["due"] != entry.id):
        return False
    snakes, fired = [snake], False
    if snake is None and _needs_snake(entry):
        snakes = [each for each in game.snakes if each.alive or game.over]
    for each in snakes:
        if entry.condition is None or game.calculate(entry.condition, each, source):
            game.apply(entry.effects, each, source)
            fired = True
    return fired


def _needs_snake(trigger: Any) -> bool:
    return any(part.needs_snake for part in (trigger.condition, *trigger.effects) if part)


def _applies(game: Game, trigger: Any) -> bool:
    return trigger.ruleset is None or trigger.ruleset in game.rules.lineage


def fire(game: Game, mod: Mod, value: TriggerName) -> None:
    """Runs a trigger that has `every_s` now."""
    trigger = game.catalog.get("trigger", value)
    if not trigger.every_s:
        return
    if mod.store.get(value, 0) <= game.now_ms:
        _schedule(game, mod, trigger)
    if game.rules_version < ONLY_THE_DUE_TRIGGER_IS_ASKED:
        game.emit(triggers_due, due=value)
    else:
        game.set_off(trigger, due=value)


def _schedule(game: Game, mod: Mod, trigger: Any) -> None:
    if not game.spend(WORK_OF_A_PERIOD, trigger):
        mod.store.pop(trigger.id, None)
        return
    ms = max(int(trigger.every_s * 1000 + 0.5), 1)
    game.after(ms, {"fire": trigger.id})
    mod.store[trigger.id] = game.now_ms + ms


def _start_periods(game: Game, mod: Mod) -> None:
    periodic = {
        trigger.id: trigger
        for trigger in game.catalog.content("trigger").values()
        if trigger.every_s and _applies(game, trigger)
    }
    for gone in mod.store.keys() - periodic.keys():
        del mod.store[gone]
    for name, trigger in periodic.items():
        if name not in mod.store:
            _schedule(game, mod, trigger)


@hookimpl
def round_started(game: Game, mod: Mod) -> None:
    mod.store.clear()  # a new round cancels all timers
    _start_periods(game, mod)


@hookimpl(tryfirst=True)
def game_restored(game: Game, mod: Mod) -> None:
    """An edit may have added a trigger."""
    if not game.over:
        _start_periods(game, mod)


def check_trigger(value: Trigger) -> dict[str, str]:
    return {} if "effects" in value.model_fields_set else {"": "it has no effects."}


def check_fire(value: str, catalog: Catalog) -> dict[str, str]:
    return {} if catalog.get("trigger", value).every_s else {"": "that trigger has no every_s."}


@hookimpl
def register(registry: Registry) -> None:
    registry.hook(triggers_due)
    registry.kind("trigger", Trigger, react=react, check=check_trigger)
    registry.only_with("trigger", "every_s", round_started)
    registry.effect(fire, check=check_fire)
    registry.effect(targets.everyone, worth=targets.own_share, picks_snakes=True)
    registry.effect(targets.leader, worth=targets.leader_worth, picks_snakes=True)
    registry.effect(targets.killer, picks_snakes=True, needs=["killer"])
