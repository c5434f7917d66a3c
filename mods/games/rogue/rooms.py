"""Building a room: its stones, its door and its perils."""

from math import dist
from typing import Any

from glowsnake import Game, Mod

from .layouts import stones

RUNWAY = 6
"""Cells ahead of each snake that have no stone."""
STONES = ("stone", "blue_stone", "amber_stone")
"""The tiles for stones. Each is used for four rooms."""
SECOND_PERIL_FROM = 7
SECONDS_A_GEM = 2.5
"""The bonus for speed runs out after this long for each gem, plus twice that for the door."""


def number(game: Game) -> int:
    return max(int(game.counter("room")), 1)


def build(game: Game, mod: Mod) -> None:
    room, (width, height) = number(game), game.size
    clear = {
        (snake.head[0] + snake.heading.dx * ahead, snake.head[1] + snake.heading.dy * ahead)
        for snake in game.snakes
        for ahead in range(-snake.length, RUNWAY + 1)
    }
    clear.update(*(snake.body for snake in game.snakes), (tile.cell for tile in game.tiles))
    wanted = width * height * min(3 + room, 15) // 100
    for cell in stones(mod.random, game.size, wanted, clear):
        game.place(STONES[(room - 1) // 4 % len(STONES)], cell)

    cells = [(x, y) for y in range(height) for x in range(width) if game.is_free((x, y))]
    inner = [(x, y) for x, y in cells if 0 < x < width - 1 and 0 < y < height - 1]
    far = [cell for cell in inner if dist(cell, game.snakes[0].head) > RUNWAY]
    if cells:
        game.place("locked_door", mod.random.choice(far or cells))

    gems = 4 + room
    game.set_counter("left", gems)
    game.set_counter("open", 0)
    mod.store["bonus"] = (game.now_ms, round(1000 * SECONDS_A_GEM * (gems + 2)))
    mod.store["perils"] = _deal_perils(game, mod, room)


def _deal_perils(game: Game, mod: Mod, room: int) -> list[str]:
    """Choose the room's perils, avoiding those of the last room if there are enough others."""
    every = game.catalog.content("peril").values()
    fixed = [each.id for each in every if each.every and room % each.every == 0]
    usual = [each.id for each in every if not each.every and each.first_room <= room]
    mod.random.shuffle(usual)
    usual.sort(key=lambda each: each in mod.store.get("perils", ()))
    count = 2 if room >= SECOND_PERIL_FROM else 1
    return fixed + usual[: max(count - len(fixed), 0)]


def perils(game: Game, mod: Mod) -> list[Any]:
    known = game.catalog.content("peril")
    return [known[each] for each in mod.store.get("perils", ()) if each in known]


def bonus(game: Game, mod: Mod) -> tuple[int, float]:
    """The points for leaving now, and the share of the time that is left."""
    since_ms, span_ms = mod.store.get("bonus", (0, 0))
    share = max(1 - (game.now_ms - since_ms) / span_ms, 0) if span_ms else 0
    return round(share * (80 + 20 * number(game))), share
