"""A level keeps what is switched off while it is edited."""

import tomllib

import pytest

import glowsnake
from glowsnake_frontend.player.file_watcher import Edit
from glowsnake_frontend.screens import places
from support.modding import write_mod

LEVEL = """
[level.larder]
board = '''
    . . . . . . . . .
    . 1 . 2 . # . . .
    . . . . . . . . .
    . 3 . 3 . 4 . 4 .
    . . . . A . . . .
    . . . . . . . . .
'''
legend = { 1 = "apple", 2 = "plum:plum", 3 = "portal", 4 = "portal" }
[ruleset.larder]
extends = "classic"
level = "larder"
spawn.main = false
"""
DEALT = "pellet:pellet"
OFF = """
patch.food.apple.enabled = false
mods = { plum = false, portals = false, walls = false, classic = false }
"""


def board(level="level_larder:larder"):
    """With everything on: each thing's id and cell, and its twin's cell."""
    game = glowsnake.load(player=True, config=False).new_game(level)
    return {
        (i.id, i.cell, i.twin and i.twin.cell) for i in (*game.foods, *game.tiles) if i.id != DEALT
    }


@pytest.fixture
def edit(open_app, home):
    write_mod(home / "mods/plum", "[food.plum]")
    write_mod(home / "mods/level_larder", LEVEL)

    def edit(config, *, by="Open"):
        (home / "config.toml").write_text(config)
        sitting = open_app(glowsnake.load(player=True), None if by == "Open" else "larder")
        if by == "Open":
            sitting.app.open(places.EDITOR)
            sitting.pick("Larder")
        else:
            sitting.press("E")
        return sitting

    return edit


def draw_at(sitting, cell):
    sitting.app.screen.cursor = cell
    sitting.press("ENTER")
    return sitting.app.screen.palette.brush.id, cell, None


def test_an_updated_level_keeps_its_foods_tiles_pairs_and_rules(edit, home):
    sitting = edit(OFF)
    before = board()
    assert (len(before), sitting.app.screen.work.things.items.keys() & {i for i, *_ in before}) == (
        7,
        set(),
    )
    added = draw_at(sitting, (8, 0))
    sitting.press("CTRL+S")
    assert board() == before | {added}
    written = tomllib.loads((home / "mods/level_larder/mod.toml").read_text())
    assert written["ruleset"]["larder"]["extends"] == "classic"


def test_a_copy_keeps_them_too_except_where_the_player_has_drawn(edit):
    sitting = edit("mods.plum = false\npatch.food.apple.enabled = false")
    before = board()
    added = draw_at(sitting, (3, 1))
    sitting.app.screen.work.save("Larder")
    assert board("larder_2") == before - {("plum:plum", (3, 1), None)} | {added}


@pytest.mark.parametrize(
    ("by", "configs"), [("Open", ["", "mods.plum = false", ""]), ("E", ["mods.plum = false", ""])]
)
def test_a_mod_that_is_switched_while_the_editor_is_open_costs_nothing(edit, home, by, configs):
    sitting = edit(configs[0], by=by)
    before = board()
    for config in configs[1:]:
        (home / "config.toml").write_text(config)
        sitting.app.reload([Edit.CONFIG])
        sitting.wait(0.1)
    added = draw_at(sitting, (8, 0))
    sitting.press("CTRL+S")
    assert board() == before | {added}


def test_other_rules_are_written_once_the_player_chooses_them(edit, home):
    sitting = edit("")
    sitting.press("B")
    sitting.go_to("Ruleset")
    sitting.press("RIGHT")
    chosen = sitting.row("Ruleset").value
    sitting.pick("Done")
    sitting.press("CTRL+S")
    written = tomllib.loads((home / "mods/level_larder/mod.toml").read_text())
    assert written["ruleset"]["larder"]["extends"] == chosen != "classic:classic"
