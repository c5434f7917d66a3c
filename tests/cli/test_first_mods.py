"""What a newcomer does first: drop in a food, switch things off, hear a hook."""

import json
from pathlib import Path

import pytest

import glowsnake
from support.modding import GOLDEN, cli, errors, write_mod

BUILT_IN = [mod.id for mod in glowsnake.load().mods.values() if mod.origin == "built-in"]


def eaten(*flags):
    result = cli("sim", "--seed", 1, "--games", 2, "--max-moves", 300, "--json", *flags)
    assert (result.exit_code, result.stderr) == (0, "")
    games = json.loads(result.stdout)["games"]
    return {food for game in games for snake in game["snakes"] for food in snake["eaten"]}


def test_a_dropped_in_food_is_on_the_next_board_and_is_eaten(home):
    write_mod(home / "mods/golden", GOLDEN)
    catalog = glowsnake.load(player=True)
    assert catalog.problems == ()
    for seed in range(5):
        items = catalog.new_game(seed=seed).scene().foods
        assert {item.icon for item in items if item.color == "#ffd700"} == {"apple"}
    assert "golden:golden_apple" in eaten()


def test_the_config_switches_off_a_mod_or_one_food(home):
    write_mod(home / "mods/golden", GOLDEN)
    assert eaten() >= {"golden:golden_apple", "fruit:apple"}
    (home / "config.toml").write_text("[mods]\ngolden = false\n[patch.food.apple]\nenabled = false")
    left = eaten()
    assert "fruit:grape" in left
    assert not left & {"golden:golden_apple", "fruit:apple"}


def test_the_current_directory_is_never_searched(tmp_path, monkeypatch):
    write_mod(tmp_path / "mods/nearby", GOLDEN)
    monkeypatch.chdir(write_mod(tmp_path, GOLDEN))
    assert glowsnake.load(player=True).mods.keys() == glowsnake.load().mods.keys()


LISTENER = """
import sys
from glowsnake import hookimpl

@hookimpl
def snake_moved(snake):
    print("moved", snake.seat, file=sys.stderr)

@hookimpl
def food_eaten(food):
    print("ate", food.id, file=sys.stderr)

@hookimpl
def snake_died(cause):
    print("died", cause, file=sys.stderr)
"""


@pytest.mark.parametrize("fault", ["1 / 0", "raise SystemExit(3)", "game.place('nothing')"])
def test_a_handler_that_raises_is_named_and_the_others_go_on(home, fault):
    write_mod(home / "mods/listener", python=LISTENER)
    source = f"from glowsnake import hookimpl\n@hookimpl\ndef snake_moved(game):\n    {fault}\n"
    faulty = write_mod(home / "mods/zany", python=source)
    result = cli("sim", "--ruleset", "classic", "--seats", "greedy", "--seed", 1, "--json")
    assert result.exit_code == 0
    (game,) = json.loads(result.stdout)["games"]
    (told,) = [line for line in result.stderr.splitlines() if "zany" in line]
    assert told.startswith(f"{faulty / 'plugin.py'}:4: ")
    assert result.stderr.count("moved 0") in (
        game["moves"] - 1,
        game["moves"],
    )  # the edge is no move
    assert result.stderr.count("ate pellet:pellet") == game["snakes"][0]["score"] > 0
    assert result.stderr.count("died ") == 1


@pytest.mark.parametrize("plugin", BUILT_IN)
def test_with_one_plugin_off_the_rest_plays_or_says_what_is_missing(plugin):
    catalog = glowsnake.load(disable=[plugin])
    assert errors(catalog) == []
    for ruleset in [None, *catalog.content("ruleset")]:
        game = catalog.new_game(ruleset, seed=1, strict=True)
        game.autopilot()
        game.advance(2000)
        assert game.moves
        assert game.scene().snakes
    for ruleset in catalog.left_out("ruleset"):
        with pytest.raises(glowsnake.GlowsnakeError, match=r"is left out.*(off|not in play)"):
            catalog.new_game(ruleset)


def test_with_every_plugin_off_the_bare_game_runs():
    off = [flag for plugin in BUILT_IN for flag in ("--without", plugin)]
    result = cli("sim", "--json", *off)
    assert result.exit_code == 0
    (game,) = json.loads(result.stdout)["games"]
    assert game["ms"] == 100 * game["moves"]
    assert game["moves"] > 0
    assert [(snake["length"], snake["eaten"]) for snake in game["snakes"]] == [(3, {})]


def test_a_ruleset_that_lacks_its_plugin_names_it():
    result = cli("sim", "--ruleset", "classic", "--without", "walls")
    assert result.exit_code == 1
    assert 'the mod "walls", which is switched off' in result.stderr


def test_a_relative_path_switches_on_a_bundled_mod(monkeypatch):
    mod = next(mod for mod in glowsnake.load().mods.values() if mod.origin == "bundled")
    monkeypatch.chdir(Path(mod.folder).parent)
    assert glowsnake.load([Path(mod.folder).name]).mods[mod.id].state == "on"
