"""The network's screens, each in this process, against the other side on a real socket."""

from unittest import mock

import pytest

import glowsnake
from glowsnake import Direction, GlowsnakeError
from glowsnake_frontend.net import addresses, invitation
from glowsnake_frontend.net.guest.guest import Guest
from glowsnake_frontend.net.host.options import HostOptions
from glowsnake_frontend.platform.display import create_window
from glowsnake_frontend.player.session import Session
from glowsnake_frontend.screens import places
from support.network import CODE, LOOPBACK, until
from support.sitting import Sitting
from support.system import lacking


@pytest.fixture(scope="module")
def window():
    try:
        window = create_window((16, 16), visible=False)
    except GlowsnakeError as error:
        lacking(str(error))
    window.get_framebuffer_size = lambda: (480, 360)
    yield window
    window.close()


@pytest.fixture
def sitting(window, catalog):
    from glowsnake_frontend.app.app import App

    window.switch_to()
    app = App(
        window,
        Session(
            catalog,
            lambda each: each.new_game("neon", seed=1),
            host_options=HostOptions(LOOPBACK, 0),
        ),
    )
    app.show_title()
    yield Sitting(app, (480, 360))
    app.screen.on_quit()
    window.remove_handlers(app, app.clock, app.controls)


@pytest.fixture
def clipboard(window, monkeypatch):
    """The texts that have been copied. The machine's own clipboard is left alone."""
    texts = []
    monkeypatch.setattr(type(window), "set_clipboard_text", lambda _, text: texts.append(text))
    monkeypatch.setattr(type(window), "get_clipboard_text", lambda _: texts[-1])
    return texts


def test_a_host_sets_the_table_plays_pauses_and_stops(sitting, catalog, home, clipboard):
    def wait(condition):
        until(condition, lambda: sitting.app.update(0.02))
        sitting.app.on_draw()

    with mock.patch.object(
        addresses, "listen", return_value=addresses.listen(LOOPBACK, 0)
    ) as listen:
        sitting.app.open(places.HOST)
    listen.assert_called_once_with(LOOPBACK, 0)
    hosting = sitting.app.screen.hosting
    sitting.pick("Copy invitation")
    guest = Guest(*invitation.parse(clipboard[-1]), "Far")
    wait(lambda: guest.view)
    sitting.press("DOWN", "RIGHT")
    wait(lambda: guest.view.title != "Neon")
    sitting.press("LEFT")
    wait(lambda: guest.view.title == "Neon")
    sitting.press("DOWN", "ENTER")
    sitting.pick("Fog")
    sitting.pick("Done")
    wait(lambda: guest.view.title == "Neon + Fog")
    for keys in ("DOWN", "RIGHT"), ("DOWN", "LEFT"):
        sitting.press(*keys)
        sitting.wait(0.05)
    sitting.press("DOWN", "DOWN")
    sitting.type("Home")
    sitting.press("ENTER")
    wait(lambda: [place.name for place in guest.view.places] == ["Home", "Home 2", "Far"])

    sitting.press("ENTER", "S", "J")
    game = hosting.game
    wait(lambda: game.moves)
    assert [snake.heading for snake in game.snakes] == ["right", "down", "right"]
    assert [snake.human for snake in sitting.app.screen.match.scene.snakes] == [True, True, False]
    sitting.press("P")
    wait(lambda: guest.view.moment() and guest.view.moment().paused)
    assert guest.view.moment().scene.darkness
    sitting.press("DOWN", "ENTER")
    sitting.app.on_draw()
    left, top, width, height = sitting.app.screen.menu.boxes[1]
    sitting.click(left + width / 2, top + height / 2)  # as the second of a double click would
    assert (sitting.screen, hosting.game) == ("HostedGame", game)  # Lobby asks first
    sitting.press("UP")
    sitting.press("ENTER", "P")
    wait(lambda: hosting.running)

    game.end()
    wait(lambda: sitting.app.screen.menu and guest.result)
    (replay,) = map(catalog.open, (home / "replays").iterdir())
    replay.seek(replay.length_ms)
    assert replay.game.digest() == guest.result["digest"]
    sitting.press("R")
    assert hosting.game is not game
    sitting.press("ESCAPE", "DOWN", "DOWN", "ENTER", "DOWN", "ENTER")
    assert sitting.screen == "TitleScreen"
    assert until(lambda: guest.ended) == "The host has left."


def test_a_guest_mistypes_joins_plays_and_is_sent_home(sitting, host, home, clipboard):
    def wait(condition):
        party.until(lambda: sitting.app.update(0.02) or condition())
        sitting.app.on_draw()

    party = host(glowsnake.load(enable=["dash", "fog"]))
    sitting.app.open(places.JOIN)
    sitting.type(f"{LOOPBACK}:{party.port}/{CODE}X")
    sitting.press("ENTER", "ENTER", "ENTER")
    wait(lambda: "not the join code" in sitting.app.screen.message)
    clipboard.append(f" {party.hosting.invitation}.\n")
    sitting.pick("Paste")
    sitting.press("ENTER")
    wait(lambda: sitting.screen == "WaitingScreen")

    game = party.start()
    wait(lambda: sitting.screen == "VisitedGame")
    sitting.press("W", "SPACE")
    wait(lambda: game.snakes[1].heading is Direction.UP and "whoosh" in sitting.heard())
    assert sitting.app.screen.match.scene.darkness
    theme = sitting.app.session.catalog.get("theme")
    for color_blind, palette in (True, theme.safe_seats), (False, theme.seats):
        options = sitting.app.session.options.model_copy(update={"color_blind": color_blind})
        sitting.app.session.options = options
        sitting.app.update(0.02)
        assert [snake.color for snake in sitting.app.screen.match.scene.snakes] == [*palette[:2]]
    sitting.press("P", "F5")
    now_ms = game.now_ms
    wait(lambda: game.now_ms > now_ms + 100)

    party.hosting.to_lobby()
    wait(lambda: sitting.screen == "WaitingScreen")
    party.hosting.close()
    wait(lambda: sitting.screen == "TitleScreen")
    assert "The host has left." in sitting.notices
    assert "cannot be drawn" not in sitting.notices
    assert not list(home.iterdir())


def test_paste_a_code_fills_in_an_invitation_and_calls_nobody(sitting, clipboard):
    clipboard.append(f"Not localhost:8000/a.html, but {LOOPBACK}:7625/K7QM2.\nSee you!")
    sitting.pick("Paste a code")
    assert (sitting.screen, sitting.app.screen.guest) == ("JoinScreen", None)
    assert sitting.row("Invitation").value == f"{LOOPBACK}:7625/K7QM2"
