"""The cards of a choice, in the window."""

import json

import pytest

from support.network import Party


def dealt(sitting, meanwhile=lambda: None):
    for _ in range(200):
        meanwhile()
        sitting.wait(0.05)
        if sitting.app.screen.choice_cards.open:
            return sitting.app.screen.choice_cards
    raise AssertionError("no cards came")


def by_keys(sitting):
    sitting.press("LEFT", "ENTER")


def by_number(sitting):
    sitting.press("_3")


def by_mouse(sitting):
    left, top, width, height = sitting.app.screen.choice_cards.boxes[2]
    sitting.click(left + width / 2, top + height / 2)


def by_pad(sitting):
    for button in "right", "right", "enter":
        for down in True, False:
            sitting.app.controls.on_pad(0, button, down=down)


@pytest.mark.parametrize("pick", [by_keys, by_number, by_mouse, by_pad])
def test_a_card_is_picked_and_a_countdown_follows(open_app, catalog, pick):
    sitting = open_app(catalog, "shop")
    for score in 2, 22:
        dealt(sitting)
        sitting.press("ENTER", "SPACE")  # too soon to be meant for a card
        sitting.wait(0.6)
        pick(sitting)
        assert sitting.game.snakes[0].score == score
    sitting.wait(1)
    assert (sitting.now_ms, sitting.game.snakes[0].heading) == (200, "right")
    sitting.wait(2.5)
    assert sitting.now_ms > 200


def test_the_cards_come_back_after_a_pause_and_a_load(open_app, catalog, home):
    sitting = open_app(catalog, "shop")
    dealt(sitting)
    sitting.press("P", "F5", "F9", "P")
    assert dealt(sitting).choice.title == "First"
    sitting.wait(0.6)
    sitting.press("_2", "P")
    profiles = json.loads((home / "profile.json").read_text())["mods"]
    assert profiles["shop"] == {"taken": ["First 3"]}


def test_a_guest_watches_the_hosts_choice_and_then_makes_their_own(open_app, catalog):
    from glowsnake_frontend.screens.network.joining import WaitingScreen

    sitting, party = open_app(catalog, "shop", straight_in=False), Party(catalog, "shop", rules={})

    def wait(condition):
        party.until(lambda: sitting.app.update(0.05) or condition())

    try:
        guest = party.call("Far")
        sitting.app.show(WaitingScreen(sitting.app, guest))
        game = party.start(guest)
        wait(lambda: sitting.screen == "VisitedGame" and sitting.app.screen.choice_cards.open)
        cards = sitting.app.screen.choice_cards
        sitting.wait(0.6)
        sitting.press("RIGHT", "ENTER")
        assert (cards.open, cards.focus) == (True, 0)
        game.choose(0)
        game.choose(0)
        wait(lambda: cards.open and cards.choice.seat == 1)
        sitting.wait(0.6)
        by_mouse(sitting)
        wait(lambda: game.snakes[1].score == 2)
        assert "cannot be drawn" not in sitting.notices
    finally:
        party.close()


@pytest.mark.parametrize("skips", [False, True])
@pytest.mark.parametrize("device", ["keys", "mouse", "pad"])
def test_a_dialogue_is_read_or_skipped(open_app, catalog, device, skips):
    sitting = open_app(catalog, "shop")
    sitting.game.apply(
        {"say": {"text": ["Same", "Same", "Last"], "then": {"score": 5}}}, sitting.game.snakes[0]
    )
    cards, presses = dealt(sitting), 0
    sitting.wait(0.5)
    while sitting.game.choice and presses < 5:
        sitting.wait(0.3)
        presses += 1
        if device == "keys":
            sitting.press("TAB" if skips else "ENTER")
        elif device == "mouse":
            left, top, width, height = cards.boxes[skips]
            sitting.app.screen.on_mouse(left + width / 2, top + height / 2, click=True)
        else:
            for down in True, False:
                sitting.app.controls.on_pad(0, "tab" if skips else "enter", down=down)
    assert (presses, sitting.game.snakes[0].score) == (1 if skips else 3, 5)


def test_a_locked_card_cannot_be_picked(open_app, catalog):
    sitting = open_app(catalog, "shop")
    options = [{"name": "No", "if": "false"}, {"name": "Yes", "effects": {"score": 5}}]
    sitting.game.offer(sitting.game.snakes[0], "Which?", options)
    dealt(sitting)
    sitting.wait(0.6)
    sitting.press("_1")
    assert sitting.game.choice
    sitting.press("ENTER")
    assert sitting.game.snakes[0].score == 5
