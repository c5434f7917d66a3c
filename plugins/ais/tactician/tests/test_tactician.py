import itertools
import time

import pytest

from glowsnake import Replay


def test_it_shuts_in_a_rival_along_the_edge(glowsnake):
    board = """
    . > > B . . .
    > > > > > A .
    ^ . . . . . .
    . . . . . . .
    . . . . . . .
    """
    game = glowsnake.game(board, ruleset="battlesnake", start={"A": {"ai": "tactician"}})
    for _ in range(4):
        game.steer(game.snakes[1], game.ask_ai(game.snakes[1], "survivor"))
        game.step()
    assert game.winners == (game.snakes[0],)


def test_it_leaves_a_food_that_a_longer_head_can_reach(glowsnake):
    board = """
    . . . . . . . .
    . . . . . . . .
    > > A * B < < <
    . . . . . . . .
    . . . . . . . .
    """
    game = glowsnake.game(board, ruleset="battlesnake", legend={"*": "ration"})
    assert game.ask_ai(game.snakes[0], "tactician") != "right"
    game.snakes[0].health = 1
    assert game.ask_ai(game.snakes[0], "tactician") == "right"


def test_a_deadline_adds_to_the_search_and_never_cuts_it_short(glowsnake, monkeypatch):
    game = glowsnake.load().new_game("battlesnake", seed=3, seats=["survivor"] * 2)
    snake = game.snakes[0]
    for _ in range(8):
        assert game.ask_ai(snake, "tactician", deadline=0) == game.ask_ai(snake, "tactician")
        game.step()
    start, ticks = time.monotonic(), itertools.count()
    monkeypatch.setattr(time, "monotonic", lambda: start + next(ticks) / 1000)
    game.ask_ai(snake, "tactician", deadline=start + 0.5)
    assert 500 < next(ticks) < 520


@pytest.mark.parametrize("ruleset", ["battlesnake", "battlesnake_constrictor"])
def test_it_beats_survivor(glowsnake, ruleset):
    game = glowsnake.load().new_game(ruleset, seed=1, seats=["survivor", "tactician"], strict=True)
    game.advance(300_000)
    assert game.winners == (game.snakes[1],)


def test_it_plays_every_ruleset_and_replays(glowsnake):
    catalog = glowsnake.load()
    for ruleset in catalog.content("ruleset"):
        seats = ["tactician"] * 3 + ["hunter"]
        game = catalog.new_game(ruleset, seed=2, seats=seats, strict=True)
        for _ in range(12):
            game.step()
        replay = Replay(catalog, game.replay())
        replay.seek(replay.length_ms)
        assert (replay.mismatch, game.problems) == (None, ())
        assert not any(snake.died_of in ("edge", "wall", "self") for snake in game.snakes[:3])
