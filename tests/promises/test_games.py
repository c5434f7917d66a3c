"""Games that release 1.0.0 played still open, go on and replay to the same digests."""

import json
from pathlib import Path

import pytest

import glowsnake

GAMES = Path(__file__).parent / "data/1/games"
DIGESTS = json.loads((GAMES / "digests.json").read_bytes())


@pytest.fixture(scope="module")
def catalog():
    return glowsnake.load()


@pytest.mark.parametrize("name", DIGESTS)
def test_a_save_opens_and_plays_on_as_it_did(catalog, name):
    game = catalog.open(GAMES / f"{name}.save.msgpack")
    assert game.digest() == DIGESTS[name]["saved"]
    game.advance(3000)
    assert (game.digest(), game.problems) == (DIGESTS[name]["three seconds on"], ())


@pytest.mark.parametrize("name", DIGESTS)
def test_a_replay_matches(catalog, name):
    replay = catalog.open(GAMES / f"{name}.replay.msgpack")
    replay.seek(replay.length_ms)
    assert (replay.mismatch, replay.problems) == (None, ())
    assert (replay.game.digest(), replay.game.ended) == tuple(DIGESTS[name]["end"])
