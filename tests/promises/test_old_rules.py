"""Replays that met a fault, since mended, still match. They were recorded by 1.0.0 and 1.1.0."""

from pathlib import Path

import msgpack
import pytest

import glowsnake
from glowsnake.engine.state.since import RULES_VERSION

HERE = Path(__file__).parent


def played(catalog, data):
    replay = glowsnake.Replay(catalog, data)
    replay.seek(replay.length_ms)
    return replay


@pytest.mark.parametrize(
    ("version", "mod"), [(1, "tight_start"), (2, "tight_start"), (2, "misfires")]
)
def test_it_matches_by_its_own_rules_and_would_not_by_todays(version, mod):
    catalog = glowsnake.load([HERE / "mods" / mod])
    data = msgpack.unpackb((HERE / f"data/{version}/{mod}.replay.msgpack").read_bytes())
    replay = played(catalog, data)
    assert (replay.mismatch, replay.problems) == (None, ())
    assert replay.game.digest() == data["digest"]
    data |= {"format": 3, "start": data["start"] | {"rules_version": RULES_VERSION}}
    assert "strays" in played(catalog, data).mismatch
