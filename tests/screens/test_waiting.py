"""A local game waits until its people have steered."""

import pytest

import glowsnake
from glowsnake_frontend.render.layout import inside


@pytest.fixture(scope="module")
def catalog():
    return glowsnake.load()


@pytest.fixture
def sit(open_app, catalog):
    def sit(*seats):
        sitting = open_app(catalog, "classic", seats or ["human"])
        sitting.starts_games = False
        return sitting

    return sit


def ran(sitting, seconds=3):
    """Whether the game's clock moves in this time."""
    before = sitting.game.now_ms
    for _ in range(round(seconds / 0.1)):
        sitting.app.update(0.1)
    return sitting.game.now_ms > before


def click_ahead(sitting):
    sitting.wait(0.1)
    x, y = sitting.game.snakes[0].head
    sitting.click(*sitting.app.controls._pointer.layout.pixel(x + 3, y))


STEERING = {
    "a turn": lambda sitting: sitting.press("UP"),
    "straight on": lambda sitting: sitting.press("D"),
    "a click ahead": click_ahead,
    "a gamepad": lambda sitting: sitting.app.controls.on_pad(0, "down", down=True),
}


@pytest.mark.parametrize("how", STEERING)
def test_only_steering_starts_a_game_and_it_starts_at_once(sit, how):
    sitting = sit()
    sitting.press("ENTER", "SPACE", "P", "R")
    assert not ran(sitting)
    STEERING[how](sitting)
    assert ran(sitting, 0.1)


def test_a_double_click_on_play_does_not_start_the_game(sit):
    sitting = sit()
    click_ahead(sitting)
    assert not ran(sitting)


OPENINGS = {
    "restart": lambda sitting: sitting.app.restart(),
    "the editor": lambda sitting: sitting.press("E", "ESCAPE", "R"),
    "a save": lambda sitting: sitting.press("F5", "F9", "R"),
    "a new round": lambda sitting: sitting.game.start_round(),
}


@pytest.mark.parametrize("how", OPENINGS)
def test_it_waits_again_after(sit, how):
    sitting = sit()
    sitting.press("UP")
    assert ran(sitting, 0.2)
    OPENINGS[how](sitting)
    assert (sitting.screen, ran(sitting, 5)) == ("PlayScreen", False)
    sitting.press("UP")
    assert ran(sitting, 0.1)


def test_keys_that_were_meant_for_the_last_round_do_not_start_the_next(sit):
    sitting = sit()
    sitting.press("UP")
    sitting.game.start_round()
    for _ in range(10):
        sitting.press("DOWN")
        sitting.app.update(0.1)
    assert not ran(sitting)


def test_it_waits_for_everyone_and_takes_the_last_key_of_each(sit):
    sitting = sit("human", "human")
    sitting.press("UP", "LEFT", "DOWN")
    assert not ran(sitting)
    sitting.press("W")
    assert [snake.looking for snake in sitting.game.scene().snakes] == ["down", "up"]
    assert ran(sitting, 0.1)


def test_a_game_of_ais_waits_for_nobody(sit):
    assert ran(sit("greedy", "greedy"))


def test_resuming_counts_down_slowly_unless_a_lone_player_steers(sit):
    sitting = sit()
    sitting.press("RIGHT", "P", "R")
    assert (ran(sitting, 2.2), ran(sitting, 0.4)) == (False, True)
    sitting.press("P", "R", "UP")
    assert ran(sitting, 0.1)


@pytest.mark.parametrize("y", [0, 4, 7, 10, 14])
def test_the_briefing_hides_no_part_of_the_snake(sit, y):
    sitting = sit()
    sitting.game.move(sitting.game.snakes[0], (10, y))
    sitting.wait(0.5)
    layout, box = sitting.app.controls._pointer.layout, sitting.app.screen.briefing.area.box
    assert not any(inside(box, *layout.pixel(*cell)) for cell in sitting.game.snakes[0].body)


def test_a_freeze_that_opens_a_later_round_passes_during_the_wait(sit):
    sitting = sit()
    sitting.press("UP")
    game, snake = sitting.game, sitting.game.snakes[0]
    game.start_round()
    game.give(snake, "frozen", 1200)
    since, head = game.now_ms, snake.head
    ran(sitting, 6)
    assert (1000 <= game.now_ms - since < 1200, snake.head) == (True, head)
    assert sitting.app.screen.waiting
