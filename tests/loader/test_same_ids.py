"""A user's mod with the id of one that comes with the game."""

import shutil

import pytest

import glowsnake
from glowsnake import Replay
from glowsnake.files import places
from glowsnake.loader.find.shipped import FOLDERS
from support.modding import cli, errors, write_mod

LURE = """
from glowsnake import hookimpl

PULL = 7

def lure_pulled(snake): ...

@hookimpl
def register(registry):
    registry.hook(lure_pulled)

@hookimpl
def snake_moved(game, mod, snake):
    if snake.moves == 1:
        game.place("lure:bait", (0, 0))
    if any(food.id == "lure:bait" for food in game.foods):
        snake.score += mod.random.randrange(100)
        game.emit(lure_pulled, snake=snake)
"""
POND = """
[mod]
enabled = false
requires = ["lure"]

[ruleset.pond]
mods.lure = { pull = 3 }
spawn.main.foods = { "lure:bait" = 1 }
"""
POND_CODE = """
from glowsnake import hookimpl
from lure.plugin import PULL

@hookimpl
def lure_pulled(snake):
    snake.score += PULL
"""
MINE = '[mod]\nid = "lure"\n[food.bait]\nweight = 0\nname = "Mine"'


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """Two bundled mods that 1.0.0 did not have."""
    for name in "plugins", "mods":
        shutil.copytree(places.bundled() / name, tmp_path / "game" / name)
    toml = "mod.enabled = false\nsettings.pull = 1\n[food.bait]\nweight = 0"
    write_mod(tmp_path / "game/mods/lure", toml, LURE)
    write_mod(tmp_path / "game/mods/pond", POND, POND_CODE)
    monkeypatch.setattr(places, "bundled", lambda: tmp_path / "game")
    monkeypatch.setattr(
        "glowsnake.loader.find.shipped.FOLDERS", FOLDERS | {"mods/lure", "mods/pond"}
    )


def played(catalog, ruleset=None):
    game = catalog.new_game(ruleset, seed=3, seats=["greedy"], strict=True)
    game.advance(3000)
    return game


def assert_opens_whole(catalog, game):
    restored = catalog.restore(game.snapshot())
    assert (restored.problems, restored.digest()) == ((), game.digest())
    replay = Replay(catalog, game.replay())
    replay.advance(replay.length_ms)
    assert (replay.mismatch, replay.problems) == (None, ())


@pytest.mark.parametrize("also", [[], ["builtin_lure"]])
def test_shipped_mods_play_the_same_beside_a_users_mod(shipped, tmp_path, also):
    alone = played(glowsnake.load(enable=["pond"]), "pond")
    folders = [write_mod(tmp_path / "mine", MINE), *(write_mod(tmp_path / n) for n in also)]
    catalog = glowsnake.load(folders, enable=["pond"])
    game, aside = played(catalog, "pond"), "builtin_" * len(folders) + "lure"
    assert catalog.problems == ()
    assert catalog.get("food", "lure:bait").name == "Mine"
    assert game.catalog.mods[aside].values["pull"] == 3
    assert {food.id for food in game.foods} == {f"{aside}:bait"}
    assert game.snakes[0].score == alone.snakes[0].score > 100


def test_saves_open_with_the_mod_that_they_were_played_with(shipped, tmp_path):
    before = glowsnake.load(enable=["pond"])
    after = glowsnake.load(write_mod(tmp_path / "mine", MINE), enable=["pond"])
    assert_opens_whole(after, played(before, "pond"))
    assert_opens_whole(after, played(after, "pond"))
    off = glowsnake.load(tmp_path / "mine", enable=["pond"], disable=["lure"])
    assert_opens_whole(off, played(before, "pond"))
    assert_opens_whole(before, played(off, "pond"))


def test_a_shipped_mod_is_not_taken_for_a_users_that_has_gone(shipped, tmp_path):
    save = played(glowsnake.load(write_mod(tmp_path / "mine", MINE))).snapshot()
    game = glowsnake.load().restore(save)
    assert [p.message for p in game.problems] == [
        'the mod "lure" is missing, so the game goes on without it.'
    ]
    assert "lure:bait" not in game.catalog.content("food")


def test_the_migration_adds_the_games_own_endings(tmp_path):
    catalog = glowsnake.load(write_mod(tmp_path / "endings", "[food.last]"))
    save = catalog.new_game(rules={"ends_with_humans": True}).snapshot()
    save |= {"format": 1, "mods": [m for m in save["mods"] if m["id"] != "builtin_endings"]}
    game = catalog.restore(save)
    assert game.problems == ()
    assert [game.catalog.mods[id_].state for id_ in ("endings", "builtin_endings")] == ["on", "on"]


@pytest.mark.parametrize("name", ["sounds", "walls", "effects", "fruit", "ai", "neon"])
def test_a_folder_that_is_named_like_a_plugin_loads_beside_it(tmp_path, name):
    plain = glowsnake.load()
    catalog = glowsnake.load(write_mod(tmp_path / name, "[food.fig]\nweight = 0"))
    assert catalog.problems == ()
    assert catalog.get("food", "fig").id == f"{name}:fig"
    assert catalog.get("walls", "walls:wrap").name == "Wrap"
    assert len(catalog.content("sound")) == len(plain.content("sound"))
    assert played(catalog).snakes[0].body == played(plain).snakes[0].body
    assert_opens_whole(catalog, played(plain))
    assert cli("mods", "check", tmp_path / name).exit_code == 0


@pytest.mark.parametrize(
    ("name", "toml", "python"),
    [
        ("walls", 'mod.id = "walls"', None),
        ("fruit", "[food.apple]", None),
        ("walls", "", "def wrap(): ...\ndef setup(registry):\n    registry.walls(wrap)"),
    ],
)
def test_a_mod_that_means_to_replace_a_plugin_does(tmp_path, name, toml, python):
    mods = glowsnake.load(write_mod(tmp_path / name, toml, python)).mods
    assert mods[name].origin == "path"
    assert f"builtin_{name}" not in mods


def test_commands_mean_the_users_mod(shipped, tmp_path):
    said = cli("mods", "install", write_mod(tmp_path / "mine", MINE)).output
    assert "takes the place" not in said
    assert cli("mods", "new", "endings").exit_code == 0
    cli("mods", "disable", "endings")
    catalog = glowsnake.load(player=True)
    assert errors(catalog) == []
    states = {id_: catalog.mods[id_].state for id_ in ("endings", "builtin_endings", "lure")}
    assert states == {"endings": "off", "builtin_endings": "on", "lure": "on"}
