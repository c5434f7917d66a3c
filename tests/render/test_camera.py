"""Large boards: the views that follow the players, the small map, and the pointers to food."""

from dataclasses import replace

import pytest

import glowsnake
from glowsnake_frontend.render.overlay.food_pointers import nearest_foods
from glowsnake_frontend.render.overlay.small_map import map_box
from support.scenes import item, scene, snake

RED = (255, 0, 0)


def world(*heads, **changes):
    snakes = tuple(snake((x, y), (x - 1, y), seat=seat) for seat, (x, y) in enumerate(heads))
    return scene(**{"size": (200, 200), "snakes": snakes, **changes})


def middle(picture, player=0):
    return tuple(round(each) for each in picture.layout.views[player].middle)


def on_map(picture):
    left, top, width, height = map_box(picture.layout.views[0], picture.layout.unit)
    return picture.image.crop((left, top, left + width, top + height)).tobytes()


def test_only_a_board_too_large_to_play_gets_a_camera(studio):
    assert not studio.first(world((30, 20), size=(60, 40))).layout.views
    picture = studio.first(world((70, 120), foods=(item((75, 118)),)))
    assert picture.layout.cell >= 16
    assert middle(picture) == (70, 120)
    assert picture.at(75, 118) == RED


def test_zoom_sets_how_much_is_seen(studio):
    view = studio.first(world((20, 15), size=(40, 30), zoom=(10, 10))).layout.views[0]
    assert 10 <= view.box[3] / view.cell < 10.3
    assert not studio.first(world((20, 15), zoom=(512, 512))).layout.views


@pytest.mark.parametrize(("cells", "zoom"), [(12, (12, 12)), ([30, 9], (30, 9))])
def test_a_ruleset_gives_the_zoom(cells, zoom):
    game = glowsnake.load().new_game("classic", rules={"camera": {"cells": cells}})
    assert game.scene().zoom == zoom


def test_the_view_glides_after_a_head_and_cuts_to_one_that_is_far_away(studio):
    studio.first(world((70, 120)))
    assert 70 < studio.then(world((74, 120)), 0.05).layout.views[0].middle[0] < 73
    assert middle(studio.then(world((74, 120)), 1)) == (74, 120)
    assert middle(studio.then(world((150, 30)), 0.02)) == (150, 30)


def test_with_reduced_motion_it_stands_still_until_the_head_has_strayed(studio, monkeypatch):
    monkeypatch.setattr(studio.renderer.accessibility, "reduced_motion", True)
    studio.first(world((70, 120)))
    assert middle(studio.then(world((75, 120)), 1)) == (70, 120)
    assert middle(studio.then(world((85, 120)), 0.02)) == (85, 120)


def test_it_stops_at_a_closed_edge_and_looks_across_an_open_one(studio):
    foods = (item((197, 198)),)
    closed = studio.first(world((1, 1), foods=foods)).layout
    assert not closed.shows(197, 198)
    assert closed.point(*closed.board[:2]) == pytest.approx((-1.5, -1.5), abs=0.05)
    assert closed.cell_at(closed.board[0] + 3, closed.board[1] + 3) is None
    picture = studio.first(world((1, 1), foods=foods, open_edges=True))
    assert picture.at(197, 198) == RED
    assert picture.layout.cell_at(*picture.layout.pixel(197, 198)) == (197, 198)


def test_each_player_has_a_view_and_one_who_is_out_watches_another(studio):
    both = world((20, 30), (170, 160), foods=(item((172, 160)),))
    picture = studio.first(both)
    assert (middle(picture, 0), middle(picture, 1)) == ((20, 30), (170, 160))
    assert picture.at(172, 160) == RED
    out = replace(both, snakes=(replace(both.snakes[0], body=(), ways="", lives=0), both.snakes[1]))
    assert middle(studio.then(out, 1)) == (20, 30)
    assert middle(studio.then(out, 1)) == (170, 160)


@pytest.mark.parametrize(
    ("changes", "look", "is_given_away"),
    [({}, {}, True), ({"darkness": 0.9}, {}, False), ({}, {"opacity": 0}, False)],
    ids=["plain", "dark", "faded"],
)
def test_the_map_and_pointers_give_away_nothing_hidden(studio, changes, look, is_given_away):
    bare = studio.first(world((100, 100), **changes))
    things = {"foods": (item((20, 100), **look),), "tiles": (item((50, 50), **look),)}
    full = studio.first(world((100, 100), **things, **changes))
    assert (on_map(full) != on_map(bare)) == is_given_away
    assert (full.changes(bare) is not None) == is_given_away
    if is_given_away:
        assert full.changes(bare)[0] < 60  # the pointer, at the left edge


def test_the_map_hides_rivals_in_the_dark(studio):
    def picture(rival, darkness):
        snakes = (snake((100, 100)), snake(rival, seat=1, human=False))
        return on_map(studio.first(world(snakes=snakes, darkness=darkness)))

    assert picture((10, 10), 0) != picture((180, 10), 0)
    assert picture((10, 10), 1) == picture((180, 10), 1)


def test_pointers_go_the_short_way_to_what_is_good_to_eat():
    foods = (item((60, 5)), item((190, 5)), item((6, 5), harmful=True))
    nearest = nearest_foods(world(foods=foods), 0, (5, 5), (200, 200))
    assert [food.cell for food in nearest] == [(190, 5), (60, 5)]


def test_a_wide_worlds_scene_keeps_up_with_its_items():
    rules = {"size": [300, 300], "walls": "wrap", "spawn": {"main": {"count": 200}}}
    game = glowsnake.load().new_game("classic", seed=1, rules=rules)
    game.scene()
    x, y = game.snakes[0].head
    far, gone = sorted(game.foods, key=lambda food: -abs(food.cell[0] - x))[:2]
    near = game.place("apple", (x, y + 2), lifetime_ms=1000)
    game.move(far, (far.cell[0], (far.cell[1] + 7) % 300))
    game.remove(gone)
    game.scene()
    game.prolong(near, 500)
    assert game.scene().foods == game.fork().scene().foods
