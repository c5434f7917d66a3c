"""A rematch is a new game. It and the game before it share nothing."""

import copy
import pickle
import random

import pytest

import glowsnake
from glowsnake import Direction, GlowsnakeError, Observer, Replay
from support.modding import write_mod

CATALOG = glowsnake.load()


def play(game, moves, seed):
    chance, snake = random.Random(seed), game.snakes[0]
    for _ in range(moves):
        game.turn(snake, chance.choice([game.ask_ai(snake), *Direction]))
        game.step()


def make_a_mess(game):
    snake = game.snakes[0]
    Observer(game)
    game.watch(lambda name, arguments: None)
    game.apply({"shield": 9, "score": 5, "grow": 4, "speed": {"factor": 2, "seconds": 9}}, snake)
    game.after(60_000, {"grow": 1}, snake)
    game.place("wall")
    game.paint(snake, "red", 1)
    game.set_counter("heat", 3, snake)
    game.set_counter("heat", 4)
    game.set_team(snake, "Red")
    play(game, 25, 1)
    game.scene()
    game.turn(snake, Direction.UP)
    game.offer(snake, "More?", [{"name": "Yes"}])
    snake.health = 5


@pytest.mark.parametrize("ruleset", CATALOG.content("ruleset"))
@pytest.mark.parametrize("seats", [["human"], ["human", "greedy"]])
def test_a_rematch_is_what_new_game_gives(ruleset, seats):
    def new(seed):
        return CATALOG.new_game(ruleset, seed=seed, seats=seats, names=["Ann"], strict=True)

    game = new(1)
    for seed, spoil in enumerate((make_a_mess, lambda game: game.end(), lambda game: game.join())):
        spoil(game)
        game, fresh = game.rematch(seed), new(seed)
        assert game.snapshot() == fresh.snapshot()
    for each in (game, fresh):
        play(each, 30, 2)
    assert (game.replay(), game.scene()) == (fresh.replay(), fresh.scene())


def test_what_was_taken_from_a_game_outlasts_its_rematch():
    game = CATALOG.new_game("classic", seed=1).rematch(2)
    play(game, 10, 1)
    fork, taken = game.fork(), (game.replay(), game.snapshot(), game.scene())
    before = fork.digest(), pickle.dumps(taken)
    play(game.rematch(3), 10, 2)
    assert game.snapshot() == taken[1]
    assert (fork.digest(), pickle.dumps(taken)) == before
    replay = Replay(CATALOG, taken[0])
    replay.seek(replay.length_ms)
    assert replay.mismatch is None


def test_an_added_mod_sees_each_rematch_as_another_game(tmp_path):
    code = (
        "from glowsnake import hookimpl\n"
        "@hookimpl\n"
        "def game_started(game, mod):\n"
        "    game.snakes[0].score = mod.profile['bonus']\n"
    )
    catalog = glowsnake.load([write_mod(tmp_path / "bonus", python=code)])
    game = catalog.new_game("classic", seed=1, profiles={"bonus": {"bonus": 7}}, strict=True)
    again = game.rematch(2)
    assert again is not game
    assert (game.seed, again.seed, again.rematch(3).snakes[0].score) == (1, 2, 7)


def test_a_rematch_that_is_refused_leaves_the_game_as_it_was():
    game = CATALOG.new_game("classic", seed=1)
    digest = game.digest()
    with pytest.raises(GlowsnakeError, match="a seed must be a whole number"):
        game.rematch("two")
    for other in (game.fork(), CATALOG.restore(game.snapshot()), copy.deepcopy(game)):
        with pytest.raises(GlowsnakeError, match="a copied or restored game has no rematch"):
            other.rematch(2)
    assert game.digest() == digest


def test_a_fork_of_an_observed_game_is_not_observed():
    game = CATALOG.new_game("classic", seed=1)
    observer = Observer(game)
    before, fork = observer.profiles, game.fork()
    play(fork, 200, 1)
    assert fork.last_meal
    assert observer.profiles == before
