"""What mods keep between games is written by live play, and by nothing else."""

import errno
import json
from unittest import mock

import pytest

import glowsnake
from glowsnake_frontend.player.profile import Profile
from glowsnake_frontend.screens import places
from support.modding import cli, write_files, write_mod
from support.network import Party

DIARY = """
from glowsnake import hookimpl

@hookimpl
def game_started(mod):
    mod.profile["begun"] = mod.profile.get("begun", 0) + 1

@hookimpl
def game_ended(game, mod):
    mod.profile["ended"] = mod.profile.get("ended", 0) + 1
    mod.profile["best_seed"] = max(mod.profile.get("best_seed", 0), game.seed)
    mod.profile.setdefault("seeds", []).append(game.seed)
"""


@pytest.fixture
def catalog(home, sprint):
    write_mod(home / "mods/diary", python=DIARY)
    return glowsnake.load(player=True)


def stored(home):
    path = home / "profile.json"
    return json.loads(path.read_text())["mods"]["diary"] if path.exists() else None


def finished(profile, catalog, seed):
    game = profile.start_game(lambda profiles: catalog.new_game(seed=seed, profiles=profiles))
    game.end()
    return game


def test_only_live_play_writes_and_each_change_counts_once(catalog, launch, home):
    sitting = launch()
    sitting.wait(5)
    cli("sim", "--games", 1)
    assert stored(home) is None
    sitting.app.play()
    sitting.press("P", "F5")
    assert stored(home) == {"begun": 1}
    sitting.press("P")
    sitting.wait(8)
    done = {"begun": 1, "ended": 1, "best_seed": 1, "seeds": [1]}
    assert (sitting.screen, stored(home)) == ("GameOverScreen", done)
    sitting.pick("Watch replay")
    sitting.wait(5)
    sitting.app.show_title()
    assert stored(home) == done


def test_no_replay_fork_test_or_sim_writes_though_each_changes_its_own_copy(catalog, home):
    profile = Profile()
    profile.keep(played := finished(profile, catalog, 2))
    catalog.save(played.replay(), recording := home / "game.json")
    before = (home / "profile.json").read_bytes()
    live = profile.start_game(lambda profiles: catalog.new_game(seed=3, profiles=profiles))
    (fork := live.fork()).end()
    (replay := catalog.open(recording)).seek(replay.length_ms)
    for game, ended in (fork, 2), (replay.game, 1):
        assert game.profiles["diary"]["ended"] == ended
        profile.keep(game)
    assert live.profiles["diary"]["seeds"] == [2]

    scenario = '[[scenario]]\nname = "out"\nboard = ". A"\nmoves.A = "R"\nexpect.ended = "all_out"'
    write_files(home / "mods/diary", {"tests/test_out.toml": scenario})
    for command in ("test", "diary"), ("mods", "check", "diary"), ("sim",), ("sim", recording):
        assert (result := cli(*command)).exit_code == 0, result.output
    assert (home / "profile.json").read_bytes() == before


def test_a_write_that_fails_leaves_the_old_file_and_is_made_up_for(catalog, home):
    profile = Profile()
    profile.keep(finished(profile, catalog, 1))
    game = finished(profile, catalog, 2)
    with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "The disk is full")):
        profile.keep(game)
    assert (stored(home)["seeds"], "The disk is full" in profile.news[0]) == ([1], True)
    profile.keep(game)
    assert stored(home)["seeds"] == [1, 2]


def test_an_old_save_goes_on_from_todays_profile_and_its_replay_is_exact(catalog, launch, home):
    sitting = launch()
    sitting.app.play()
    sitting.press("P", "F5")
    profile = Profile()
    profile.keep(finished(profile, catalog, 9))
    sitting.app.load()
    sitting.press("P")
    sitting.wait(8)
    assert stored(home) == {"begun": 2, "ended": 2, "best_seed": 9, "seeds": [9, 1]}
    replay = glowsnake.Replay(catalog, sitting.game.replay())
    replay.seek(replay.length_ms)
    assert (replay.mismatch, replay.game.digest()) == (None, sitting.game.digest())


def test_a_hosts_game_writes(catalog, launch, home):
    from glowsnake_frontend.net.host.options import HostOptions

    sitting = launch()
    sitting.app.session.host_options = HostOptions("127.0.0.1", 0)
    sitting.app.open(places.HOST)
    sitting.pick("Start")
    sitting.wait(8)
    sitting.press("R")
    sitting.wait(8)
    sitting.app.screen.on_quit()
    assert (stored(home)["begun"], stored(home)["ended"]) == (2, 2)


def test_two_games_at_once_keep_each_others_work(catalog, home):
    one, other = Profile(), Profile()
    one.keep(finished(one, catalog, 2))
    games = finished(one, catalog, 7), finished(other, catalog, 5)
    one.keep(games[0])
    other.keep(games[1])
    other.keep(games[1].fork())
    assert stored(home) == {"begun": 3, "ended": 3, "best_seed": 7, "seeds": [2, 7, 5]}


@pytest.mark.parametrize(
    "text",
    ["", "{", "[]", '{"format": 1, "mods": {"a": 1}}', '{"format": 1, "mods": {"a": {"b": NaN}}}'],
)
def test_a_damaged_file_is_set_aside(catalog, home, text):
    (home / "profile.json").write_text(text)
    profile = Profile()
    profile.keep(finished(profile, catalog, 1))
    assert (home / "profile-damaged-1.json").read_text() == text
    assert (stored(home)["ended"], "damaged" in profile.news[0]) == (1, True)


def test_a_newer_file_is_left_alone(catalog, home):
    (home / "profile.json").write_text(text := '{"format": 2, "other": 1}')
    profile = Profile()
    profile.keep(finished(profile, catalog, 1))
    assert (home / "profile.json").read_text() == text
    assert [line[:15] for line in profile.news] == ["A newer version"]


def test_a_mods_bad_value_costs_nobody_their_profile(catalog, home):
    (home / "profile.json").write_text('{"format": 1, "mods": {"odd": {"n": 1}, "gone": {"n": 2}}}')
    write_mod(home / "mods/odd", python=DIARY.replace(".append(game.seed)", ".append((1, 2))"))
    profile = Profile()
    profile.keep(game := finished(profile, glowsnake.load(player=True), 1))
    kept = profile.read()
    assert (kept["odd"], kept["gone"], kept["diary"]["ended"]) == ({"n": 1}, {"n": 2}, 1)
    assert "may hold only numbers" in game.problems[0].message


def test_a_guest_with_the_same_mod_keeps_their_own_profile_out_of_it(home, open_app):
    from glowsnake_frontend.screens.network.joining import WaitingScreen

    toml = "[ruleset.r]\nwalls = 'wrap'\nat_start = { add.profile.n = 1, score = 'profile.n' }"
    write_mod(home / "mods/diary", toml)
    catalog = glowsnake.load(player=True)
    profile = Profile()
    profile.keep(profile.start_game(lambda given: catalog.new_game("r", profiles=given)))
    sitting, party = open_app(catalog, "r", straight_in=False), Party(catalog, "r", rules={})
    try:
        guest = party.call("Far")
        sitting.app.show(WaitingScreen(sitting.app, guest))
        game = party.start(guest)
        game.end()
        party.until(lambda: sitting.app.update(0.05) or sitting.app.screen.match.scene.ended)
        sitting.app.show_title()
    finally:
        party.close()
    assert [snake.score for snake in game.snakes] == [1, 2]
    assert stored(home) == {"n": 1}
