import pytest

from glowsnake import load


@pytest.fixture(scope="module")
def catalog():
    return load()


@pytest.fixture
def game(catalog):
    game = catalog.new_game("neon", seed=1, seats=["greedy", "hunter"])
    game.advance(4000)
    return game
