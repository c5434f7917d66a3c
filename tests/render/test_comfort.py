"""Reduced motion and flashing, seat numbers, floors, other scripts, and the end of a round."""

from dataclasses import replace

import pytest

from support.scenes import NEON, event, item, scene, snake
from support.system import lacking

BODY = [(x, 3) for x in range(8, 2, -1)]


@pytest.fixture
def accessibility(studio):
    accessibility = studio.renderer.accessibility
    yield accessibility
    accessibility.reduced_motion = accessibility.reduced_flashing = accessibility.color_blind = (
        False
    )


def moves(studio, shown):
    first = studio.first(shown)
    return any(studio.then(shown, 0.13).changes(first) for _ in range(3))


@pytest.mark.parametrize(
    "shown",
    [
        scene(foods=(item((5, 3)),)),
        scene(tiles=(item((5, 3), spin=1),)),
        scene(snakes=(snake(*BODY),)),
    ],
    ids=["food", "spin", "snake"],
)
def test_reduced_motion_stills_what_does_not_travel(studio, accessibility, shown):
    assert moves(studio, shown)
    accessibility.reduced_motion = True
    assert not moves(studio, shown)


def test_reduced_motion_keeps_a_death_from_shaking_the_board(studio, accessibility):
    def frame_after_death():
        studio.first(scene(snakes=(snake(*BODY),)))
        dead = scene(snakes=(snake(),), events=(event("death", *BODY, seat=0),))
        return studio.then(dead, 0.05).around(-0.5, 7.5, 0.3)

    at_rest = studio.first(scene(snakes=(snake(),))).around(-0.5, 7.5, 0.3)
    assert frame_after_death() != at_rest
    accessibility.reduced_motion = True
    assert frame_after_death() == at_rest


@pytest.mark.parametrize("state", ["blink", "shimmer"])
def test_reduced_flashing_shows_a_status_steadily(studio, accessibility, state):
    shown = scene(snakes=(snake(*BODY, **{state: True}),))
    accessibility.reduced_motion = True
    assert moves(studio, shown)
    accessibility.reduced_flashing = True
    assert not moves(studio, shown)
    assert studio.first(shown).changes(studio.first(scene(snakes=(snake(*BODY),))))


def test_reduced_flashing_fades_a_food_that_would_blink(studio, accessibility):
    accessibility.reduced_flashing = True
    foods = (item((5, 3), expires_ms=9000),)
    reds = [
        studio.first(scene(now_ms=ms, foods=foods)).at(5, 3)[0] for ms in range(7000, 9000, 170)
    ]
    assert reds == sorted(set(reds), reverse=True)


def test_a_colour_blind_player_gets_a_number_by_each_head(studio, accessibility):
    shown = scene(snakes=(snake((3, 3)), snake((8, 3), seat=1)))
    plain = studio.first(shown)
    accessibility.color_blind = True
    assert all(studio.first(shown).around(x, 2.45, 0.1)[0] > 100 for x in (3.55, 8.55))
    assert plain.around(3.55, 2.45, 0.1)[0] < 30


def test_a_floor_is_dark_within_one_lit_outline_and_a_harmful_one_has_teeth(studio):
    tiles = tuple(item((x, y), shape="fill", icon=None) for x in (3, 4, 5) for y in (2, 3, 4))
    picture = studio.first(scene(theme=NEON, tiles=tiles))
    assert 0 < picture.at(4.2, 3.2)[0] < 40
    assert picture.at(4.47, 3.2)[0] < 40 < 180 < picture.at(5.44, 3.2)[0]
    harmful = studio.first(
        scene(theme=NEON, tiles=tuple(replace(tile, harmful=True) for tile in tiles))
    )
    assert harmful.around(5.35, 3, 0.1)[0] > picture.around(5.35, 3, 0.1)[0] + 20


@pytest.mark.parametrize("names", [("Ж", "Щ"), ("א", "ש"), ("😀", "😎")])
def test_letters_that_the_typeface_lacks_come_from_the_system(studio, names):
    import pyglet.font

    if not pyglet.font.have_font("DejaVu Sans"):
        lacking("DejaVu Sans is missing; install the package fonts-dejavu-core")
    one, other = (studio.first(scene(snakes=(snake((1, 1), name=name),))) for name in names)
    assert one.changes(other)


def test_the_last_meal_of_a_round_is_shown_on_the_old_board(studio):
    wall, food = item((1, 1), shape="block", icon=None), item((6, 3))
    studio.first(scene(snakes=(snake((5, 3), (4, 3)),), tiles=(wall,), foods=(food,)))
    events = (event("eat", (6, 3), seat=0), event("text", text="Level two", serial=2))
    following = scene(round=2, snakes=(snake((9, 6), (8, 6)),), events=events)
    held = studio.then(following, 0.6)
    assert held.at(1, 1)[0] > 20
    assert held.at(5.8, 3)[1] > 200 > 20 > held.at(8.8, 6)[1]
    studio.then(following, 0.4)
    counted = studio.then(following, 1.7)
    assert counted.at(8.8, 6)[1] > 200 > 20 > counted.at(1, 1)[0]
    assert counted.around(5.5, 0.25)[0] > 20 > studio.then(following, 2).around(5.5, 0.25)[0]
