"""A player's skin and colour. They are added to a scene, and are never part of a game."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from glowsnake import Catalog, Game, GlowsnakeError, Scene
from glowsnake.blocks import Look
from glowsnake.internal import MemoryProfiles, Window

_PICTURES = ("head_picture", "body_picture", "hat")
_DARKEST = 200  # the least sum of red, green and blue that shows well on a dark board


def looks_from_flags(
    game: Game, flags: Mapping[str, Sequence[str]], colors: Sequence[str]
) -> dict[int, Look]:
    """By seat: what mods make of their flags, in the colours that were given."""
    window = Window(game.catalog, MemoryProfiles({}), flags=flags)
    looks = {snake.seat: window.look(snake.seat) for snake in game.snakes}
    if window.problems:
        raise GlowsnakeError("\n".join(map(str, window.problems)))
    for seat, color in enumerate(colors):
        looks[seat] = replace(looks.get(seat, Look()), color=color)
    return looks


def admitted(look: Look, catalog: Catalog) -> Look:
    """A guest's look, without pictures that no skin here has, or a colour that would hide them."""
    skin, color = look.skin, look.color
    if skin and any(getattr(skin, key) for key in _PICTURES):
        known = Window(catalog, MemoryProfiles({})).wearable_skins()
        pictures = {getattr(each, key) for each in known for key in _PICTURES}
        unknown: dict[str, Any] = {k: None for k in _PICTURES if getattr(skin, k) not in pictures}
        skin = replace(skin, **unknown)
    return Look(skin, color if color and sum(bytes.fromhex(color[1:])) >= _DARKEST else None)


def dressed_scene(
    game: Game, looks: Mapping[int, Look], theme: str | None = None, *, color_blind: bool = False
) -> Scene:
    """The game's scene with these looks, by seat."""
    colors = {seat: look.color for seat, look in looks.items() if look.color}
    scene = game.scene(theme, color_blind=color_blind, colors=colors)
    if not any(look.skin for look in looks.values()):
        return scene
    skins = {seat: look.skin for seat, look in looks.items() if look.skin}
    snakes = (
        replace(each, skin=skins[each.seat]) if each.seat in skins and not each.keeps_skin else each
        for each in scene.snakes
    )
    return replace(scene, snakes=tuple(snakes))


def by_seat(game: Game, looks: Sequence[Look], seats: int | None = None) -> dict[int, Look]:
    """The players' looks go to the people among the first `seats`, in order."""
    people = (snake.seat for snake in game.snakes[:seats] if snake.human and not snake.follows)
    return dict(zip(people, looks, strict=False))
