"""The board, its items, events and finish, as pixels."""

import colorsys
from dataclasses import replace

import pytest

from glowsnake import SceneLight, SceneMark
from support.scenes import FLAT, NEON, event, item, scene, snake

RED, BLACK = (255, 0, 0), (0, 0, 0)


@pytest.mark.parametrize("level", ["LOW", "MEDIUM", "HIGH"])
def test_bloom_spreads_light_and_keeps_its_hue(studio, level):
    studio.renderer.quality = type(studio.renderer.quality)[level]
    orange = tuple(item((x, y), color="#ff8000") for x in (4, 5, 6) for y in (3, 4))
    theme = replace(NEON, accent="#000000", glow=4)
    beside = studio.first(scene(theme=theme, tiles=orange)).at(6.8, 3)
    assert beside[0] > 80
    assert colorsys.rgb_to_hsv(*beside)[0] * 360 == pytest.approx(30, abs=3)


def test_a_light_theme_without_glow_keeps_its_colours_exactly(studio):
    paper = replace(FLAT, background="#f0e8d8", floor="#ffffff")
    picture = studio.first(scene(theme=paper, foods=(item((5, 3)),)))
    assert picture.image.getpixel((1, 1)) == (0xF0, 0xE8, 0xD8)
    assert picture.at(5, 3) == RED
    assert picture.at(6, 3) == (255, 255, 255)


def test_roundness_zero_fills_the_corners_of_a_segment(studio):
    def corner(roundness):
        theme = replace(FLAT, roundness=roundness)
        return studio.first(scene(theme=theme, snakes=(snake((5, 3)),))).at(4.55, 2.55)[1]

    assert corner(0) > 200 > 20 > corner(1)


def test_icons_stand_upright_and_a_png_keeps_its_colours(studio):
    tiles = (item((2, 2), icon="top_half"), item((5, 2), icon="yellow.png", color="#ffffff"))
    picture = studio.first(scene(tiles=tiles))
    assert (picture.at(2, 1.8), picture.at(2, 2.2)) == (RED, BLACK)
    assert picture.at(5, 2) == (255, 255, 0)


def test_an_icon_spins(studio):
    spinning = scene(tiles=(item((2, 2), icon="top_half", spin=0.5),))
    assert studio.first(spinning).at(2, 1.8) == RED
    assert studio.then(spinning, 1).at(2, 1.8) == BLACK


def test_a_broken_icon_is_reported_once_and_drawn_as_a_dot(studio):
    broken = scene(foods=(item((2, 2), icon="broken.svg"),))
    studio.first(broken)
    assert studio.then(broken, 0.1).at(2, 2) == RED
    assert ["broken.svg" in report for report in studio.reports] == [True]


def test_blocks_join_only_neighbours_of_their_colour(studio):
    def block(x, color):
        return item((x, 3), shape="block", icon=None, color=color)

    picture = studio.first(
        scene(tiles=(block(2, "#ff0000"), block(3, "#ff0000"), block(4, "#00ff00")))
    )
    assert picture.at(2.5, 2.6) == RED
    assert picture.at(2.5, 3)[0] > 40
    assert picture.at(3.47, 3)[0] < 20


@pytest.mark.parametrize("change", [{"harmful": True}, {"mark": "square"}, {"shape": "fill"}])
def test_harm_a_mark_and_a_fill_each_change_the_shape(studio, change):
    plain = studio.first(scene(foods=(item((5, 3), id=1, icon=None),)))
    assert studio.first(scene(foods=(item((5, 3), id=1, icon=None, **change),))).changes(plain)


@pytest.mark.parametrize("layer", ["foods", "tiles"])
def test_an_item_blinks_only_when_it_is_about_to_expire(studio, layer):
    items = {layer: (item((5, 3), expires_ms=9000),)}

    def dimmest(moments):
        return min(studio.first(scene(now_ms=now, **items)).at(5, 3)[0] for now in moments)

    assert dimmest(range(5000, 5600, 100)) == 255
    assert dimmest(range(8000, 8600, 100)) < 128


def test_an_item_fades_out(studio):
    studio.first(scene(foods=(item((5, 3)),)))
    assert 40 < studio.then(scene(), 0.15).at(5, 3)[0] < 220
    assert studio.then(scene(), 0.5).at(5, 3) == BLACK


def test_the_frame_cross_fades_to_the_leaders_colour(studio):
    snakes = (snake((5, 3)),)
    assert studio.first(scene(snakes=snakes)).at(5, -0.54) == (0, 0, 255)
    leading = scene(snakes=snakes, leader=0)
    assert studio.then(leading, 0.25).at(5, -0.54) == pytest.approx((0, 128, 128), abs=2)
    assert studio.then(leading, 0.25).at(5, -0.54) == (0, 255, 0)


