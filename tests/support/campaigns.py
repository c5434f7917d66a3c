"""Reads a campaign's map, as the player's stored profile has it."""

from dataclasses import replace

from glowsnake.blocks import Text
from glowsnake.internal import Window
from glowsnake_frontend.player.profile import Profile


def stops_on_the_map(catalog, mod=None):
    window = Window(catalog, Profile())
    link = next(each.action for each in window.menu("play") if each.label == "Campaign")
    if mod:
        link = replace(link, state={"mod": mod}, mod=mod)
    (trail,) = window.open(link).page.blocks
    return [stop for stretch in trail.stretches for stop in stretch.stops]


def missions_on_the_map(catalog, mod=None):
    """Of a mod's campaign, or the game's own: each mission's stars, and its best time in words."""
    return [
        (stop.marks, next(block.aside for block in stop.details if isinstance(block, Text)))
        for stop in stops_on_the_map(catalog, mod)
    ]
