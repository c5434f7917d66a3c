"""A new game may begin as a copy of a board that was laid out before. Nothing may show it."""

import pytest

import glowsnake
from glowsnake import Replay

CATALOG = glowsnake.load()


def the_long_way(ruleset, seed, seats, names):
    """A game with profiles never begins on a kept board."""
    profiles = {"nobody": {}}
    return CATALOG.new_game(
        ruleset, seed=seed, seats=seats, names=names, strict=True, profiles=profiles
    )


@pytest.mark.parametrize("ruleset", CATALOG.content("ruleset"))
def test_each_game_is_the_one_that_starting_afresh_gives(ruleset):
    seats = ["human", "greedy"]
    for seed, names in ((1, ()), (2, ()), (3, ["Ann"]), (1, ["Ann"])):
        game = CATALOG.new_game(ruleset, seed=seed, seats=seats, names=names, strict=True)
        fresh = the_long_way(ruleset, seed, seats, names)
        assert (game.snapshot(), game.scene()) == (fresh.snapshot(), fresh.scene())
        for each in (game, fresh):
            each.place("wall")
            each.advance(1500)
        assert game.replay() == fresh.replay()
    replay = Replay(CATALOG, game.replay())
    replay.seek(replay.length_ms)
    assert replay.mismatch is None


def test_step_says_when_nothing_but_a_move_has_happened():
    game = CATALOG.new_game("classic", seed=1, rules={"size": [9, 9], "spawn": {"main": False}})
    game.place("pellet", (6, 4))
    assert [game.step_and_report() for _ in range(5)] == [False, True, False, False, True]
    assert (game.over, game.snakes[0].score) == (True, 1)
    assert game.step() is None  # programs write: while game.step() or not game.over
