import pytest

import glowsnake
from glowsnake import Direction, GlowsnakeError, Replay


@pytest.fixture(scope="module")
def catalog():
    return glowsnake.load()


def test_a_body_may_cross_an_edge_and_is_saved_and_replayed(catalog):
    game = catalog.new_game("classic", seed=1, rules={"walls": "wrap"})
    (snake,) = game.snakes
    left = snake.tail
    game.set_body(snake, [(19, 0), (0, 0), (0, 1), (0, 1)])
    assert (snake.heading, game.is_free(left), game.is_free((0, 1))) == ("left", True, False)
    game.step()
    assert snake.body == [(18, 0), (19, 0), (0, 0), (0, 1)]
    assert catalog.restore(game.snapshot()).digest() == game.digest()
    replay = Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert replay.mismatch is None


@pytest.mark.parametrize("arguments", [([],), ([(99, 0)],), ([(0, 0)], "north")])
def test_a_bad_body_changes_nothing(catalog, arguments):
    game = catalog.new_game("classic", seed=1)
    before = game.digest()
    with pytest.raises(GlowsnakeError):
        game.set_body(game.snakes[0], *arguments)
    assert game.digest() == before


def test_steering_overrides_an_ai_and_is_replayed(catalog):
    game = catalog.new_game("classic", seed=1, seats=["survivor"])
    while not game.over:
        game.steer(game.snakes[0], Direction.LEFT)  # a reversal, so it goes straight on
        game.step()
    replay = Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert (game.snakes[0].head, game.altered, replay.mismatch) == ((19, 7), set(), None)
