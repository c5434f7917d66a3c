"""Foods and marks on their way between two cells."""

from dataclasses import replace

import pytest

import glowsnake
from glowsnake import SceneMark
from support.modding import write_mod
from support.scenes import item, scene

RED, GREEN, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 0)


def food_at(cell, crowd=0):
    others = (item((n % 12, 7), id=100 + n) for n in range(crowd))
    mark = SceneMark((cell[0], cell[1] - 2), None, None, "#00ff00", 0.3, 1, item=1)
    return scene(foods=(item(cell, id=1), *others), marks=(mark,))


@pytest.mark.parametrize("crowd", [0, 70])
def test_a_food_and_its_mark_glide_to_a_neighbouring_cell(studio, crowd):
    studio.first(food_at((4, 3), crowd))
    halfway = studio.then(food_at((5, 4), crowd), 0.075)
    assert (halfway.at(4.3, 3.3), halfway.at(5.3, 4.3), halfway.at(4.5, 1.5)) == (RED, BLACK, GREEN)
    there = studio.then(food_at((5, 4), crowd), 0.2)
    assert (there.at(4.3, 3.3), there.at(5.3, 4.3), there.at(5, 2)) == (BLACK, RED, GREEN)


def test_a_glide_keeps_the_pace_of_the_moves(studio):
    studio.first(food_at((4, 3)))
    studio.then(food_at((5, 3)), 0.4)
    assert studio.then(food_at((6, 3)), 0.2).at(5.5, 1) == GREEN


def test_a_food_that_goes_further_jumps(studio):
    studio.first(food_at((4, 3)))
    assert studio.then(food_at((8, 3)), 0.01).at(8, 3) == RED


def test_a_mark_glides_by_the_games_clock_and_its_icon_turns(studio):
    mark = SceneMark((6, 3), "top_half", None, "#ff0000", 1, 1, glide=(2, 3, 100, 500), angle=0.25)
    early = scene(marks=(mark,), now_ms=200)
    picture = studio.first(early)
    assert (picture.at(3.2, 3), picture.at(2.8, 3)) == (RED, BLACK)
    assert studio.then(replace(early, now_ms=900), 0).at(6.2, 3) == RED


def test_the_canvas_takes_an_item_a_glide_and_a_snakes_colour(tmp_path):
    python = """from glowsnake import hookimpl
@hookimpl
def draw(game, canvas):
    canvas.mark(game.foods[0], offset=(0, 1), color=game.snakes[0])
    canvas.mark((3, 3), glide=((2, 3), 0, 90), offset=(1, 0), angle=-0.25)
"""
    game = glowsnake.load([write_mod(tmp_path / "m", "", python)]).new_game("classic", strict=True)
    shown, food = game.scene(), game.foods[0]
    on_food, gliding = shown.marks
    assert (on_food.item, on_food.at) == (food.serial, (food.cell[0], food.cell[1] + 1))
    assert on_food.color == shown.snakes[0].color
    assert (gliding.at, gliding.glide, gliding.angle) == ((4, 3), (3, 3, 0, 90), 0.75)
