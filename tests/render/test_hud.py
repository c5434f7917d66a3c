"""The HUD and the layout around it."""

from itertools import combinations

import pytest

from glowsnake import HudEntry
from glowsnake_frontend.render.gl.quality import Quality, QualityLimiter
from glowsnake_frontend.render.layout import CARD_HEIGHT, lay_out
from support.scenes import scene, snake

ENTRY = HudEntry("3", "square", "#ff0000", 0.5)


def seats(count, **changes):
    return tuple(snake((1, seat), seat=seat, **changes) for seat in range(count))


@pytest.mark.parametrize("size", [(480, 360), (800, 600), (600, 1000), (2560, 1440)])
@pytest.mark.parametrize("board", [(2, 8), (32, 20), (512, 8), (512, 512)])
@pytest.mark.parametrize("count", [1, 3, 8])
def test_the_board_and_the_cards_fit_without_overlap(size, board, count):
    layout = lay_out(scene(size=board, snakes=seats(count)), size)
    boxes = [layout.board, *((*card, CARD_HEIGHT * layout.unit - 1) for card in layout.cards)]
    assert len(boxes) == count + 1
    assert layout.footer + 8 * layout.unit <= size[1]
    for left, top, width, height in boxes:
        assert 0 <= left < left + width <= size[0]
        assert 0 <= top < top + height <= size[1]
    for one, other in combinations(boxes, 2):
        assert any(
            one[axis] + one[axis + 2] <= other[axis] or other[axis] + other[axis + 2] <= one[axis]
            for axis in (0, 1)
        )


@pytest.mark.parametrize(
    "change",
    [
        {"name": "<b>{color 1}\n蛇🐍\0" * 40},
        {"score": 10**15},
        {"lives": 3},
        {"lives": 10**6},
        {"mark": "square"},
        {"hud": (ENTRY,)},
        {"hud": (HudEntry("word " * 30, None, "#ffffff", None), *[ENTRY] * 20)},
    ],
    ids=range(7),
)
def test_whatever_a_card_shows_stays_inside_it(studio, change):
    snakes = seats(8)
    plain = studio.first(scene(snakes=snakes))
    changed = studio.first(scene(snakes=(snakes[0], snake((1, 1), seat=1, **change), *snakes[2:])))
    left, top, right, bottom = changed.changes(plain)
    card_left, card_top, width = plain.layout.cards[1]
    assert card_left < left < right < card_left + width
    assert card_top < top < bottom < card_top + CARD_HEIGHT * plain.layout.unit


@pytest.mark.parametrize("change", [{"hud": (ENTRY,)}, {"round": 2}, {"title": "Other"}])
def test_the_games_own_line_is_below_the_board(studio, change):
    plain = studio.first(scene())
    assert studio.first(scene(**change)).changes(plain)[1] > plain.layout.pixel(0, 7.5)[1]


@pytest.mark.parametrize("size", [(1, 1), (3, 500), (1280, 720)])
def test_the_largest_board_is_drawn_at_any_size(studio, size):
    picture = studio.first(scene(size=(512, 512), snakes=(snake((300, 400)),)), size)
    assert picture.image.size == size
    if size == (1280, 720):
        assert picture.at(300, 400)[1] > 200


def test_the_clock_counts_up_or_down_to_a_limit(studio):
    played = studio.first(scene(now_ms=134_900))
    assert played.changes(studio.first(scene(now_ms=135_000)))
    assert not played.changes(studio.first(scene(now_ms=5, time_left_ms=133_100)))


@pytest.mark.parametrize(
    ("frames", "quality"),
    [([1 / 60] * 9 + [0.5], Quality.HIGH), ([1 / 35], Quality.LOW), ([1 / 15], Quality.OFF)],
)
def test_quality_steps_down_for_late_frames_but_not_for_a_hiccup(frames, quality):
    quality_limiter = QualityLimiter(Quality.HIGH)
    for seconds in frames * 300:
        quality_limiter.record(seconds)
    assert quality_limiter.quality is quality
