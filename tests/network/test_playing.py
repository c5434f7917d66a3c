"""The lobby and the game, between a host and guests on real sockets."""

import io
import wave
from dataclasses import replace

import pytest
from PIL import Image

import glowsnake
from glowsnake import Direction, GlowsnakeError, Replay
from glowsnake_frontend.net import protocol
from glowsnake_frontend.net.protocol import Lobby
from support.modding import write_mod
from support.network import ENDLESS, heard_until_closed

GEM = (
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><rect width="5" height="5"/></svg>'
)
MOD = """
[food.gem]
icon = ["gem.svg", "gem.png"]
color = "#123456"
sound = "chime"

[sound.chime]
file = "chime.wav"

[shader.secret]
file = "secret.frag"

[theme.dusk]
floor = "#010203"
shader = "secret"

[ruleset.gems]
theme = "dusk"
spawn.main = { count = 20, foods = { gem = 1 } }
"""


def wav(seconds):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(round(16_000 * seconds)))
    return file.getvalue()


@pytest.fixture(scope="module")
def files():
    Image.new("RGB", (9, 9)).save(picture := io.BytesIO(), "PNG")
    code = {"secret.frag": "void main() { /* secret */ }", "plugin.py": "# secret"}
    return {"gem.svg": GEM, "gem.png": picture.getvalue(), "chime.wav": wav(0.1), **code}


@pytest.fixture(scope="module")
def gems(tmp_path_factory, files):
    return glowsnake.load([write_mod(tmp_path_factory.mktemp("mod") / "gems", MOD, files=files)])


def test_the_lobby_seats_players_ais_and_guests_in_that_order(host):
    party = host(ruleset="neon", seats=["human", "greedy"], rules={})
    first, second, third = party.call("Red"), party.call("Red"), party.call()
    party.until(lambda: len(first.view.places) == 5)
    places = first.view.places
    assert [(place.name, place.kind) for place in places] == [
        *(("Host", "local"), ("Greedy", "ai")),
        *(("Red", "guest"), ("Red 2", "guest"), ("Guest 1", "guest")),
    ]
    assert (first.view.title, first.view.seat, third.view.seat) == ("Neon", 2, 4)

    second.close()
    party.hosting.roster.arrange(replace(party.hosting.roster.lineup, ruleset="party"))
    party.until(lambda: (third.view.title, third.view.seat) == ("Party", 3))
    colors = [place.color for place in third.view.places]
    assert colors == [snake.color for snake in party.start().scene().snakes]


def test_the_host_cannot_take_the_seats_of_guests(host):
    party = host()
    party.call()
    with pytest.raises(GlowsnakeError, match="at most 8 seats"):
        party.hosting.roster.arrange(replace(party.hosting.roster.lineup, seats=("greedy",) * 8))
    assert len(party.start().snakes) == 2


def test_a_guest_steers_only_their_own_snake_and_its_eyes_answer_at_once(host):
    party = host()
    first, second = party.call(), party.call()
    game = party.start(first, second)
    headings = [snake.heading for snake in game.snakes]

    second.turn(Direction.UP)
    assert second.view.moment().scene.snakes[2].looking is Direction.UP
    assert game.scene().snakes[2].looking is not Direction.UP  # the host has not had a frame
    party.until(lambda: first.view.latest.snakes[2].ways[0] == "U")
    assert [snake.heading for snake in game.snakes] == [*headings[:2], Direction.UP]


def test_all_stay_for_a_rematch_and_a_latecomer_watches_until_then(host):
    party = host()
    early = party.call()
    game = party.start(early)
    late = party.call()
    assert late.view.seat is None
    late.turn(Direction.UP)
    game.end()
    party.until(lambda: early.view.latest.ended and late.view.latest.ended)
    assert not any(" U " in command for command in game.replay()["commands"])

    party.hosting.start()
    party.until(lambda: late.view.seat == 2 and len(early.view.latest.snakes) == 3)
    assert not early.view.latest.ended
    party.hosting.to_lobby()
    party.until(lambda: isinstance(early.view, Lobby) and isinstance(late.view, Lobby))