def test_an_open_edge_is_dashed_and_a_deadly_one_solid(studio):
    def brightness(open_edges):
        picture = studio.first(scene(open_edges=open_edges))
        return [picture.at(x / 4, -0.54)[2] for x in range(12, 32)]

    assert min(brightness(False)) > 200
    assert min(brightness(True)) < 80 < 180 < max(brightness(True))


def test_darkness_hides_all_but_the_lights_and_the_marks(studio):
    picture = studio.first(
        scene(
            foods=(item((1, 1)), item((5, 6)), item((9, 1))),
            snakes=(snake((9, 2)),),
            darkness=1,
            lights=(SceneLight((1, 1), 2, None), SceneLight((5, 6), 3, 0)),
            marks=(SceneMark((6, 6), None, None, "#ff0000", 1, 0.5),),
        )
    )
    assert [picture.at(*cell)[0] > 240 for cell in [(1, 1), (5, 6), (9, 1)]] == [True, False, True]
    assert picture.at(6, 6)[0] == pytest.approx(128, abs=2)


@pytest.mark.parametrize(("icon", "text"), [("square", None), (None, "W")])
def test_a_mark_shows_its_icon_or_text_at_its_place(studio, icon, text):
    picture = studio.first(scene(marks=(SceneMark((6, 2), icon, text, "#ff0000", 1, 1),)))
    assert picture.around(6, 2)[0] > 30
    assert picture.around(8, 2)[0] < 5


def test_a_mark_glides_with_its_snake_keeps_to_the_board_and_goes_with_it(studio):
    def picture(followed, above=2, text=None):
        mark = SceneMark((0, -above), None, text, "#ff0000", 0.4, 1, seat=0)
        return studio.first(scene(snakes=(followed,), marks=(mark,)))

    gliding = picture(snake((6, 4), (5, 4), progress=0.5, vacated=(4, 4)))
    assert (gliding.at(5.5, 2)[0], gliding.at(6, 2)[0]) == (255, 0)
    # Words stay on the board. A picture may go a cell beyond it, so as not to cover the face.
    high = snake((6, 1), (5, 1))
    assert not picture(high, 5, "Hi").changes(picture(high, 1, "Hi"))
    assert picture(high, 1, "Hi").changes(picture(high, 0, "Hi"))
    assert not picture(high, 5).changes(picture(high, 2))
    assert picture(high, 2).changes(picture(high, 1))
    assert not picture(snake()).changes(studio.first(scene(snakes=(snake(),))))


@pytest.mark.parametrize(
    "happening",
    [
        event("eat", (5, 4)),
        event("burst", (5, 4)),
        event("death", (5, 4), (4, 4)),
        event("score", (5, 4), text="+10"),
        event("text", text="Go!"),
    ],
    ids=lambda happening: happening.kind,
)
def test_an_event_plays_once_and_leaves_nothing(studio, happening):
    before = studio.first(scene())
    assert studio.then(scene(events=(happening,)), 0.2).changes(before)
    studio.then(scene(events=(happening,)), 2)
    assert not studio.then(scene(events=(happening,)), 0.2).changes(before)


def test_a_theme_shader_gets_the_picture_its_size_and_the_time(studio):
    picture = studio.first(scene(theme=replace(FLAT, shader="invert.frag"), foods=(item((2, 1)),)))
    assert picture.at(2, 1) == pytest.approx((0, 255, 128), abs=1)
    assert picture.at(2, 6) == pytest.approx((255, 255, 128), abs=1)


def test_a_shader_that_does_not_compile_is_reported_once_and_skipped(studio):
    broken = scene(theme=replace(FLAT, shader="broken.frag"), foods=(item((2, 1)),))
    studio.first(broken)
    assert studio.then(broken, 0.1).at(2, 1) == RED
    (report,) = studio.reports
    assert "broken.frag" in report
    assert "nonsense" in report


def test_a_pale_food_is_deepened_on_a_light_theme(studio):
    paper = replace(FLAT, background="#ffffff", floor="#ffffff")
    red, green, blue = studio.first(scene(theme=paper, foods=(item((5, 3), color="#ffff00"),))).at(
        5, 3
    )
    assert (red == green < 160, blue) == (True, 0)


@pytest.mark.parametrize(("owner", "thorns"), [(0, False), (1, True)])
def test_a_food_that_only_its_owner_may_eat_has_thorns_for_others(studio, owner, thorns):
    snakes = (snake((1, 1)), snake((1, 6), seat=1, human=False))
    food = item((6, 3), owner=owner, harms_rivals=True)
    seen = studio.first(scene(snakes=snakes, foods=(food,))).image
    alike = replace(food, harms_rivals=False, harmful=thorns)
    assert seen == studio.first(scene(snakes=snakes, foods=(alike,))).image
    assert (
        seen
        != studio.first(scene(snakes=snakes, foods=(replace(alike, harmful=not thorns),))).image
    )
