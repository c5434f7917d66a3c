"""A snake that scores on every move is not buried under numbers."""

import pytest

from support.scenes import event, scene, snake


@pytest.mark.parametrize(
    ("gap_ms", "texts", "shown"),
    [
        (150, ["+1", "+2", "+4"], ["+7"]),
        (250, ["+1", "+2", "+4"], ["+1", "+2", "+4"]),
        (150, ["+1", "-3", "+x"], ["+1", "-3", "+x"]),
    ],
)
def test_quick_gains_add_up_in_one_number(studio, gap_ms, texts, shown):
    snakes = (snake((3, 3), (2, 3)),)
    animation = studio.renderer.animation(scene(snakes=snakes))
    for number, text in enumerate(texts, 1):
        now = number * gap_ms
        scored = event("score", (3, 3), serial=number, at_ms=now, text=text, seat=0)
        animation.update(scene(snakes=snakes, now_ms=now, events=(scored,)), gap_ms / 1000)
    assert [words.text for words in animation.words] == shown
