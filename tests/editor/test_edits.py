"""Edits of a game's board, and their undoing."""

import random

import pytest

import glowsnake
from glowsnake import Replay
from glowsnake_frontend.editor.edits import Edits
from support.boards import empty_board

WALL, APPLE, PORTAL, MUD = "walls:wall", "fruit:apple", "portals:portal", "terrain:mud"


@pytest.fixture(scope="module")
def catalog():
    return glowsnake.load(enable=["terrain"])


@pytest.fixture
def edits(catalog):
    return Edits(empty_board(catalog))


def board(game):
    return {(item.id, item.cell, item.twin and item.twin.cell) for item in game.foods + game.tiles}


def test_a_taken_cell_refuses_and_leaves_nothing_to_undo(edits):
    edits.add(WALL, (1, 1))
    edits.add(APPLE, (2, 1))
    assert not edits.add(APPLE, (1, 1))
    assert not edits.add(WALL, edits.game.snakes[0].head)
    assert not edits.add(WALL, (-1, 1))
    assert not edits.move(edits.top((2, 1)), (1, 1))
    assert [edits.undo() for _ in range(3)] == [True, True, False]


def test_a_stroke_is_undone_at_once_and_a_new_edit_ends_redo(edits):
    for x in range(4):
        edits.add(WALL, (x, 1), same_stroke=x > 0)
    edits.undo()
    assert board(edits.game) == set()
    edits.add(APPLE, (0, 0))
    assert not edits.redo()


@pytest.mark.parametrize("seed", range(8))
def test_undo_and_redo_pass_through_every_state_and_a_replay_agrees(catalog, edits, seed):
    chance, game = random.Random(seed), edits.game
    states = [board(game)]
    for _ in range(80):
        cell, other = ((chance.randrange(4), chance.randrange(3)) for _ in range(2))
        item, way = edits.top(cell), chance.random()
        if item and way < 0.6:
            changed = edits.remove(item) if way < 0.35 else edits.move(item, other)
        else:
            changed = edits.add(chance.choice([WALL, APPLE, MUD, PORTAL, PORTAL]), cell)
        if changed:
            states.append(board(game))
    assert len(states) > 30
    for state in reversed(states[:-1]):
        assert edits.undo()
        assert board(game) == state
    for state in states[1:]:
        assert edits.redo()
        assert board(game) == state

    assert board(catalog.restore(game.snapshot())) == states[-1]
    game.advance(500)
    replay = Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert (replay.mismatch, replay.game.digest()) == (None, game.digest())


def test_an_undone_removal_keeps_the_owner_and_the_time_left(catalog):
    game = catalog.new_game("", seats=["human", "human"])
    food = game.place(APPLE, (0, 0), owner=game.snakes[1], lifetime_ms=5000)
    game.advance(200)
    edits = Edits(game)
    edits.remove(food)
    edits.undo()
    assert (edits.top((0, 0)).owner, edits.top((0, 0)).expires_ms) == (game.snakes[1], 5000)


def test_random_food_marks_the_game_but_never_ends_it_by_filling_the_board(catalog):
    game = catalog.new_game("", rules={"size": [5, 3]})
    edits, chance = Edits(game), random.Random(1)
    assert not game.altered
    added = [edits.add_random_food(chance) for _ in range(15)]
    assert sum(cell is not None for cell in added) == len(game.foods) == 15 - 3 - 1
    assert (game.over, game.altered) == (False, {"edited"})
