"""A long replay is played ahead, so that a seek plays only a little of it."""

import pytest

import glowsnake
from glowsnake import Replay


@pytest.fixture(scope="module")
def recorded():
    catalog = glowsnake.load()
    game = catalog.new_game("classic", seed=1, seats=["greedy"], rules={"lives": 99})
    digests = {}
    for _ in range(8):
        game.advance(10_000)
        digests[game.now_ms] = game.digest()
    return catalog, game.replay(), digests


@pytest.fixture(autouse=True)
def close_keyframes(monkeypatch):
    monkeypatch.setattr("glowsnake.api.replay._SECONDS_APART", 0)
    monkeypatch.setattr("glowsnake.api.replay._SLICE_MS", 3000)


def test_a_seek_is_exact_and_plays_little(recorded):
    catalog, data, digests = recorded
    replay = Replay(catalog, data)
    game = replay.game
    assert replay.position_ms == 0
    for at in (70_000, 80_000):
        assert replay.seek(at, seconds=0)
        assert (game.digest(), replay.mismatch) == (digests[at], None)
    assert replay.seek(10_000, seconds=0)
    assert replay.game.digest() == digests[10_000]


def test_an_unprepared_seek_goes_a_slice_at_a_time(recorded):
    catalog, data, digests = recorded
    replay = Replay(catalog, data, prepare=False)
    assert (replay.seek(50_000, seconds=0), replay.position_ms) == (False, 3000)
    while not replay.prepare(0.001):
        assert replay.position_ms == 3000
    assert replay.seek(50_000, seconds=0)
    assert replay.game.digest() == digests[50_000]


def test_a_seek_jumps_over_no_mismatch_and_no_watched_event(recorded):
    catalog, data, _ = recorded
    ms, moves, _ = data["checks"][3].split()
    edited = Replay(catalog, {**data, "checks": [f"{ms} {moves} 00000000"]})
    assert edited.mismatch is None
    edited.seek(70_000)
    assert "not as they were" in edited.mismatch

    replay, meals = Replay(catalog, data), []
    replay.game.watch(lambda name, _: meals.append(name == "food_eaten"))
    replay.seek(70_000)
    assert sum(meals) == sum(replay.game.snakes[0].eaten.values()) > 0
