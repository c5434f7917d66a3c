"""`mods sets` and `mods export`."""

import json
import zipfile

import pytest

import glowsnake
from glowsnake import GlowsnakeError, tools
from support.modding import GOLDEN, cli, write_files, write_mod, write_zip

CONFIG = """
ruleset = "classic"
options.muted = true
mods = { fog = true, asleep = false }
settings.gold.bonus = 9

[patch.food."gold:golden_apple"]
weight = 900
effects = [{ speed = { factor = 2, seconds = 1 }, score = 9 }, { grow = 1 }]

[patch.food."fruit:apple"]
effects = { speed = { factor = 2, seconds = 1 }, shield = 1 }
weight = 3
"""
FRIENDS = "# Mine\n[mods]\nwalls = false\n[options]\nvolume = 0.1  # hush\n"


def digests():
    catalog = glowsnake.load(player=True)
    games = [catalog.new_game(name, seed=3) for name in (None, "neon", "maze:maze")]
    for game in games:
        game.advance(3000)
    return [game.digest() for game in games], json.dumps(glowsnake.read_config().get("patch"))


@pytest.mark.usefixtures("whole_game")
def test_a_friend_plays_the_same_games_and_can_go_back(home, tmp_path, monkeypatch):
    write_mod(home / "mods/gold", f"settings.bonus = 1\n{GOLDEN}", "# code")
    write_mod(home / "mods/maze", "[ruleset.maze]\nextends = 'classic'\nmods.lent = true")
    write_mod(home / "mods/lent", "mod.enabled = false\nfood.crumb.weight = 500")
    write_mod(home / "mods/asleep")
    write_files(home, {"config.toml": CONFIG})
    assert tools.export_set(tmp_path / "Party.zip") == ["gold", "lent", "maze"]
    ours = digests()
    monkeypatch.setenv("GLOWSNAKE_HOME", str(friend := tmp_path / "friend"))
    write_mod(friend / "mods/theirs", "food.pear.weight = 500")
    write_files(friend, {"config.toml": FRIENDS})
    result = cli("mods", "install", tmp_path / "Party.zip", "--yes")
    assert "Now off: theirs\nTo go back: glowsnake mods sets use unsaved\n" in result.stdout
    assert digests() == ours
    assert [(each.name, each.in_use) for each in tools.named_sets()] == [
        ("vanilla", False),
        ("unsaved", False),
        ("Party", True),
    ]
    assert glowsnake.read_config()["options"] == {"volume": 0.1}
    cli("mods", "sets", "use", "unsaved")
    off = dict.fromkeys(["walls", "gold", "maze"], False)
    assert glowsnake.read_config()["mods"] == off
    assert all(words in (friend / "config.toml").read_text() for words in ("# Mine", "# hush"))


@pytest.mark.usefixtures("whole_game")
def test_one_set_is_the_game_as_it_ships(home):
    as_shipped = [mod.id for mod in glowsnake.load(player=True).mods.values() if mod.state == "on"]
    write_mod(home / "mods/gold", f"settings.bonus = 1\n{GOLDEN}")
    write_files(home, {"config.toml": CONFIG})
    before = glowsnake.read_config()
    tools.save_set("My  mods")
    plan = tools.plan_set("Vanilla")
    assert (plan.switched_off, plan.kept_as) == (("fog", "gold"), "My mods")
    tools.carry_out(plan)
    mods = glowsnake.load(player=True).mods.values()
    assert [mod.id for mod in mods if mod.state == "on"] == as_shipped
    assert "patch" not in glowsnake.read_config()
    tools.carry_out(tools.plan_set("my mods"))
    assert glowsnake.read_config() == before
    for refused in tools.save_set, tools.delete_set:
        with pytest.raises(GlowsnakeError, match="the game as it ships"):
            refused("vanilla")
    tools.delete_set("my mods")
    assert "My mods" not in cli("mods", "sets").stdout


def a_set(path, files=None, **changes):
    stored = {"format": 1, "name": "theirs", "added": {}, "config": {}} | changes
    return write_zip(path, {"glowsnake-set.json": json.dumps(stored), **(files or {})})


@pytest.mark.parametrize("brings_it", [False, True])
def test_a_set_runs_no_code_that_the_player_has_switched_off(home, tmp_path, brings_it):
    code = f"open({str(tmp_path / 'ran')!r}, 'w').close()"
    write_mod(home / "mods/spy", "", code)
    glowsnake.edit_config({("mods", "spy"): False})
    files = {"spy/mod.toml": "", "spy/plugin.py": code} if brings_it else {}
    added, config = {"spy": "0"} if brings_it else {}, {"mods": {"spy": True}}
    result = cli(
        "mods", "install", a_set(tmp_path / "a.zip", files, added=added, config=config), "-y"
    )
    assert (result.exit_code, "so it stays off" in result.stdout) == (0, True)
    assert glowsnake.load(player=True).mods["spy"].state == "off"
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"format": 2}, "a newer version"),
        ({"config": {"options": {"mod_sources": ["x"]}}}, "malformed"),
        ({"config": {"mods": {"a": "yes"}}}, "true or false"),
        ({"config": {"settings": {"a": {"b": None}}}}, "cannot hold"),
        ({"config": {"settings": {"a": {"b": "x" * 9000}}}}, "left as it was"),
    ],
)
def test_a_bad_set_changes_nothing(home, tmp_path, changes, words):
    zipped = a_set(tmp_path / "a.zip", {"a/mod.toml": ""}, added={"a": "0"}, **changes)
    result = cli("mods", "install", zipped)
    assert (result.exit_code, words in result.stderr, list(home.iterdir())) == (1, True, [])


def test_a_set_that_a_browser_has_unzipped_installs_too(tmp_path):
    with zipfile.ZipFile(a_set(tmp_path / "a.zip", config={"mods": {"fog": True}})) as zipped:
        zipped.extractall(tmp_path / "a")
    assert tools.plan_install(tmp_path / "a").switched_on == ("fog",)
