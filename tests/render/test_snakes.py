"""Snakes, as pixels."""

from dataclasses import replace
from typing import get_args

import pytest

from glowsnake import Direction, SceneSegment, SceneSkin
from support.scenes import NEON, event, item, scene, snake


def green(picture, x, y):
    return picture.around(x, y, 0.2)[1] > 100


def test_a_snake_glides_from_the_cells_behind(studio):
    def at(progress):
        moving = snake((5, 3), (4, 3), (3, 3), vacated=(2, 3), progress=progress)
        return studio.first(scene(snakes=(moving,)))

    start, half, end = at(0), at(0.5), at(1)
    assert [green(start, x, 3) for x in (2, 4, 4.8)] == [True, True, False]
    assert [green(half, x, 3) for x in (1.9, 4.8, 5.3)] == [False, True, False]
    assert [green(end, x, 3) for x in (2.4, 3, 5.3)] == [False, True, True]


def test_a_growing_snake_leaves_its_tail_where_it_is(studio):
    picture = studio.first(scene(snakes=(snake((5, 3), (4, 3), (3, 3), progress=0.2),)))
    assert green(picture, 3, 3)
    assert not green(picture, 2.3, 3)


def test_a_head_that_crosses_an_edge_shows_on_both_sides_and_nowhere_between(studio):
    crossing = snake((0, 3), (11, 3), vacated=(10, 3), progress=0.5)
    picture = studio.first(scene(snakes=(crossing,), open_edges=True))
    assert green(picture, 11.25, 3)
    assert green(picture, -0.25, 3)
    assert not any(green(picture, x, 3) for x in range(1, 10))
    assert picture.at(-0.7, 3)[1] == picture.at(11.7, 3)[1] == 0


def test_a_body_goes_into_a_portal_and_comes_out_of_its_twin(studio):
    picture = studio.first(scene(snakes=(snake((9, 6), (8, 6), (2, 1), (1, 1)),)))
    assert all(green(picture, *cell) for cell in [(1, 1), (2, 1), (8, 6), (9, 6)])
    assert not any(green(picture, 2 + 6 * t, 1 + 5 * t) for t in (0.25, 0.5, 0.75))


def test_the_eyes_answer_at_once(studio):
    ahead = studio.first(scene(snakes=(snake((5, 3), (4, 3)),)))
    up = studio.then(scene(snakes=(snake((5, 3), (4, 3), looking=Direction.UP),)), 0)
    left, top, right, bottom = up.changes(ahead)
    (head_left, head_top), (head_right, head_bottom) = map(up.layout.pixel, (4.5, 5.5), (2.5, 3.5))
    assert head_left < left < right < head_right
    assert head_top < top < bottom < head_bottom


def test_each_snake_and_each_tint_has_its_colour(studio):
    striped = snake(*[(x, 1) for x in range(8, 1, -1)], tints=((3, 5, "#ff0000"),))
    out = snake(seat=1, lives=0)
    blue = snake((8, 5), (7, 5), seat=2, color="#0000ff")
    picture = studio.first(scene(snakes=(striped, out, blue)))
    colors = [picture.around(*cell, 0.15) for cell in [(7, 1), (4.5, 1), (2, 1), (7, 5)]]
    assert [color.index(max(color)) for color in colors] == [1, 0, 1, 2]


def test_a_hidden_segment_leaves_a_gap_that_glides_and_a_faint_one_is_dim(studio):
    looks = (SceneSegment(2, 0, None, None), SceneSegment(5, 0.2, None, None))
    body = [(x, 3) for x in range(10, 1, -1)]
    for progress in 1, 0.5:
        holed = snake(*body, segments=looks, vacated=(1, 3), progress=progress)
        picture, lag = studio.first(scene(snakes=(holed,))), 1 - progress
        assert picture.around(8 - lag, 3, 0.4)[1] < 20
        assert 20 < picture.around(5 - lag, 3, 0.2)[1] < 80
        assert all(green(picture, x - lag, 3) for x in (9, 7, 4))


def test_a_segments_icon_glides_in_its_colour(studio):
    looks = (SceneSegment(2, 1, "#ff0000", "top_half"),)
    body = [(8, y) for y in range(6, 0, -1)]
    marked = snake(*body, ways="D" * 6, segments=looks, vacated=(8, 0), progress=0.5)
    picture = studio.first(scene(snakes=(marked,)))
    assert picture.at(8, 3.35)[0] > 200 > 80 > picture.at(8, 3.7)[0]


