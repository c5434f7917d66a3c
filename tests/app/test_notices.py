"""Where notices go, and what they say."""

import pytest

import glowsnake


@pytest.mark.parametrize("snakes", [1, 8])
def test_a_notice_keeps_below_the_cards_and_names_no_file(open_app, monkeypatch, snakes):
    from glowsnake_frontend.ui import notices

    sitting = open_app(glowsnake.load(), "classic", ["human", *["greedy"] * (snakes - 1)])
    sitting.press("P", "F5")
    room = []

    def draw_message(frame, text, area, *_, **__):
        room.append(area.box[1] - frame.layout.cards[-1][1] - 50 * frame.layout.unit)
        return 0

    monkeypatch.setattr(notices, "draw_message", draw_message)
    sitting.wait(0.5)
    assert sitting.notices == "The game is saved. It is under Load."
    assert room[0] > 0
