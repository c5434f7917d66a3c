"""An added mod with the id of one that comes with the game."""

import hashlib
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
        game.place("bait", (0, 0))
    if any(food.id == f"{mod.id}:bait" for food in game.foods):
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
    """Two more bundled mods."""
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
    old_hash = {"fingerprint": hashlib.sha256(b"[food.last]").hexdigest()[:16]}
    mods = [m | old_hash if m["id"] == "endings" else m for m in save["mods"]]
    save |= {"format": 1, "mods": [m for m in mods if m["id"] != "builtin_endings"]}
    game = catalog.restore(save)
    assert game.problems == ()
    assert [game.catalog.mods[id_].state for id_ in ("endings", "builtin_endings")] == ["on", "on"]


@pytest.mark.parametrize("name", ["sounds", "walls", "effects", "ai"])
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


def test_a_mod_with_the_same_id_and_entries_does_not_replace(tmp_path):
    catalog = glowsnake.load(write_mod(tmp_path / "fruit", 'mod.id = "fruit"\n[food.apple]'))
    assert {"fruit:apple", "builtin_fruit:apple"} <= catalog.content("food").keys()
    former = catalog.former_ids("food")  # by which records are found
    assert (former["builtin_fruit:pear"], "builtin_fruit:apple" in former) == (
        ("fruit:pear",),
        False,
    )


WALLS = """
from glowsnake import hookimpl

def wrap(size, cell):
    "Mine."
    return cell[0] % size[0], cell[1] % size[1]

@hookimpl
def register(registry):
    registry.walls(wrap)
    registry.walls(lambda: None, name="solid")
"""


def test_a_mod_that_says_so_replaces_and_its_saves_outlive_it(tmp_path):
    catalog = glowsnake.load(write_mod(tmp_path / "walls", "mod.replaces = true", WALLS))
    assert "builtin_walls" not in catalog.mods
    assert catalog.get("walls", "wrap").description == "Mine."
    game = played(catalog, "classic")
    assert_opens_whole(catalog, game)
    without = glowsnake.load().restore(game.snapshot())
    assert [problem.mod for problem in without.problems] == ["walls"]
    assert without.rules.walls == "builtin_walls:solid"


@pytest.mark.parametrize("fault", ["untrusted", "crashes", "bad data", "switched off", "safe"])
def test_the_shipped_mod_stays_when_its_replacement_cannot_load(home, fault):
    toml = "mod.replaces = true" + ("\n[food.x]\nwieght = 1" if fault == "bad data" else "")
    python = WALLS + ("1 / 0" if fault == "crashes" else "")
    write_mod(home / "mods/walls", toml, python, trusted=fault != "untrusted")
    write_mod(home / "mods/maze", 'mod.requires = ["walls"]\n[ruleset.maze]\nwalls = "walls:wrap"')
    off = ["walls"] if fault == "switched off" else []
    catalog = glowsnake.load(player=True, disable=off, safe=fault == "safe")
    assert catalog.mods["walls"].state != "on"
    assert {problem.mod for problem in catalog.problems} <= {"walls"}
    assert catalog.new_game("maze").rules.walls == "builtin_walls:wrap"
    assert played(catalog, "classic").rules.walls == "builtin_walls:solid"


def test_a_folder_dropped_among_the_games_own_hides_none_of_them(shipped, tmp_path):
    before = glowsnake.load(player=True)
    write_mod(tmp_path / "game/mods/chili", "[food.chili]")
    write_mod(tmp_path / "game/mods/twists/lime", "[food.lime]")
    write_mod(tmp_path / "game/mods/games", "[food.dice]")
    after = before.reload()
    assert after.mods.keys() - before.mods.keys() == {"chili", "lime"}
    assert before.mods.keys() <= after.mods.keys()
    assert {"chili:chili", "lime:lime"} <= after.content("food").keys()
    assert ["folder with another name" in problem.message for problem in after.problems] == [True]


def test_commands_mean_the_users_mod(shipped, tmp_path):
    said = cli("mods", "install", write_mod(tmp_path / "mine", MINE)).output
    assert "takes the place" not in said
    assert cli("mods", "new", "endings").exit_code == 0
    cli("mods", "disable", "endings")
    catalog = glowsnake.load(player=True)
    assert errors(catalog) == []
    states = {id_: catalog.mods[id_].state for id_ in ("endings", "builtin_endings", "lure")}
    assert states == {"endings": "off", "builtin_endings": "on", "lure": "on"}
