import pytest

import glowsnake
from glowsnake import Direction


@pytest.fixture(scope="module")
def catalog():
    return glowsnake.load().with_mod("journey")


def cross(game, cell):
    x, y = cell
    game.set_body(game.snakes[0], [(x - 1, y)], Direction.RIGHT)
    game.step()


def test_a_snake_that_drowns_is_back_at_its_last_air_with_its_pearls(catalog):
    game = catalog.new_game("one_breath", seed=1, strict=True)
    snake = game.snakes[0]
    cross(game, (19, 2))
    cross(game, (43, 8))
    game.give(snake, "frozen")
    game.advance(17_000)
    assert snake.deaths == 0
    game.advance(1500)
    assert (snake.deaths, snake.died_of, len(game.find("pearl"))) == (1, "drowning", 14)
    assert abs(snake.head[0] - 44) + abs(snake.head[1] - 8) == 1
    assert game.counter("journey:breathless") < 2


def test_a_death_among_the_sluices_keeps_the_gates_and_leads_back_to_their_lever(catalog):
    game = catalog.new_game("sluices", seed=1, strict=True)
    snake = game.snakes[0]
    cross(game, (24, 30))
    game.kill(snake)
    game.advance(500)
    assert (game.find("red_shut"), game.find("blue_open")) == ([], [])
    assert abs(snake.head[0] - 26) + abs(snake.head[1] - 30) == 1
