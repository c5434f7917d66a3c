"""A wrong key in `config.toml` gets a warning with its line, and never stops the game."""

import pytest

import glowsnake
from support.modding import cli, write_mod

PLUM = """
[settings.mode]
default = "soft"
choices = ["soft", "firm"]
[settings.count]
default = 2
max = 5
[level.strip]
board = '''
A . . . . . 1
. . . . . . .
. . . . . . .
. . . . . . .
'''
legend.1 = "apple"
"""
GOOD = "options.muted = true\nsettings.plum.count = 4\npatch.food.pear.weight = 3\n"
WRONG = [
    'settings.plum.mode = "hard"',
    "settings.plum.mode = 3",
    "settings.other = 3",
    "options.volume = 7",
    "options.volume = nan",
    'options.glow = "dim"',
    "options.sparkle = true",
    'options.keys.wasd = ["z", "q"]',
    'options.keys.nine = ["z", "q", "s", "d"]',
    'options.shortcuts.dance = "x"',
    "options.action_keys.dash = [1, 2]",
    'mods.plum = "yes"',
    'mods.ruleset = "classic"',
    "mods = 3",
    "ruleset = 3",
    'rulset = "classic"',
    'format = "one"',
    "patch.food.pear.lifetime_s = -1",
    "patch.food.pear.wieght = 1",
    'patch.food.pear.enabled = "no"',
    'patch.food.pear.extends = "nothing"',
    'patch.food.pear.extends = "pear"',
    "patch.food.pear.effects.speed = { seconds = -2 }",
    'patch.food.pear.effects = [{ score = "x y" }, { grow = [] }]',
    "patch.food.grape = 3",
    "patch.foood.pear.weight = 1",
    "patch.tile = 3",
    'patch.ruleset."*".lives = -4',
    "patch.ruleset.neon.size = [0, 0]",
    'patch.ruleset.neon.mods.plum.mode = "hard"',
    "patch.level.strip.legend.1 = false",
]


@pytest.fixture
def config(home):
    write_mod(home / "mods/plum", PLUM)
    return home / "config.toml"


@pytest.mark.parametrize("line", WRONG)
def test_a_wrong_key_warns_and_the_rest_of_the_config_holds(config, line):
    config.write_text(GOOD + line)
    catalog = glowsnake.load(player=True)
    assert {(p.file, p.line, p.warning) for p in catalog.problems} == {(str(config), 4, True)}
    assert catalog.mods["plum"].values == {"mode": "soft", "count": 4}
    assert (catalog.options.muted, catalog.options.volume) == (True, 0.8)
    assert catalog.get("food", "pear").weight == 3
    game = catalog.new_game()
    assert catalog.restore(game.snapshot()).problems == ()
    assert config.read_text() == GOOD + line


def test_only_the_wrong_key_of_a_line_is_ignored(config):
    config.write_text("patch.food.pear = { weight = 3, lifetime_s = -1, color = 7 }")
    catalog = glowsnake.load(player=True)
    assert (catalog.get("food", "pear").weight, len(catalog.problems)) == (3, 2)


def test_a_mods_own_mistake_is_not_blamed_on_the_players_patch(config, home):
    write_mod(home / "mods/fig", "food.fig.lifetime_s = -1")
    config.write_text("patch.food.fig.weight = 3")
    catalog = glowsnake.load(player=True)
    assert [(problem.mod, problem.warning) for problem in catalog.problems] == [("fig", False)]


@pytest.mark.parametrize(
    "command", ["sim --max-moves 1", "sim --max-moves 1 --safe", "mods list --without plum"]
)
def test_commands_warn_and_go_on(config, command):
    config.write_text('[settings.plum]\nmode = "hard"')
    done = cli(*command.split())
    assert done.exit_code == 0
    assert (
        "config.toml:2: warning: settings.plum.mode must be one of: soft, firm."
        " The default is used." in done.stderr
    )


@pytest.mark.parametrize("switch", ["true", "false"])
def test_check_names_each_stale_key_and_passes(config, switch):
    config.write_text(f'sparkle = 1\nsettings.plum.mode = "hard"\nmods.plum = {switch}')
    done = cli("mods", "check")
    assert done.exit_code == 0
    assert ':1: warning: the top level has no key "sparkle". It is ignored.' in done.output
    assert ":2: warning: settings.plum.mode must be one of" in done.output


def test_a_stale_config_can_be_edited_and_keeps_its_wrong_keys(config):
    before = 'rulset = "x"\n[options]\nvolume = 7\n[settings.plum]\nmode = "hard"\n'
    config.write_text(before)
    assert cli("mods", "disable", "plum").exit_code == 0
    assert config.read_text() == before + "\n[mods]\nplum = false\n"


def test_a_wrong_flag_is_still_an_error(config):
    config.write_text('[settings.plum]\nmode = "hard"')
    done = cli("sim", "--max-moves", "1", "--set", "mods.plum.mode=hard")
    assert (done.exit_code, "must be one of" in done.stderr.splitlines()[-1]) == (1, True)
