"""Large sounds and boards, over a line that is slow or gets cut."""

import random
import time
from contextlib import closing
from dataclasses import replace

import pytest

import glowsnake
from glowsnake_frontend.net import link, protocol
from glowsnake_frontend.net.guest import guest
from glowsnake_frontend.net.guest.remote_game import RemoteGame
from glowsnake_frontend.net.host import hosting
from glowsnake_frontend.net.host.broadcast import Broadcast
from support.modding import write_mod
from support.network import CODE, LOOPBACK, Relay
from support.oversized import wav

SIZE = 28_000
SOUNDS = {f"{n}.wav": wav(SIZE)[:-SIZE] + random.Random(n).randbytes(SIZE) for n in range(20)}
TOTAL = SIZE * len(SOUNDS)


@pytest.fixture
def party(host, tmp_path):
    toml = "\n".join(f"sound.s{name[:-4]}.file = '{name}'" for name in SOUNDS)
    return host(glowsnake.load([write_mod(tmp_path / "loud", toml, files=SOUNDS)]))


def has_all(visitor):
    view = visitor.view
    shown = isinstance(view, RemoteGame) and view.shown
    return shown and {clip.wav for clip in view.bank.clips.values()} >= {*SOUNDS.values()}


def test_the_start_waits_for_a_slow_guest_and_a_rematch_sends_nothing_again(party, monkeypatch):
    monkeypatch.setattr(link, "SILENCE_S", 1)
    with closing(Relay(party.port, bytes_a_second=TOTAL / 2.5)) as line:
        slow = party.call("Slow", port=line.port)
        game, percents, shares = party.hosting.start(), set(), set()
        party.hosting.countdown = 0

        def loaded():
            percents.update(percent for _, percent in party.hosting.loading)
            shares.add(slow.progress)
            return not party.hosting.loading

        party.until(loaded)
        assert has_all(slow)
        assert game.now_ms < 1000
        assert min(len(percents), len(shares)) > 3
        first = slow.view
        party.hosting.start()
        party.until(lambda: slow.view is not first and has_all(slow))
        assert party.hosting.news == ["Slow has joined."]
        assert line.carried < 1.2 * TOTAL


def test_after_a_cut_only_the_rest_is_sent_and_an_ai_plays_meanwhile(party, monkeypatch):
    monkeypatch.setattr(hosting, "WAIT_S", 0.1)
    with closing(Relay(party.port, bytes_a_second=TOTAL / 1.5)) as line:
        slow = party.call(port=line.port)
        snake = party.hosting.start().snakes[1]
        party.until(lambda: snake.ai and slow.progress and slow.progress[1] > 0.5)
        line.cut()
        line.open = True
        party.until(lambda: has_all(slow) and not snake.ai)
        assert line.carried < 1.35 * TOTAL


@pytest.mark.parametrize(
    ("count", "key"), [(20_000, "apple"), (5000, "a" * 2000)], ids=["many", "long"]
)
def test_a_scene_too_large_for_a_message_comes_in_parts(catalog, monkeypatch, count, key):
    monkeypatch.setattr(type(catalog), "asset", lambda self, key: b"<svg/>")
    game = catalog.new_game("classic")
    scene, broadcast = game.scene(), Broadcast(game, [])
    tile = replace(scene.foods[0], icon=key)
    tiles = tuple(replace(tile, id=n, cell=divmod(n, 512)) for n in range(count))
    remote = RemoteGame(protocol.from_host(broadcast.start(0)))
    for wanted in (), tiles, tiles[1:]:
        before, shown = broadcast.scene, remote.latest
        broadcast.show(replace(scene, tiles=wanted), {})
        frames = broadcast.since(before)
        assert (len(frames) > 1) == (wanted is tiles)
        for frame in frames:
            assert remote.latest is shown
            remote.take(protocol.from_host(frame), len(frame))
        assert (remote.latest.tiles, remote.latest.foods) == (wanted, scene.foods)


def test_a_guest_waits_for_a_host_who_is_busy_setting_up(host, monkeypatch):
    monkeypatch.setattr(guest, "ANSWER_S", 0.8)
    party = host()
    with closing(guest.Guest(f"{LOOPBACK}:{party.port}", CODE)) as visitor:
        time.sleep(2)
        party.until(lambda: visitor.view or visitor.ended)
        assert not visitor.ended