def test_a_shield_whitens_and_a_blink_fades(studio):
    def look(seconds, **state):
        shown = scene(snakes=(snake((5, 3), (4, 3), (3, 3), **state),))
        studio.first(shown)
        return studio.then(shown, seconds).around(4, 3)

    moments = (0.0, 0.1, 0.2, 0.3)
    assert max(look(moment, shimmer=True)[0] for moment in moments) > look(0)[0] + 10
    assert min(look(moment, blink=True)[1] for moment in moments) < look(0)[1] * 0.7


def test_the_floor_stays_lit_behind_a_snake_and_then_fades(studio):
    studio.first(scene(theme=NEON, snakes=(snake((3, 3)),)))
    for x in range(4, 9):
        last = scene(theme=NEON, snakes=(snake((x, 3), vacated=(x - 1, 3)),))
        lit = studio.then(last, 0.1)
    assert lit.at(5, 3)[1] > lit.at(5, 4)[1] + 8
    faded = studio.then(last, 2)
    assert faded.at(5, 3)[1] < faded.at(5, 4)[1] + 4


def test_an_eaten_food_stays_until_the_head_reaches_it(studio):
    studio.first(scene(snakes=(snake((4, 3), (3, 3)),), foods=(item((5, 3)),)))
    biting = snake((5, 3), (4, 3), (3, 3), progress=0)
    eaten = scene(snakes=(biting,), events=(event("eat", (5, 3), seat=0, color="#0000ff"),))
    assert studio.then(eaten, 0).at(5, 3)[0] > 200
    assert studio.then(eaten, 0.45).at(5, 3)[0] < 20


@pytest.mark.parametrize("length", [3, 5000])
def test_any_length_takes_the_same_draw_calls(studio, monkeypatch, length):
    from pyglet.gl import gl

    def calls(length):
        body = [(number % 100, number // 100) for number in range(length)]
        made = []
        monkeypatch.setattr(gl, "glDrawArraysInstanced", lambda *call: made.append(call))
        studio.first(scene(size=(100, 60), snakes=(snake(*body),)))
        return len(made)

    assert calls(length) == calls(1)


def test_the_last_move_of_a_game_glides_in(studio):
    studio.first(scene(snakes=(snake((4, 3)),)))
    ended = scene(snakes=(snake((5, 3), vacated=(4, 3)),), ended="Time is up")
    assert not green(studio.then(ended, 0), 5, 3)
    assert green(studio.then(ended, 0.5), 5, 3)


def test_a_faded_food_or_tile_is_faint(studio):
    foods = (item((2, 2)), item((4, 2), opacity=0.3), item((6, 2), opacity=0))
    tiles = (item((2, 5), shape="block"), item((4, 5), shape="block", opacity=0.3))
    picture = studio.first(scene(foods=foods, tiles=tiles))
    assert [round(picture.at(x, 2)[0] / 25.5) for x in (2, 4, 6)] == [10, 3, 0]
    assert picture.around(4, 5)[0] < picture.around(2, 5)[0] / 2


PLAIN = SceneSkin("beads", "plain", 2, "#ff0000", "round", "none", None, None)


@pytest.mark.parametrize("key", ["shape", "pattern", "head", "trail"])
def test_each_choice_of_a_skin_looks_different(studio, key):
    def dressed(skin):
        def at(x):
            body = [(x - back, 3) for back in range(6)]
            return scene(theme=NEON, snakes=(snake(*body, vacated=(x - 6, 3), skin=skin),))

        studio.first(at(8), (400, 300))
        return studio.then(at(9), 0.2).image.tobytes()

    choices = get_args(SceneSkin.__annotations__[key])
    assert len({dressed(replace(PLAIN, **{key: each})) for each in choices}) == len(choices)


def test_a_skins_pictures_point_forward_and_a_tube_still_shows_a_gap(studio):
    body = [(x, 3) for x in range(9, 2, -1)]
    pictured = snake(*body, skin=replace(PLAIN, head_picture="top_half", body_picture="top_half"))
    picture = studio.first(scene(snakes=(pictured,)))
    for x in 9, 7:
        assert picture.at(x + 0.15, 3)[0] > 200 > 60 > picture.at(x - 0.15, 3)[0]
    gap = (SceneSegment(2, 0, None, None),)
    tube = snake(*body, skin=replace(PLAIN, shape="tube"), segments=gap)
    assert studio.first(scene(snakes=(tube,))).around(7, 3, 0.4)[1] < 20


def test_among_rivals_a_tint_leaves_the_flanks_in_the_snakes_own_colour(studio):
    tinted = snake(*[(x, 3) for x in range(11, 0, -1)], tints=((0, 11, "#0000ff"),))
    picture = studio.first(scene(snakes=(tinted, snake((8, 6), seat=1, color="#0000ff"))))
    flanks = [picture.at(x / 4, y) for x in range(28, 38) for y in (2.8, 3.2)]
    assert all(green > blue for _, green, blue in flanks)
