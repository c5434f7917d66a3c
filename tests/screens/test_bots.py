"""A bot's address, typed in New game."""

import time

from support.bots import FakeBot


def test_a_typed_bot_is_asked_in_play_and_nowhere_else(launch):
    bot = FakeBot(lambda _: {"move": "down"})
    sitting = launch()
    sitting.pick("New game")
    sitting.press("TAB")
    sitting.pick("Exact figures")
    sitting.go_to("Seat 2")
    while "Address" not in [row.label for row in sitting.app.screen.form.rows]:
        sitting.press("RIGHT")
    sitting.go_to("Address")
    sitting.press(*["BACKSPACE"] * 21)
    sitting.pick("Start")
    assert "Give an address" in sitting.app.screen.form.row.error
    sitting.type(bot.url.removeprefix("http://"))
    sitting.wait(1)
    assert bot.requests == []

    sitting.pick("Start")
    for _ in range(2000):
        sitting.wait(0.1)
        time.sleep(0.002)
        if sitting.game.snakes[1].moves > 2:
            break
    assert (sitting.game.snakes[1].heading, bot.bodies("/move")[0]["turn"]) == ("down", 0)

    sitting.press("F5")
    sitting.app.screen.match.bots.close(wait=True)
    bot.requests.clear()
    sitting.press("F9", "ESCAPE")
    sitting.wait(3)
    bot.close()
    assert (bot.requests, sitting.game.snakes[1].thinking_s > 0) == ([], True)
