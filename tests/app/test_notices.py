"""Where notices go, and what they say."""

import pytest

import glowsnake
from glowsnake_frontend.screens import places
from support.sitting import targets


def watch(monkeypatch):
    """The frame, top and bottom of each notice that is drawn from now on."""
    from glowsnake_frontend.ui import message, notices, painter

    drawn = []

    def draw_message(frame, text, area, *_, most, icon):
        height = message.message_height(painter.Painter(frame), text, area.width, most=most)
        drawn.append((frame, area.top * area.unit, (area.top + height) * area.unit))

    monkeypatch.setattr(notices, "draw_message", draw_message)
    return drawn


@pytest.mark.parametrize("snakes", [1, 8])
def test_a_notice_keeps_below_the_cards_and_names_no_file(open_app, monkeypatch, snakes):
    sitting = open_app(glowsnake.load(), "classic", ["human", *["greedy"] * (snakes - 1)])
    sitting.start()
    sitting.press("F5")
    drawn = watch(monkeypatch)
    sitting.wait(0.5)
    assert sitting.notices == "The game is saved. It is under Load."
    ((frame, top, _),) = drawn
    assert top > frame.layout.cards[-1][1] + 50 * frame.layout.unit


@pytest.mark.parametrize("size", [(480, 360), (800, 600), (1920, 1080)])
def test_menus_make_room_for_a_crowd_of_notices(launch, monkeypatch, size):
    sitting, drawn = launch(), watch(monkeypatch)
    sitting.size = size
    monkeypatch.setattr(sitting.app.renderer, "draw", lambda _: None)
    sitting.app.notices.pin(["An error " * 20, "Another " * 20, "A third " * 20])
    for place in None, places.NEW_GAME, places.TWISTS, places.SETTINGS:
        if place:
            sitting.app.open(place)
        sitting.wait(0.05)
        sitting.wait(0.35)
        drawn.clear()
        sitting.wait(0)
        lowest = max(top + height for _, top, _, height in targets(sitting.app.screen).values())
        assert lowest <= min(top for _, top, _ in drawn)
        assert max(bottom for *_, bottom in drawn) <= size[1]
        if place is places.TWISTS:
            boxes = targets(sitting.app.screen)
            tiles = [boxes[each.name] for each in sitting.app.screen.twists if each.name in boxes]
            assert max(top + height for _, top, _, height in tiles) < boxes["Back"][1]


@pytest.mark.parametrize("place", [None, places.NEW_GAME, places.SETTINGS, places.MODS])
def test_nothing_moves_from_under_a_mouse_that_has_just_clicked(launch, monkeypatch, place):
    sitting, drawn = launch(), watch(monkeypatch)
    monkeypatch.setattr(sitting.app.renderer, "draw", lambda _: None)
    if place:
        sitting.app.open(place)
    sitting.wait(2)
    before = targets(sitting.app.screen)
    sitting.click(2, 2)
    sitting.app.notices.pin(["An error " * 20, "Another " * 20])
    for _ in range(2):
        sitting.wait(0.6)
    assert targets(sitting.app.screen) == before
    assert sitting.app.notices.still
    assert max(bottom for *_, bottom in drawn[-2:]) <= sitting.size[1]
    sitting.app.controls.on_mouse_motion(2, 2, 0, 0)
    sitting.wait(0.6)
    assert targets(sitting.app.screen) != before


def test_a_short_form_stays_where_it_is_for_a_notice(launch):
    sitting = launch()
    sitting.app.open(places.JOIN)
    sitting.wait(1)
    before = targets(sitting.app.screen)
    sitting.app.notices.add("A warning")
    sitting.wait(0.6)
    assert sitting.app.notices.room
    assert targets(sitting.app.screen) == {k: pytest.approx(box) for k, box in before.items()}
