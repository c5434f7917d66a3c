"""What counts as a change to a game's design, and what does not."""

import pytest

import glowsnake
from glowsnake import Change, Replay
from support.modding import write_mod

HOOK = "from glowsnake import hookimpl\n@hookimpl\ndef {}(game):\n    pass\n"
ONLY_IN = "@hookimpl\ndef register(registry):\n    registry.only_in('own')\n"
AN_AI = """
from glowsnake import hookimpl
def lazy():
    return None
@hookimpl
def register(registry):
    registry.ai(lazy)
"""
IDLE = """
[creature.cat]
[creature.dog]
count = 1
ruleset = "own"
[cover.box]
icon = "box"
opener = "mat"
[tile.mat]
[food.plum]
[level.own]
board = "....."
[ruleset.own]
goal = { text = "Eat", count = "snake.meals", target = 1 }
[campaign.own]
chapters = [{ missions = ["own"] }]
[trigger.own]
on = "food_eaten"
ruleset = "own"
effects.score = 1
[action.hop]
key = "q"
ruleset = "own"
[achievement.own]
on = "food_eaten"
[skin.own]
[theme.own]
default = true
[patch.food.pellet]
color = "red"
name = "Berry"
[patch.food.apple]
effects.score = 99
[patch.ruleset.classic]
description = "Mine."
"""


def changes(game):
    return [(each.kind, each.id) for each in game.changes]


def played(game):
    game.autopilot()
    game.advance(8000)
    return [(snake.score, snake.body) for snake in game.snakes]


def with_mods(folder, mods):
    """`mods` gives each id its TOML, or its TOML and its Python."""
    for name, files in mods.items():
        write_mod(folder / name, *([files] if isinstance(files, str) else files))
    catalog = glowsnake.load([folder])
    assert {catalog.mods[name].state for name in mods} == {"on"}
    return catalog


def test_a_mod_that_the_game_never_meets_is_no_change(tmp_path):
    mods = {
        "content": IDLE,
        "own_mode": ("[ruleset.own]", HOOK.format("food_eaten") + ONLY_IN),
        "drawing": ("", HOOK.format("draw")),
        "rival": ("", AN_AI),
    }
    game = with_mods(tmp_path, mods).new_game("classic", seed=1)
    assert (game.changes, game.as_designed) == ((), True)
    assert played(game) == played(glowsnake.load().new_game("classic", seed=1))


def test_a_mod_that_can_affect_the_game_is_a_change(tmp_path):
    mods = {
        "creature": "[creature.cat]\ncount = 1",
        "food": "[food.plum]",
        "action": "[action.hop]\nkey = 'q'",
        "trigger": "[trigger.t]\non = 'food_eaten'\neffects.score = 1",
        "period": "[trigger.t]\nevery_s = 1\neffects.score = 1",
        "no_weight": "[patch.food.apple]\nweight = 0",
        "no_portal": "[patch.tile.portal]\nenabled = false",
        "by_glyph": "[patch.tile.wall]\nsolid = false",
        "cheap_gold": "[patch.ruleset.neon]\nmedals = { bronze = 1, silver = 2, gold = 3 }",
        "appended": "[append.ruleset.'*']\nat_meal = { score = 1 }",
        "handler": ("", HOOK.format("food_eaten")),
        "drawn_twist": ("[mod]\ntwist = true", HOOK.format("draw")),
    }
    game = with_mods(tmp_path, mods).new_game("neon")
    assert game.changes == tuple(Change("mod", name, name) for name in sorted(mods))
    assert not game.as_designed


def test_all_that_comes_with_the_game_is_played_as_designed():
    plain = glowsnake.load()
    modes = [mod.id for mod in plain.mods.values() if mod.rulesets and mod.state == "off"]
    catalog = glowsnake.load(enable=modes)
    rulesets = ["classic", "neon", "royale", "ghosts", "rogue", "journey:first_light"]
    found = {each: changes(catalog.new_game(each)) for each in rulesets}
    assert found == {each: [] for each in rulesets}


