"""Reading the options that a mod gives to `Game.offer`."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from glowsnake import limits
from glowsnake.content.fields import given_color
from glowsnake.content.formulas.formula import Formula
from glowsnake.content.formulas.parser import DICE
from glowsnake.engine.rules.effects.formulas import calculate_for_mod
from glowsnake.engine.rules.effects.texts import fill
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import Choice, Offer, World
from glowsnake.problems import GlowsnakeError, storable, unknown

_KEYS = ("id", "name", "description", "color", "icon", "effects", "if")


def read_choice(
    world: World,
    snake: Snake,
    title: str,
    options: Iterable[Mapping[str, Any]],
    source: Item | None,
) -> Choice:
    offers = [_offer(world, each, snake, source) for each in islice(options, limits.OPTIONS + 1)]
    if not 0 < len(offers) <= limits.OPTIONS:
        raise GlowsnakeError(f"a choice has from 1 to {limits.OPTIONS} options.")
    return Choice((snake.follows or snake).seat, title, offers, source=source)


def shown_text(world: World, text: str, snake: Snake | None, source: Item | None = None) -> str:
    return storable(str(fill(world, text, snake, source))[:400])


def icon_key(world: World, icon: str | None) -> str | None:
    try:
        return world.contents.asset(icon, world.guard.mod, "icon") if icon else None
    except ValueError as error:
        raise GlowsnakeError(str(error)) from None


def _offer(world: World, option: Mapping[str, Any], snake: Snake, source: Item | None) -> Offer:
    if not (isinstance(option, Mapping) and option.get("name")):
        raise GlowsnakeError(f"an option is a dict with a name, not {option!r:.60}.")
    for key in option:
        if key not in _KEYS:
            raise GlowsnakeError(unknown("key", str(key), _KEYS))

    def text(key: str) -> str:
        return shown_text(world, option.get(key) or "", snake, source)

    contents, mod, icon = world.contents, world.guard.mod, icon_key(world, option.get("icon"))
    effects = contents.effects(option["effects"], mod, {}) if option.get("effects") else None
    color = given_color(option.get("color") or "#ffffff")
    offer = Offer(
        text("id") or text("name"), text("name"), text("description"), color, icon, effects
    )
    if (condition := option.get("if")) is None:
        return offer
    if not isinstance(condition, Formula):
        condition = contents.formula(condition, mod, world.event)
    enabled = bool(calculate_for_mod(world, condition, snake, source))
    is_thrown_once = DICE in condition._names
    return offer._replace(enabled=enabled, condition=None if is_thrown_once else str(condition))
