"""Reading the options that a mod gives to `Game.offer`."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from glowsnake import limits
from glowsnake.content.fields import given_color
from glowsnake.engine.rules.effects.texts import fill
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import Offer, World
from glowsnake.problems import GlowsnakeError, storable, unknown


def read_offers(world: World, options: Iterable[Mapping[str, Any]], snake: Snake) -> list[Offer]:
    offers = [_offer(world, each, snake) for each in islice(options, limits.OPTIONS + 1)]
    if not 0 < len(offers) <= limits.OPTIONS:
        raise GlowsnakeError(f"a choice has from 1 to {limits.OPTIONS} options.")
    return offers


def _offer(world: World, option: Mapping[str, Any], snake: Snake) -> Offer:
    if not (isinstance(option, Mapping) and option.get("name")):
        raise GlowsnakeError(f"an option is a dict with a name, not {option!r:.60}.")
    for key in option:
        if key not in Offer._fields:
            raise GlowsnakeError(unknown("key", str(key), Offer._fields))

    def text(key: str) -> str:
        return storable(str(fill(world, option.get(key) or "", snake))[:400])

    contents, mod, icon = world.contents, world.guard.mod, option.get("icon")
    try:
        icon = contents.asset(icon, mod, "icon") if icon else None
    except ValueError as error:
        raise GlowsnakeError(str(error)) from None
    effects = contents.effects(option["effects"], mod, {}) if option.get("effects") else None
    color = given_color(option.get("color") or "#ffffff")
    return Offer(
        text("id") or text("name"), text("name"), text("description"), color, icon, effects
    )
