"""A choice put to a seat, for each kind of player that has no window."""

import json

import pytest

from glowsnake import Direction, GlowsnakeError, Replay
from glowsnake_frontend.bots.addresses import bots_of
from glowsnake_frontend.player.choices import Plan
from glowsnake_gym import GlowsnakeEnv
from support.bots import FakeBot, circling
from support.modding import cli


def asked(catalog, *seats):
    game = catalog.new_game("shop", seed=1, seats=seats or ["human"])
    game.advance(5000)
    return game


def replayed(catalog, game):
    replay = Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert replay.mismatch is None
    return replay.game


def test_the_clock_stands_until_every_choice_is_answered(catalog):
    game = asked(catalog)
    for title in "First", "Second":
        game.advance(5000)
        assert (game.now_ms, game.choice.title, game.scene().choice.title) == (200, title, title)
        game.choose(2)
    game.advance(100)
    assert (game.now_ms, game.choice, game.snakes[0].score) == (300, None, 22)


@pytest.mark.parametrize("index", [3, -1, "1", 1.5])
def test_an_answer_that_is_no_option_is_refused_and_the_choice_stays(catalog, index):
    game = asked(catalog)
    with pytest.raises(GlowsnakeError, match="an option"):
        game.choose(index)
    assert replayed(catalog, game).choice.title == game.choice.title == "First"


@pytest.mark.parametrize("suffix", [".json", ".toml", ".msgpack"])
def test_a_save_in_the_middle_goes_on_and_replays_as_the_game_does(catalog, tmp_path, suffix):
    game = asked(catalog)
    game.choose(0)
    catalog.save(game, path := tmp_path / f"game{suffix}")
    restored = catalog.open(path)
    assert restored.scene().choice == game.scene().choice
    assert replayed(catalog, game).choice.title == "Second"
    for each in game, restored:
        each.turn(each.snakes[0], Direction.UP)
        each.choose(2)
        each.advance(500)
        assert (each.snakes[0].score, each.now_ms) == (21, 700)
        assert each.digest() == game.digest() == replayed(catalog, each).digest()


def test_an_ai_takes_the_best_at_once_and_so_does_one_that_takes_over(catalog):
    game = asked(catalog, "human", "survivor")
    assert [snake.score for snake in game.snakes] == [0, 33]
    game.autopilot()
    assert (game.choice, game.snakes[0].score) == (None, 33)
    assert replayed(catalog, game).digest() == game.digest()


def test_a_bot_waits_for_a_persons_choice_and_has_its_own_made_for_it(catalog):
    bot = FakeBot(circling)
    seats = ("human", bot.url)
    game = Plan("shop", seats).start(catalog, 1)
    bots = bots_of(game, seats)
    try:
        while not game.choice:
            bots.advance(game, 1000)
        bots.advance(game, 1000)
        assert (game.now_ms, [snake.score for snake in game.snakes]) == (200, [0, 33])
        bots.prepare(game)
        game.step()
    finally:
        bots.close(wait=True)
        bot.close()
    assert (game.now_ms, game.snakes[0].score, bots.news) == (300, 33, [])
    assert replayed(catalog, game).digest() == game.digest()


def test_sim_answers_for_a_person_in_a_new_game_and_in_a_save(catalog, shop, tmp_path):
    catalog.save(asked(catalog), path := tmp_path / "game.json")
    for source in "--ruleset=shop", path:
        result = cli("sim", source, "--mods", shop, "--max-moves=5", "--json")
        assert json.loads(result.stdout)["games"][0]["snakes"][0]["score"] == 33


def test_an_agent_is_rewarded_for_the_best_option_in_the_step_that_offers_it(catalog):
    env = GlowsnakeEnv("shop", mods=catalog)
    env.reset(seed=1)
    assert [env.step(3)[1] for _ in range(3)] == [0, 33, 0]


def test_so_is_each_of_several_agents(catalog):
    pytest.importorskip("pettingzoo", reason="PettingZoo does not support Python 3.15")
    from glowsnake_gym import parallel_env

    env = parallel_env("shop", mods=catalog, players=2)
    env.reset(seed=1)
    assert [sorted(env.step({})[1].values()) for _ in range(3)] == [[0, 0], [33, 33], [0, 0]]
