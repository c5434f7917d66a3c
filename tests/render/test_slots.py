"""Panels in their slots."""

from dataclasses import replace
from itertools import combinations
from random import Random
from typing import get_args

import pytest
from PIL import ImageChops, ImageDraw

from glowsnake import SceneLine, ScenePanel, Slot
from glowsnake_frontend.render.overlay.slots import PAGE_S
from support.scenes import scene, snake

BAR = SceneLine("bar", "Heat", color="#ff0000", shares=(0.5,))
KINDS = get_args(SceneLine.__annotations__["kind"])


def seats(count):
    return tuple(snake((1, seat), seat=seat, human=seat == 0) for seat in range(count))


def any_panels(chance, count, snakes):
    def line():
        words = "word " * chance.choice([0, 1, 3, 80])
        return SceneLine(
            chance.choice(KINDS),
            words,
            words[: chance.choice([0, 200])],
            chance.choice([None, "square"]),
            "#ff0000",
            height=chance.choice([8, 400]),
            shares=(1, 0, 1),
            cells=(words[:200],) * chance.choice([0, 1, 8]),
        )

    return tuple(
        ScenePanel(
            slot,
            chance.randrange(snakes) if slot == "card" else None,
            tuple(line() for _ in range(chance.choice([1, 1, 2, 9]))),
        )
        for slot in chance.choices(get_args(Slot), k=count)
    )


@pytest.mark.parametrize("size", [(480, 360), (800, 600), (600, 1000), (1500, 400)])
def test_slots_cover_neither_the_board_nor_each_other(studio, size):
    chance = Random(size[0])
    for board, snakes, count in [((32, 20), 1, 4), ((2, 8), 8, 60), ((512, 8), 3, 30)]:
        full = scene(size=board, snakes=seats(snakes), panels=any_panels(chance, count, snakes))
        picture = studio.first(full, size)
        layout = picture.layout
        cards = [(*card, layout.card_height - 1) for card in layout.cards]
        footer = (0, layout.footer - 8 * layout.unit, size[0], 16 * layout.unit)
        boxes = [layout.board, footer, *cards, *layout.slots.values()]
        for left, top, width, height in boxes:
            assert 0 <= left < left + width <= size[0]
            assert 0 <= top < top + height <= size[1]
        for one, other in combinations(boxes, 2):
            assert any(
                one[axis] + one[axis + 2] <= other[axis]
                or other[axis] + other[axis + 2] <= one[axis]
                for axis in (0, 1)
            )
        hidden = tuple(replace(panel, shown=False) for panel in full.panels)
        bare = studio.then(replace(full, panels=hidden), 0)
        assert bare.layout == layout
        drawn = ImageChops.difference(picture.image, bare.image)
        assert drawn.getbbox()
        for left, top, width, height in (*cards, *layout.slots.values()):
            ImageDraw.Draw(drawn).rectangle(
                (left - 2, top - 2, left + width + 2, top + height + 2), 0
            )
        assert drawn.getbbox() is None


def test_the_board_stays_put_when_a_panel_goes(studio):
    with_panel = studio.first(scene(panels=(ScenePanel("top", None, (BAR,)),)))
    assert studio.then(scene(), 1).layout.board == with_panel.layout.board
    assert studio.first(scene()).layout.board != with_panel.layout.board


def test_a_long_label_wraps_above_its_bar(studio):
    def room_for(line):
        return studio.first(scene(panels=(ScenePanel("left", None, (line,)),))).layout.slots["left"]

    words = "Eat five plums before the clock runs out"
    text = SceneLine("text", words)
    second_row = room_for(text)[3] - room_for(replace(text, text="Eat"))[3]
    assert second_row > 0
    grown = room_for(replace(BAR, text=words))[3] - room_for(BAR)[3]
    assert grown == pytest.approx(second_row, abs=1)


def test_panels_that_do_not_fit_take_turns(studio):
    last = ScenePanel("top", None, (replace(BAR, color="#00ffff"),))
    crowded = scene(panels=(*[ScenePanel("top", None, (BAR,))] * 12, last))

    def shows_the_last(picture):
        return (0, 255, 255) in {color for _, color in picture.image.getcolors(10**6)}

    assert not shows_the_last(studio.first(crowded))
    assert shows_the_last(studio.then(crowded, PAGE_S))


def test_a_seats_panel_is_seen_only_by_its_player(studio):
    def slots_with(seat):
        panels = (ScenePanel("left", seat, (BAR,)),)
        return list(studio.first(scene(snakes=seats(2), panels=panels)).layout.slots)

    assert (slots_with(0), slots_with(1)) == (["left"], [])
