"""From screen to screen, with real games and a clock that the test turns."""

import pytest

import glowsnake

MOD = """
[action.bonus]
key = ["space", "1"]
effects = { score = 7 }

[ruleset.field]
size = [60, 20]
controls = ["wasd", "ijkl"]
"""

PLUGIN = """
from glowsnake import hookimpl


@hookimpl
def snake_moved(game, snake):
    if snake.score == 7:
        game.apply({"score": 1}, snake)
        game.start_round()
    if snake.score >= 14:
        raise RuntimeError("too rich")
"""


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    mod = tmp_path_factory.mktemp("mods") / "trial"
    mod.mkdir()
    (mod / "mod.toml").write_text(MOD)
    (mod / "plugin.py").write_text(PLUGIN)
    return glowsnake.load(mods=[mod])


@pytest.fixture
def sit(open_app, catalog):
    def sit(*seats, straight_in=True):
        return open_app(catalog, "field", seats or ["human"], straight_in=straight_in)

    return sit


def test_ai_plays_behind_the_title_and_enter_starts_a_fresh_game(sit):
    sitting = sit(straight_in=False)
    sitting.wait(6)
    assert (sitting.screen, sitting.now_ms, sitting.game.over) == ("TitleScreen", 6000, False)
    sitting.press("ENTER")
    assert (sitting.screen, sitting.now_ms) == ("PlayScreen", 0)
    assert sitting.game.snakes[0].human


@pytest.mark.parametrize("how", ["P", "ESCAPE", "blur"])
def test_a_pause_stops_the_clock_and_the_drawing_and_resumes_with_a_countdown(sit, how):
    sitting = sit()
    sitting.wait(1.5)
    assert sitting.now_ms == 0
    sitting.wait(0.5)
    paused_at = sitting.now_ms
    assert paused_at > 0

    if how == "blur":
        sitting.app.on_deactivate()
    else:
        sitting.press(how)
    assert not sitting.app.screen.still
    sitting.wait(3)
    assert sitting.app.screen.still
    sitting.press("R")
    sitting.wait(1.5)
    assert sitting.now_ms == paused_at
    sitting.wait(0.5)
    assert sitting.now_ms > paused_at


def test_focus_that_comes_straight_back_is_no_pause(sit):
    sitting = sit()
    sitting.app.on_deactivate()
    sitting.app.on_activate()
    sitting.wait(0.1)
    assert sitting.screen == "PlayScreen"


def test_each_player_has_the_keys_that_the_rules_give(sit):
    sitting = sit("human", "human")
    ways = {"up": "WI", "left": "AJ", "down": "SK", "right": "DL"}
    first, second = sitting.game.snakes
    turn = "up" if second.heading in ("left", "right") else "left"
    kept = first.heading
    sitting.start()
    sitting.press("UP", "LEFT", ways[turn][1], "_1")
    assert [snake.looking for snake in sitting.game.scene().snakes] == [kept, turn]
    assert (first.score, second.score) == (0, 7)


@pytest.mark.parametrize("key", ["UP", "W", "I"])
def test_a_lone_player_has_every_key_set(sit, key):
    sitting = sit()
    sitting.press(key)
    assert sitting.game.scene().snakes[0].looking == "up"


def test_a_mods_fault_gets_a_notice_and_the_game_goes_on(sit):
    sitting = sit()
    sitting.wait(2)
    assert not sitting.app.notices.texts
    sitting.press("SPACE", "SPACE")
    sitting.wait(0.5)
    assert sitting.app.notices.texts
    assert sitting.screen == "PlayScreen"


def test_the_result_follows_the_end_and_its_menu_leads_on(sit):
    sitting = sit()
    sitting.press("UP")
    sitting.wait(5)
    assert sitting.screen == "GameOverScreen"
    sitting.press("LEFT", "LEFT", "ENTER")
    assert sitting.screen == "TitleScreen"


def test_darkness_hides_a_game_but_not_the_start_screen(open_app):
    sitting = open_app(glowsnake.load(enable=["fog"]), "neon", straight_in=False)
    sitting.wait(0.1)
    assert sitting.app.screen.match.scene.darkness == 0
    sitting.press("ENTER")
    sitting.wait(0.1)
    assert sitting.app.screen.match.scene.darkness > 0.9
