"""Rows, columns, grids and scrolling, and the table of places."""

import random
from itertools import pairwise

import pytest

import glowsnake
from glowsnake_frontend.screens import places
from glowsnake_frontend.ui.layouts import END, REST, START, Area, Share
from glowsnake_frontend.ui.scroll import Scroll

AREA = Area(10, 20, 100, 50)


def spans(parts):
    return [(round(part.left, 6), round(part.width, 6)) for part in parts]


@pytest.mark.parametrize(
    ("sizes", "how", "expected"),
    [
        ((20, REST), {"gap": 10}, [(10, 20), (40, 70)]),
        ((Share(3), REST), {}, [(10, 75), (85, 25)]),
        ((REST, Share(most=10), REST), {}, [(10, 45), (55, 10), (65, 45)]),
        ((20, 20), {}, [(40, 20), (60, 20)]),
        ((20, 20), {"align": START}, [(10, 20), (30, 20)]),
        ((20, 20), {"align": END, "gap": 5}, [(65, 20), (90, 20)]),
        ((150, REST, 50), {}, [(10, 75), (85, 0), (85, 25)]),
        ((), {"gap": 5}, []),
    ],
)
def test_a_row_divides_its_width(sizes, how, expected):
    assert spans(AREA.row(*sizes, **how)) == expected


def test_parts_never_overlap_or_leave_their_area():
    chance = random.Random(1)
    for _ in range(500):
        area = Area(5, 7, chance.choice([0, 1, 90, 900]), chance.choice([0, 1, 90, 900]))
        kinds = (0, 30, 400, REST, Share(0.3), Share(2, most=40))
        sizes, gap = chance.choices(kinds, k=chance.randint(1, 9)), chance.choice([0, 8, 200])
        row, column = area.row(*sizes, gap=gap), area.column(*sizes, gap=gap)
        across = [area.left, *(x for each in row for x in (each.left, each.right)), area.right]
        down = [area.top, *(y for each in column for y in (each.top, each.bottom)), area.bottom]
        assert all(a <= b + 1e-6 for edges in (across, down) for a, b in pairwise(edges))


def test_a_grid_reads_like_text_and_places_a_short_last_row():
    cells = AREA.grid(3, 2, gap=10)
    assert [cell.box for cell in cells] == [(10, 20, 45, 20), (65, 20, 45, 20), (37.5, 50, 45, 20)]
    assert spans(AREA.grid(3, 2, width=20, align=START)) == [(40, 20), (60, 20), (40, 20)]
    assert AREA.grid(0, 2) == ()


def test_a_part_is_placed_trimmed_and_kept_inside():
    assert AREA.place(20, 500, x=END).box == (90, 20, 20, 50)
    assert AREA.inset(10, 40).box == (20, 45, 80, 0)
    assert AREA.trim(left=30, bottom=10).box == (40, 20, 70, 40)
    assert AREA.below(5, gap=2).box == (10, 72, 100, 5)
    assert AREA.above(5, gap=2).box == (10, 13, 100, 5)
    assert Area(105, 0, 10, 10).within(AREA).box == (100, 20, 10, 10)


def test_lengths_are_units_and_boxes_are_pixels():
    first, _ = Area.of((0, 0, 200, 100), 2).row(30, REST)
    assert (first.width, first.box) == (30, (0, 0, 60, 100))


def shown(scroll, room):
    scroll.update(0, calm=True)
    return {n: (a.top, a.height) for n, a, opacity in scroll.lines(Area(0, 0, 9, room)) if opacity}


def test_lines_of_any_heights_scroll_no_further_than_needed():
    scroll = Scroll(gap=10)
    scroll.fit([40, 40, 90, 20, 500, 20], 100)
    assert shown(scroll, 100) == {0: (0, 40), 1: (50, 40)}
    scroll.reveal(1)
    assert scroll.first == 0
    scroll.reveal(2)
    assert shown(scroll, 100) == {2: (0, 90)}
    scroll.reveal(4)
    assert shown(scroll, 100) == {4: (0, 100)}
    scroll.go_to(99)
    assert shown(scroll, 100) == {5: (0, 20)}
    assert scroll.thumb(Area(0, 0, 4, 100)).bottom == pytest.approx(100)
    scroll.drag(0)
    assert (scroll.first, scroll.end, scroll.needed) == (0, 2, True)


@pytest.mark.parametrize("heights", [[], [40], [40, 40]])
def test_a_column_that_has_become_short_scrolls_back(heights):
    scroll = Scroll(gap=10)
    scroll.fit([40] * 9, 90)
    scroll.reveal(8)
    scroll.fit(heights, 90)
    assert (list(shown(scroll, 90)), scroll.needed) == (list(range(len(heights))), False)


@pytest.mark.parametrize("size", [(480, 360), (800, 600), (1920, 1080)])
def test_a_long_form_of_uneven_rows_keeps_the_focus_in_sight(open_app, size):
    from glowsnake_frontend.screens.form_screen import FormScreen, back_from
    from glowsnake_frontend.ui.controls.rows import Button

    sitting, pressed = open_app(glowsnake.load(), "classic", straight_in=False), []
    sitting.size = size
    rows = [Button(str(n), lambda n=n: pressed.append(n)) for n in range(8)]
    for row, height in zip(rows, [38, 200, 38, 900, 120, 300, 38, 60], strict=True):
        row.height = height
    sitting.app.show(FormScreen(sitting.app, "Page", rows, [back_from(sitting.app)]))
    for row in rows:
        sitting.wait(0.8)
        left, top, width, height = row.box
        boxes = [each.box for each in rows if each.box[2]] + sitting.app.screen.form.button_boxes
        assert all(0 < one[1] < one[1] + one[3] < other[1] for one, other in pairwise(boxes))
        sitting.click(left + width / 2, top + height / 2)
        sitting.press("DOWN")
    assert pressed == list(range(8))


def test_every_place_opens_something(hidden_window):
    from glowsnake_frontend.app.navigation import PLACES  # it needs a window

    named = [each for each in vars(places).values() if isinstance(each, places.Place)]
    assert set(named) == set(PLACES)
    assert len({each.id for each in named}) == len(named)