@pytest.mark.parametrize(
    ("config", "found"),
    [
        ("", []),
        ("patch.ruleset.base.lives = 2", []),
        ("patch.ruleset.base.lives = 3", [("patch", "m:own")]),
        ("patch.ruleset.base.extends = 'classic'", [("patch", "m:own")]),
        ("patch.ruleset.own.mods.fog = false", [("without", "fog"), ("patch", "m:own")]),
        ("mods.fog = false", [("without", "fog")]),
        ("mods.endings = false", [("without", "endings")]),
        ("settings.fog.radius = 9", [("setting", "fog:radius")]),
        ("mods = { medals = false, music = false, skins = false, achievements = false }", []),
    ],
)
def test_the_players_config_counts_where_it_changes_the_design(home, config, found):
    design = """
        [ruleset.base]
        lives = 2
        ends_with_humans = true
        mods.fog = { radius = 4 }
        [ruleset.own]
        extends = "base"
    """
    write_mod(home / "mods/m", design)
    (home / "config.toml").write_text(config)
    game = glowsnake.load(player=True).new_game("own")
    assert changes(game) == changes(game.catalog.restore(game.snapshot())) == found


def test_given_rules_count_unless_they_are_the_usual_ones_or_only_looks():
    catalog = glowsnake.load()
    same = {"lives": catalog.get("ruleset", "neon").lives, "colors": ["red"]}
    assert catalog.new_game("neon", rules=same, seats=["human"]).as_designed
    game = catalog.new_game("neon", rules={"length": 9})
    game.place("apple")
    assert game.changes == (Change("rule", "length", value=9), Change("altered", "edited"))


@pytest.mark.parametrize("rules_version", [2, 3])
def test_a_patched_mission_wins_stars_only_in_a_replay_of_the_release_that_gave_them(
    home, rules_version
):
    mission = """
        [campaign.walk]
        chapters = [{ missions = ["one"] }]
        [ruleset.one]
        goal = { text = "Move", count = "snake.moves", target = 500 }
    """
    write_mod(home / "mods/walk", mission)
    (home / "config.toml").write_text("patch.ruleset.one.goal.target = 1")
    game = glowsnake.load(player=True).new_game("one")
    game.advance(1000)
    assert (game.ended, game.profiles) == ("goal_reached", {})
    data = game.replay()
    data["start"] = {**data["start"], "rules_version": rules_version}
    replay = Replay(game.catalog, data)
    replay.seek(replay.length_ms)
    assert bool(replay.game.profiles) == (rules_version == 2)


@pytest.mark.parametrize(("second", "stars"), [("", True), ("[campaign.two]\n{}", False)])
def test_a_campaign_may_adapt_a_ruleset_that_no_other_has(tmp_path, second, stars):
    chapters = "chapters = [{ missions = ['classic'] }]"
    goal = "[patch.ruleset.classic]\ngoal = { text = 'Move', count = 'snake.moves', target = 1 }"
    write_mod(tmp_path / "a", f"[campaign.one]\n{chapters}\n{goal}")
    write_mod(tmp_path / "b", second.format(chapters))
    game = glowsnake.load([tmp_path / "a", tmp_path / "b"]).new_game("classic")
    game.advance(1000)
    assert (game.ended, bool(game.profiles)) == ("goal_reached", stars)


def test_a_replay_that_won_stars_still_matches_once_its_mod_is_updated(tmp_path):
    mission = """
        mod.version = "{}"
        campaign.walk.chapters = [{{ missions = ["one"] }}]
        ruleset.one.goal = {{ text = "Move", count = "snake.moves", target = 2 }}
    """
    game = glowsnake.load([write_mod(tmp_path / "m", mission.format(1))]).new_game("one")
    game.advance(1000)
    replay = Replay(glowsnake.load([write_mod(tmp_path / "m", mission.format(2))]), game.replay())
    replay.seek(replay.length_ms)
    assert game.profiles
    assert (replay.mismatch, replay.game.profiles) == (None, game.profiles)
