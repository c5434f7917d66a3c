"""What 1.1.0 kept of the campaign: a profile with its first twelve missions won, and replays."""

import shutil
from pathlib import Path

import pytest

import glowsnake
from support.campaigns import missions_on_the_map, stops_on_the_map

DATA = Path(__file__).parent / "data/2/journey"


@pytest.fixture(scope="module")
def catalog():
    return glowsnake.load(enable=["journey"])


def test_stars_and_times_are_kept_and_open_what_they_opened(catalog, home):
    shutil.copy(DATA / "profile.json", home)
    stops = {stop.name: stop for stop in stops_on_the_map(catalog)}
    records = dict(zip(stops, missions_on_the_map(catalog), strict=True))
    assert sum(sum(stop.marks) for stop in stops.values()) == 33
    assert records["Harvest festival"] == ((True, False, True), "Best time 0:25.6")
    assert records["The foreman"] == ((True, True, True), "Best time 0:22.6")
    assert sum(bool(time) for _, time in records.values()) == 12
    opened = [stops[name].enabled for name in ("Tide pools", "Midnight zone", "The Steam Hammer")]
    assert opened == [True, False, True]
    assert [stops[name].enabled for name in ("Thunderstorm", "Night shift")] == [True, False]


@pytest.mark.parametrize("mission", ["first_light", "the_foreman", "still_water", "ouroboros"])
def test_a_replay_still_matches(catalog, mission):
    replay = catalog.open(DATA / f"{mission}.replay.msgpack")
    replay.seek(replay.length_ms)
    assert (replay.mismatch, replay.game.ended) == (None, "goal_reached")
    assert (replay.game.digest(), replay.game.problems) == (replay.data["digest"], ())