def test_a_pause_holds_the_game_for_all_and_ignores_turns(host):
    party = host()
    guest = party.call()
    game = party.start(guest)
    party.hosting.paused, now_ms = True, game.now_ms
    guest.turn(Direction.UP)
    party.until(lambda: guest.view.moment().turns[1] == 1)
    moment = guest.view.moment()
    assert moment.paused
    assert moment.scene.now_ms == game.now_ms == now_ms
    assert moment.scene.snakes[1].looking is Direction.LEFT


def test_icons_sounds_and_themes_travel_but_no_code_and_nothing_is_written(host, gems, files, home):
    party = host(gems, ruleset="gems", rules={})
    guest, line = party.call(), party.seated_line()
    assert party.start(guest).scene().theme.shader
    view = guest.view
    assert {view.icons[food.icon] for food in view.latest.foods} == {GEM, files["gem.png"]}
    assert view.bank.clips["gems:chime"].wav == files["chime.wav"]
    assert view.bank.clips[view.bank.cues["countdown"]].notes
    assert (view.latest.theme.floor, view.latest.theme.shader) == ("#010203", None)
    party.hosting.close()
    heard = repr(heard_until_closed(line))
    assert "gem.svg" in heard
    assert "secret" not in heard
    assert not list(home.iterdir())


def test_odd_things_that_a_mod_may_draw_reach_a_guest(host, tmp_path):
    code = """
        from glowsnake import hookimpl

        @hookimpl
        def draw(canvas):
            canvas.hud("", icon="")
            canvas.mark((-9999, 0.5), text="", size=0)
    """
    party = host(glowsnake.load([write_mod(tmp_path / "odd", python=code)]))
    guest = party.call()
    game = party.start(guest)
    game.show("half a pair: \ud83d")
    game.apply({"speed": {"factor": 0.01, "seconds": 9}}, game.snakes[0])
    party.until(lambda: guest.ended or any(event.text for event in guest.view.latest.events))
    assert not guest.ended
    assert guest.view.latest.marks == game.scene().marks != ()


def test_a_file_too_big_to_send_is_left_out_and_the_host_is_told(host, gems, monkeypatch):
    monkeypatch.setattr(protocol, "HOST_BYTES", 1500)
    party = host(gems, ruleset="gems", rules={})
    party.start()
    party.frame()
    assert party.hosting.news == ["gems:chime is too big to send to guests."]


def test_fog_and_the_campaign_work_for_a_guest_who_has_neither(host):
    party = host(glowsnake.load(enable=["fog", "campaign"]), ruleset="campaign", rules={})
    guest = party.call(headless=True)
    game = party.start(guest, headless=True)
    first = guest.view.latest
    assert first.darkness > 0.9
    assert {0, 1} <= {light.seat for light in first.lights}

    def hurry():
        game.advance(300)
        return game.round == 2 or game.over

    party.until(hurry)
    party.until(lambda: guest.view.latest.round == 2)
    second = guest.view.latest
    assert (second.size, second.tiles) == (game.size, game.scene().tiles)
    assert second.size != first.size
    assert {food.icon for food in second.foods} <= set(guest.view.icons)


def test_the_hosts_replay_has_turns_actions_and_stand_ins(host):
    catalog = glowsnake.load(enable=["dash"])
    party = host(catalog, ruleset="neon", rules={**ENDLESS, "size": [32, 20]})
    stays, leaves = party.call(), party.call()
    game = party.start(stays, leaves)
    stays.turn(Direction.UP)
    stays.act(stays.view.action_keys.index("space"))
    leaves.close()
    party.until(lambda: party.hosting.away and party.hosting.guests[0].turns and game.moves > 5)
    game.advance(3000)

    recording = game.replay()
    assert {line.split()[1] for line in recording["commands"]} == {"U", "act", "autopilot"}
    replay = Replay(catalog, recording)
    replay.seek(replay.length_ms)
    assert not replay.mismatch
    assert replay.game.digest() == game.digest()
