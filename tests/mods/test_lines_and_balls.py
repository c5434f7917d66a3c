"""Creatures that follow in a line, and those that bounce."""

from itertools import pairwise

import pytest

import glowsnake
from glowsnake import Direction
from support.modding import write_mod

MOD = """
[ruleset.field]
size = [12, 9]
walls = "wrap"
[ruleset.court]
size = [12, 9]
interval_ms = 60_000
[creature.duck]
moves = "follow"
[creature.worm]
health = 1
every_s = 0.1
at_start.release = { name = "ring", count = 4, at = "source" }
[creature.ring]
extends = "worm"
moves = "follow"
at_start.release = false
at_parted = { morph = "worm", add.game.splits = 1 }
[creature.ball]
moves = "bounce"
every_s = 0.1
"""


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    return glowsnake.load([write_mod(tmp_path_factory.mktemp("mods") / "pond", MOD)])


def with_creatures(catalog, ruleset, **release):
    game = catalog.new_game(ruleset, seed=3)
    game.apply({"release": release}, game.snakes[0])
    return game


def herd(game):
    return game.emit("creatures_all")


def is_a_line(game, creatures):
    cells = [each.cell for each in creatures]
    return all(b in [game.next_cell(a, way) for way in Direction] for a, b in pairwise(cells))


def test_pets_catch_up_and_walk_in_their_owners_tracks(catalog):
    game = with_creatures(catalog, "field", name="duck", count=3, owned=True)
    snake, tracks = game.snakes[0], []
    for move in range(40):
        game.turn(snake, Direction.UP if move % 6 < 2 else Direction.RIGHT)
        game.step()
        tracks.append(snake.tail)
    assert [each.cell for each in herd(game)] == tracks[-2:-5:-1]


def test_a_line_of_pets_closes_up(catalog):
    game = with_creatures(catalog, "field", name="duck", count=3, owned=True, at="tail")
    game.advance(800)
    herd(game)[1].remove()
    game.advance(500)
    assert len(herd(game)) == 2
    assert is_a_line(game, herd(game))


def test_a_worm_that_is_cut_becomes_two(catalog):
    game = with_creatures(catalog, "court", name="worm")
    game.advance(1000)
    assert is_a_line(game, herd(game))
    herd(game)[2].hurt(1)
    copy = catalog.restore(game.snapshot())
    for each in (game, copy):
        each.advance(3000)
    assert [each.id for each in herd(game)] == ["pond:worm", "pond:ring"] * 2
    assert is_a_line(game, herd(game)[:2])
    assert is_a_line(game, herd(game)[2:])
    assert game.counter("pond:splits") == 1
    assert copy.digest() == game.digest()


def test_a_ball_keeps_to_its_diagonals_and_turns_only_at_the_edge(catalog):
    game, cells = with_creatures(catalog, "court", name="ball"), []
    for _ in range(120):
        game.advance(100)
        cells.append(herd(game)[0].cell)
    for axis, side in enumerate(game.size):
        places = [cell[axis] for cell in cells[::2]]
        there_and_back = [*range(side), *reversed(range(side))] * 9
        assert any(places == there_and_back[n : n + len(places)] for n in range(2 * side))
