"""Every level can be won in its par and no fewer moves, under the real engine."""

import random

import pytest

import glowsnake
from glowsnake import Direction, Replay

from .solver import WON, Model, position_of

BY_LETTER = {way.letter: way for way in Direction}


@pytest.fixture(scope="module")
def catalog():
    return glowsnake.load(enable=["tumble"])


def level(catalog, number):
    chapters = catalog.get("campaign", "tumble").chapters
    missions = [each for chapter in chapters for each in chapter.missions]
    assert len(missions) == 24
    return catalog.new_game(missions[number - 1], seed=number)


def move(game, letter):
    game.turn(game.snakes[0], BY_LETTER[letter])
    game.advance(10_000)


@pytest.mark.parametrize("number", range(1, 25))
def test_the_shortest_solution_is_the_par_and_wins_every_star(catalog, number):
    game = level(catalog, number)
    assert game.waiting
    solution = Model(game).solve()
    assert game.rules["goal"].stars[-1].text == f"Par: {len(solution)} moves"
    assert number <= 16 or len(solution) >= 28
    for letter in solution:
        move(game, letter)
    assert (game.winners, game.problems) == (game.snakes, ())
    assert game.profiles["campaigns"][game.rules.id]["stars"] == [0, 1, 2]


@pytest.mark.parametrize("number", [5, 11, 14, 16, 19, 22, 23, 24])
def test_the_model_and_the_engine_agree_move_for_move(catalog, number):
    """So the engine has no shorter solution either."""
    game, chance = level(catalog, number), random.Random(number)
    model = Model(game)
    for _ in range(70):
        before, letter = position_of(game), chance.choice("ULDR")
        move(game, letter)
        assert position_of(game) == (model.move(before, letter) or before)
        if game.over and position_of(game) is not WON:
            game.undo(chance.randint(1, 4))
    replay = Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert (replay.mismatch, replay.game.digest()) == (None, game.digest())


def test_one_move_over_par_loses_a_star(catalog):
    game = level(catalog, 1)
    for letter in "RRRURRRRRR":
        move(game, letter)
    assert game.profiles["campaigns"][game.rules.id]["stars"] == [0, 1]
