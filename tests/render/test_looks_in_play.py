"""Hats, sizes, shakes, changes of theme, and the marks that things wear."""

from dataclasses import replace

import pytest

from glowsnake import SceneMark, SceneSkin
from support.scenes import FLAT, item, scene, snake

BODY = [(x, 3) for x in range(8, 2, -1)]
HAT = SceneSkin("beads", "plain", 2, None, "round", "none", None, None, "square", "#ff0000")
WHITE = replace(FLAT, floor="#ffffff")
FOOD = item((5, 5))
PLATE = SceneMark((5, 4), "square", None, "#0000ff", 1, 1, item=FOOD.id)


@pytest.fixture
def accessibility(studio):
    accessibility = studio.renderer.accessibility
    yield accessibility
    accessibility.reduced_motion = accessibility.reduced_flashing = False


def test_a_hat_sits_above_the_head_and_darkness_hides_it(studio):
    shown = scene(snakes=(snake(*BODY, skin=HAT),))
    assert studio.first(shown).at(7.8, 2.1) == (255, 0, 0)
    assert studio.first(replace(shown, darkness=1)).at(7.8, 2.1)[0] < 20


def test_a_larger_snake_reaches_into_the_next_row(studio):
    usual, large = (studio.first(scene(snakes=(snake(*BODY, size=n),))) for n in (1, 2))
    assert usual.at(8, 3.9)[1] < 40 < 150 < large.at(8, 3.9)[1]


def test_a_shake_dies_down_and_obeys_reduced_motion(studio, accessibility):
    at_rest, shaken = studio.first(scene()), scene(shake=(0, 1000, 1))
    assert studio.then(shaken, 0.05).changes(at_rest)
    assert not studio.then(shaken, 1).changes(at_rest)
    accessibility.reduced_motion = True
    assert not studio.then(scene(shake=(0, 2000, 1)), 0.05).changes(at_rest)


def test_a_theme_fades_in_during_play_but_shows_at_once_in_a_menu(studio):
    studio.first(scene())
    assert 60 < studio.then(scene(theme=WHITE, now_ms=1), 0.2).at(2, 2)[0] < 200
    studio.first(scene())
    assert studio.then(scene(theme=WHITE), 0).at(2, 2)[0] > 240


def test_with_reduced_flashing_no_game_can_make_the_floor_flash(studio, accessibility):
    accessibility.reduced_flashing = True
    studio.first(scene())
    scenes = (scene(theme=WHITE if n % 2 else FLAT, now_ms=n) for n in range(1, 7))
    levels = [studio.then(each, 0.2).at(2, 2)[0] for each in scenes]
    assert levels == sorted(set(levels))


@pytest.mark.parametrize("calm", [False, True])
def test_a_mark_appears_with_its_food_and_is_hidden_with_it(studio, accessibility, calm):
    accessibility.reduced_motion = calm
    studio.first(scene())
    shown = scene(foods=(FOOD,), marks=(PLATE,))
    assert studio.then(shown, 0).at(5, 4)[2] < 20
    assert studio.then(shown, 2).at(5, 4)[2] > 200
    assert studio.then(replace(shown, darkness=1), 0).at(5, 4)[2] < 20


def test_a_mark_on_the_tail_glides_with_it(studio):
    mark = SceneMark((0, 1), "square", None, "#0000ff", 0.3, 1, seat=0, tail=True)
    gliding = snake(*BODY, vacated=(2, 3), progress=0.5)
    assert studio.first(scene(snakes=(gliding,), marks=(mark,))).at(2.5, 4)[2] > 200
