"""Stored data keeps opening. The files in data are real ones, and are never written again."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import glowsnake
from glowsnake import GlowsnakeError
from glowsnake.internal import Window
from glowsnake.saves.migrations import SAVE
from glowsnake_frontend.player.choices import Plan, recall, remember
from glowsnake_frontend.player.games import game_files
from glowsnake_frontend.player.profile import Profile
from glowsnake_frontend.player.profile_migrations import migrated_profile
from glowsnake_frontend.player.records.rankings import ranking_of
from glowsnake_frontend.player.records.scores import Scores
from support.campaigns import missions_on_the_map

HERE = Path(__file__).parent
DATA = HERE / "data/1"
NAME = 'Zoë "Z" 蛇'
SNAKES = [(NAME, (0, 16), 5, 20, 3), ("Survivor", (7, 3), 5, 15, 3), ("Greedy", (2, 4), 5, 15, 3)]


@pytest.fixture(scope="module")
def catalog():
    return glowsnake.load([HERE / "mods/mystery_box", HERE / "mods/keys"])


def assert_is_the_stored_game(game):
    assert [(s.name, s.head, s.length, s.score, s.lives) for s in game.snakes] == SNAKES
    assert (game.rules.id, game.now_ms, game.altered >= {"edited"}) == ("keys:keys", 7100, True)
    assert (len(game.tiles), len(game.foods)) == (124, 11)
    assert game.status(game.snakes[0], "shield").until_ms >= 9800
    assert game.scene().snakes[0].tints == ((0, 5, "#ffd700"),)


@pytest.mark.parametrize("suffix", ["json", "toml", "msgpack"])
def test_a_save_opens_whole(catalog, suffix):
    game = catalog.open(DATA / f"save.{suffix}")
    assert_is_the_stored_game(game)
    assert game.snapshot()["state"] == json.loads((DATA / "save.json").read_bytes())["state"]
    game.advance(1700)
    assert "+7" in [event.text for event in game.scene().events]  # its timer was pending


def test_a_replay_plays_to_its_end(catalog):
    replay = catalog.open(DATA / "replay.json")
    replay.seek(replay.length_ms)
    assert replay.mismatch is None
    assert_is_the_stored_game(replay.game)


@pytest.fixture(scope="module")
def later_catalog():
    return glowsnake.load([HERE / "mods/rogue", HERE / "mods/mines"])


def assert_has_entered_the_fourth_room(game):
    (snake,) = game.snakes
    assert (snake.name, snake.lives, snake.head, game.round) == (NAME, 4, (22, 7), 4)
    assert game.digest() == "0e74f820c7e51e665e6a002ed1906bf7a8f5080b3a72a00a8d0cfc0bc313237c"
    assert game.problems == ()


def test_a_save_of_version_2_opens_in_the_middle_of_its_choice(later_catalog):
    game = later_catalog.open(HERE / "data/2/save.json")
    assert [option.name for option in game.choice.options] == ["Spare heart", "Afterglow", "Aegis"]
    assert (game.counter("rogue:room"), game.profiles["rogue"]["rooms"]) == (3, 9)
    game.choose(0)
    game.advance(1500)
    assert_has_entered_the_fourth_room(game)


def test_a_replay_of_version_2_plays_to_its_end(later_catalog):
    replay = later_catalog.open(HERE / "data/2/replay.json")
    replay.seek(replay.length_ms)
    assert replay.mismatch is None
    assert_has_entered_the_fourth_room(replay.game)


def test_a_config_holds(home):
    shutil.copy(DATA / "config.toml", home)
    catalog = glowsnake.load(player=True)
    assert (catalog.problems, catalog.get("ruleset").id) == ((), "classic:classic")
    assert (catalog.mods["fog"].values, catalog.mods["hazards"].state) == ({"radius": 8}, "off")
    assert "boosts:rocket" not in catalog.content("food")
    assert catalog.get("ruleset", "neon").walls == "walls:solid"
    options = catalog.options
    assert (options.volume, options.glow, list(options.keys["wasd"])) == (0.5, "low", list("zqsd"))
    assert all((options.muted, options.full_screen, options.color_blind))
    assert all((options.reduced_motion, options.reduced_flashing))


def test_an_editors_level_plays():
    catalog = glowsnake.load([DATA / "mods"])
    game = catalog.new_game("", rules={"level": "little_maze"})
    assert (catalog.problems, game.size, game.level.name) == ((), (8, 6), "Little maze")
    assert {item.cell: item.id for item in (*game.tiles, *game.foods)} == {
        (2, 1): "walls:wall",
        (6, 1): "portals:portal",
        (1, 4): "portals:portal",
        (5, 4): "fruit:apple",
    }
    assert game.items_at((6, 1))[0].twin.cell == (1, 4)


def test_a_scoreboard_keeps_its_ranking(home):
    shutil.copy(DATA / "scores.db", home)
    best = Scores(pytest.fail).best(ranking_of(glowsnake.load().new_game("classic")), 5)
    played = "2026-12-25T09:26:25+00:00"
    assert [(s.name, s.score, s.played) for s in best] == [(NAME, 42, played), ("", 7, played)]


def test_the_last_choices_hold(home):
    shutil.copy(DATA / "choices.json", home)
    game = recall(catalog := glowsnake.load(), Plan()).start(catalog)
    assert (game.rules.id, game.rules.length) == ("party:party", 9)
    assert [snake.name for snake in game.snakes] == ["Greedy", NAME]


@pytest.mark.parametrize("file", ["choices_outfits.json", "profile_skins.json"])
def test_the_chosen_skins_hold(catalog, home, file):
    shutil.copy(DATA / file, home / f"{file.partition('_')[0]}.json")
    first, second, third = map(Window(catalog, migrated_profile()).look, range(3))
    assert (first.skin.head, second.skin, third.skin) == ("viper", None, None)
    assert (first.color, second.color, third.color) == ("#ff7a1f", None, "#ff4d5e")


def test_a_profile_holds(catalog, home):
    shutil.copy(DATA / "profile.json", home)
    game = Profile().start_game(lambda profiles: catalog.new_game(profiles=profiles))
    assert game.profiles == {
        "keys": {"games": 3, "best_room": 7, "seen": ["Zoë"], "doors": {"red": True}}
    }


def test_a_profile_keeps_achievements_stars_and_days(catalog, home):
    shutil.copy(DATA / "profile_played.json", home / "profile.json")
    profiles = Profile().read()
    (badges,) = Window(catalog, Profile()).open("achievements").page.blocks
    assert {"First bite", "Day one"} <= {each.name for each in badges.items if each.won}
    assert profiles["[daily]"]["days"] == ["2026-12-31"]
    first, second, *_ = missions_on_the_map(glowsnake.load(enable=["journey"]))
    assert (first, second) == (((True,) * 3, "Best time 0:06.9"), ((False,) * 3, ""))


def test_a_saves_name_is_understood(catalog, home):
    (home / "saves").mkdir()
    shutil.copy(DATA / "save.json", home / "saves/keys-2026-12-25-092625-2_20pts_7s.json")
    assert [(e.ruleset, e.score, e.seconds) for e in game_files.saves(catalog)] == [("keys", 20, 7)]


def newer(path, old, new):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(old.read_bytes().replace(new[0].encode(), new[1].encode(), 1))
    return path.read_bytes()


@pytest.mark.parametrize("name", ["save.json", "replay.json"])
def test_a_newer_save_or_replay_is_refused_and_left(catalog, tmp_path, name):
    before = newer(tmp_path / name, DATA / name, ('"format": 1', '"format": 999'))
    with pytest.raises(GlowsnakeError, match="a newer version"):
        catalog.open(tmp_path / name)
    assert (tmp_path / name).read_bytes() == before


def test_a_newer_config_is_refused_and_left(home):
    before = newer(home / "config.toml", DATA / "config.toml", ("format = 1", "format = 999"))
    with pytest.raises(GlowsnakeError, match=r"config\.toml:2: a newer version"):
        glowsnake.load(player=True)
    with pytest.raises(GlowsnakeError, match="a newer version"):
        glowsnake.edit_config({("options", "muted"): False})
    assert (home / "config.toml").read_bytes() == before


def test_a_newer_level_is_left_out(tmp_path):
    newer(
        tmp_path / "maze/mod.toml",
        DATA / "mods/level_little_maze/mod.toml",
        ("api = 1", "api = 999"),
    )
    catalog = glowsnake.load([tmp_path / "maze"])
    assert (catalog.mods["maze"].state, "API 999" in catalog.problems[0].message) == (
        "broken",
        True,
    )


def test_a_newer_scoreboard_is_refused_and_left(home):
    path = Path(shutil.copy(DATA / "scores.db", home))
    with closing(sqlite3.connect(path)) as file:
        file.execute("PRAGMA user_version = 999")
    before, ranking = path.read_bytes(), ranking_of(glowsnake.load().new_game("classic"))
    with pytest.raises(GlowsnakeError, match="A newer version"):
        Scores(pytest.fail).add(ranking, "t3", "", 1)
    assert path.read_bytes() == before


def test_newer_choices_are_passed_over_and_left(catalog, home):
    before = newer(home / "choices.json", DATA / "choices.json", ('"format": 1', '"format": 999'))
    assert recall(catalog, Plan()) == Plan()
    with pytest.raises(GlowsnakeError, match="A newer version"):
        remember(catalog, Plan("classic"))
    assert (home / "choices.json").read_bytes() == before


def test_a_step_raises_the_version_and_brings_old_saves_up_to_it(catalog, monkeypatch):
    def shout(save):
        return save | {"names": [name.upper() for name in save["names"]]}

    monkeypatch.setattr(SAVE, "steps", [*SAVE.steps, shout])
    game = catalog.open(DATA / "save.json")
    assert game.snakes[1].name == "SURVIVOR"
    assert game.snapshot()["format"] == len(SAVE.steps) + 1


def test_a_save_and_a_replay_of_version_3_know_which_mod_had_each_name():
    catalog = glowsnake.load(HERE / "mods/namesakes")
    replay = catalog.open(HERE / "data/3/replay.json")
    replay.seek(replay.length_ms)
    assert (replay.mismatch, replay.problems) == (None, ())
    for game in catalog.open(HERE / "data/3/save.json"), replay.game:
        assert game.digest() == "42234ffdf5e0ce02836e8cd2cfa00dbf1e47d371253fd8507271cf4367423cc7"
        assert (game.problems, game.rules["goal"]) == ((), 4)
        on = {mod.id for mod in game.catalog.mods.values() if mod.state == "on"}
        assert on >= {"endings", "builtin_endings", "pellet", "fog"}
        assert "builtin_pellet" not in on
