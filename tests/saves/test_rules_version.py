"""A replay plays by the rules that recorded it. Every other game plays by today's."""

import json
import pickle
from pathlib import Path

import pytest

import glowsnake
from glowsnake import GlowsnakeError, Replay
from glowsnake.engine.state.since import RULES_VERSION

PROMISES = Path(__file__).parents[1] / "promises"
MODS = ("mystery_box", "keys", "rogue", "mines")


@pytest.fixture(scope="module")
def catalog():
    return glowsnake.load([PROMISES / "mods" / name for name in MODS])


def stored(name):
    return json.loads((PROMISES / "data" / name).read_bytes())


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_replay_keeps_its_version_in_every_copy(catalog, version):
    replay = Replay(catalog, stored(f"{version}/replay.json"))
    replay.seek(1000)
    replay.seek(0)
    game = replay.game
    copies = [game, game.fork(1), pickle.loads(pickle.dumps(game))]
    copies.append(Replay(catalog, game.replay()).game)
    assert [each.rules_version for each in copies] == [version] * 4


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_save_and_its_replay_go_on_by_todays_rules(catalog, version):
    game = catalog.restore(stored(f"{version}/save.json"))
    for _ in range(5):
        game.step()
    replay = Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert (game.rules_version, replay.game.rules_version) == (RULES_VERSION, RULES_VERSION)
    assert (replay.mismatch, replay.game.digest()) == (None, game.digest())


def test_the_release_that_recorded_a_replay_decides_and_not_its_start(catalog):
    data = stored("2/replay.json")
    data["start"]["format"] = 1
    assert Replay(catalog, data).game.rules_version == 2


def test_newer_rules_are_refused(catalog):
    save = catalog.new_game("classic").snapshot() | {"rules_version": RULES_VERSION + 1}
    with pytest.raises(GlowsnakeError, match="a newer version of Glowsnake played this"):
        catalog.restore(save)
