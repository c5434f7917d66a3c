import pytest

import glowsnake

MOD = """
[theme.night]
floor = "#000022"
[theme.fire]
floor = "#220000"
[skin.king]
hat = "crown"
shape = "tube"
[status.giant]
skin = "king"
size = 2
[status.puffed]
size = 1.25
[ruleset.lair]
extends = "classic"
walls = "wrap"
theme = "night"
music = "undertow"
"""
NIGHT, FIRE = "#000022", "#220000"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "m").mkdir()
    (tmp_path / "m" / "mod.toml").write_text(MOD)
    return tmp_path / "m"


@pytest.fixture
def game(folder):
    return glowsnake.load([folder]).new_game("lair", seed=1)


def looks(game):
    scene = game.scene()
    return scene.theme.floor, scene.music


def test_a_ruleset_has_its_own_theme_and_music(game):
    assert looks(game) == (NIGHT, "music:undertow")
    assert game.catalog.new_game("classic", seed=1).scene().music is None


def test_a_timed_change_gives_way_to_the_one_before_and_no_name_to_the_usual(game):
    game.apply({"theme": "m:fire", "music": "showdown"})
    game.apply({"theme": {"name": "m:night", "seconds": 1}})
    game.apply({"music": {"name": "marbles", "seconds": 1}})
    game.advance(999)
    assert looks(game) == (NIGHT, "music:marbles")
    game.advance(1)
    assert looks(game) == (FIRE, "music:showdown")
    game.apply({"theme": "", "music": ""})
    assert looks(game) == (NIGHT, "music:undertow")


def test_a_weak_shake_does_not_cut_a_strong_one_short(game):
    game.apply({"shake": {"seconds": 1, "strength": 1}})
    game.advance(100)
    game.apply({"shake": True})
    assert game.scene().shake == (0, 1000, 1)
    game.advance(500)
    game.apply({"shake": 2})
    assert game.scene().shake == (600, 2600, 0.5)


def test_statuses_dress_a_snake_while_they_last_and_their_sizes_multiply(game):
    game.give(game.snakes[0], "m:giant", 500)
    game.give(game.snakes[0], "m:puffed")
    [snake] = game.scene().snakes
    assert (snake.skin.hat, snake.size, snake.keeps_skin) == ("crown", 2.5, True)
    game.advance(500)
    [snake] = game.scene().snakes
    assert (snake.skin, snake.size, snake.keeps_skin) == (None, 1.25, False)


def test_all_of_it_survives_a_save_a_fork_and_a_replay(game):
    def seen(game):
        scene = game.scene()
        return looks(game), scene.shake, scene.snakes[0].skin, scene.snakes[0].size

    effects = {"theme": "m:fire", "music": "showdown", "shake": 3, "status": "m:giant"}
    game.apply(effects, game.snakes[0])
    game.advance(300)
    replay = glowsnake.Replay(game.catalog, game.replay())
    replay.advance(300)
    for other in game.catalog.restore(game.snapshot()), game.fork(), replay.game:
        assert seen(other) == seen(game)


def test_a_hot_reload_keeps_the_looks_and_shows_the_edit(game, folder):
    theme = {"name": "m:fire", "seconds": 1}
    game.apply({"theme": theme, "music": "showdown", "status": "m:giant"}, game.snakes[0])
    game.advance(300)
    edited = MOD.replace(FIRE, "#330000").replace("size = 2", "size = 3")
    (folder / "mod.toml").write_text(edited)
    carried = game.catalog.reload().carry_over(game)
    (before,), (after,) = game.scene().snakes, carried.scene().snakes
    assert looks(carried) == ("#330000", "music:showdown")
    assert (after.skin, after.size) == (before.skin, 3)
    assert after.skin.hat
    carried.advance(700)
    assert looks(carried) == (NIGHT, "music:showdown")


@pytest.mark.parametrize("off", ["music", "skins"])
def test_the_game_plays_as_designed_without_a_plugin_of_looks(folder, off):
    game = glowsnake.load([folder], disable=[off]).new_game("lair", seed=1)
    assert game.as_designed
    game.give(game.snakes[0], "m:giant")
    assert (game.scene().theme.floor, game.scene().snakes[0].size) == (NIGHT, 2)
    assert not game.problems
