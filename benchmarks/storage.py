"""Saving and loading the biggest snake there can be; undo late in a long turn-based game."""

import functools
import itertools
import json
import tempfile
from pathlib import Path

from measuring import best, report, seconds_of

import glowsnake
from glowsnake import Direction, Game
from glowsnake.testing import Harness

SIDE = 512
MOVES = 1000
FRAME_S = 1 / 60


def full_board() -> Game:
    """One snake that winds over every cell but one."""
    rows = [">" * (SIDE - 1) + "v", "v" + "<" * (SIDE - 1)] * (SIDE // 2)
    rows[-1] = ".A" + rows[-1][2:]
    return Harness().game("\n".join(rows))


def saves() -> None:
    catalog, game = glowsnake.load(), full_board()
    with tempfile.TemporaryDirectory() as folder:
        for save_format in catalog.content("save").values():
            path = Path(folder, "full" + save_format.suffix)
            saving = seconds_of(functools.partial(catalog.save, game, path))
            loading = seconds_of(functools.partial(catalog.open, path))
            figure = f"{saving:.2f} s, {loading:.2f} s, {path.stat().st_size // 1024} KB"
            what = f"{save_format.suffix}: save, load and size of a full 512×512"
            report(what, figure, "2 s", met=max(saving, loading) < 2)


def undoing() -> None:
    rules = {"turn_based": True, "level": "rooms", "seats": ["human"], "spawn": {"main": False}}
    game = glowsnake.load().new_game("classic", rules=rules, seed=1)
    [snake] = game.snakes
    free = {
        (x, y) for x in range(game.size[0]) for y in range(game.size[1]) if game.is_free((x, y))
    }
    x, y = min(
        c for c in free if {(c[0] + 1, c[1]), (c[0], c[1] + 1), (c[0] + 1, c[1] + 1)} <= free
    )
    game.set_body(snake, [(x, y), (x, y + 1), (x + 1, y + 1)])
    ways = itertools.cycle((Direction.RIGHT, Direction.DOWN, Direction.LEFT, Direction.UP))

    def move() -> None:
        game.turn(snake, next(ways))
        game.advance(1000)

    moving = sum(seconds_of(move) for _ in range(MOVES)) / MOVES
    assert game.undoable == MOVES
    undo, redo = best(lambda: seconds_of(game.undo), lambda: seconds_of(game.redo))
    size = len(json.dumps(game.snapshot())) // 1024
    report(f"a move, among {len(game.tiles)} tiles", f"{moving * 1000:.1f} ms")
    for name, seconds in (("an undo", undo), ("a redo", redo)):
        figure = f"{seconds * 1000:.1f} ms"
        report(f"{name} after {MOVES:,} moves", figure, "a frame", met=seconds < FRAME_S)
    restart = seconds_of(lambda: game.undo(MOVES))
    report("undoing them all; their save", f"{restart * 1000:.0f} ms; {size} KB")


def main() -> None:
    saves()
    undoing()
