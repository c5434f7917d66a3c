"""A drawing becomes a level, and comes back from it with all that was written by hand."""

import os
import random
import shutil
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

import glowsnake
from glowsnake import GlowsnakeError, tools
from glowsnake.blocks import LevelList
from glowsnake_frontend.editor.edits import Edits
from glowsnake_frontend.editor.levels.level_lists import ListFile
from glowsnake_frontend.editor.levels.tools import Tool
from glowsnake_frontend.editor.levels.work import Work, draft_file, draft_names
from glowsnake_frontend.player.draft import Draft
from glowsnake_frontend.player.session import Session
from support.modding import write_files, write_mod

WALL, APPLE, PORTAL = "walls:wall", "fruit:apple", "portals:portal"

CAMPAIGN = LevelList("Campaign", "campaign", ("chapters", 0, "missions"))

BY_HAND = '''\
# my note
[level.den]
hint_of_mine = 1 # unknown to the editor
board = """
x . . . . .
. > A . p .
. . . . . .
. p . . q .
"""
legend = { x = "brick", p = "portal", q = "gone:thing", z = "pear" }

[ruleset.den]
extends = "classic"   # slow
level = "den"
lives = 7

[food.extra]
'''


def session(**options):
    return Session(glowsnake.load(player=True, **options), lambda catalog: catalog.new_game())


def draw(work, name, *cells, tool=Tool.DRAW):
    held = work.tools
    held.choose(tool)
    held.brush = next((each for each in work.things.entries if each.id == name), None)
    held.begin(cells[0])
    for cell in cells[1:]:
        held.move(cell)
    held.end()


def board(game):
    items = (*game.tiles, *(food for food in game.foods if food.id == APPLE))
    return {(item.id, item.cell, item.twin and item.twin.cell) for item in items}


def played(name, **options):
    catalog = glowsnake.load(player=True, **options)
    assert catalog.problems == ()
    return catalog.new_game(f"level_{name}:{name}", seed=1, rules={"spawn": {"main": False}})


def test_whatever_is_drawn_is_played_and_reopened_as_it_was():
    work, chance = Work.new(session()), random.Random(2)
    for _ in range(150):
        cells = [(chance.randrange(24), chance.randrange(4)) for _ in range(2)]
        draw(work, chance.choice([PORTAL, PORTAL, WALL, APPLE]), *cells, tool=Tool.LINE)
    for x in range(24):  # more pairs than there are plain glyphs
        draw(work, PORTAL, (x, 12), (x, 13), tool=Tool.LINE)
        draw(work, PORTAL, (x, 14), (x, 15), tool=Tool.LINE)
    draw(work, "", (2, 6), (4, 6), (4, 8), tool=Tool.SNAKE)
    draw(work, "pieces:guard", (9, 9))
    work.save("All")
    drawing, game = work.drawing, played("all")
    twins = drawing.twins()
    assert board(game) == {(p.id, cell, twins.get(cell)) for cell, p in drawing.ground.items()}
    assert game.snakes[0].body == [(4, 8), (4, 7), (4, 6), (3, 6), (2, 6)]
    assert game.emit("creatures_of", name="pieces:guard") == [(9, 9)]
    again = Work.open(session(), "all").drawing
    assert (again.twins(), again.snakes, again.figures) == (twins, drawing.snakes, drawing.figures)


def test_what_was_written_by_hand_stays_even_if_its_mod_is_missing(home):
    file = write_mod(home / "mods/level_den", BY_HAND) / "mod.toml"
    work = Work.open(session(), "den")
    draw(work, WALL, (5, 0))
    file.write_text(file.read_text().replace("lives = 7", "lives = 8"))
    work.tools.do(work.drawing.with_rules({"length": 2}))
    assert not work.clashes
    work.save()
    text = file.read_text()
    for kept in "# my note", "= 1 # unknown", '"classic"   # slow', "lives = 8", "[food.extra]":
        assert kept in text
    level = tomllib.loads(text)["level"]["den"]
    assert level["board"].split("\n")[::3] == ["x . . . . #", ". p . . q ."]
    assert level["legend"] == {
        "x": "brick",
        "p": "portal",
        "q": "gone:thing",
        "z": "pear",
        "#": WALL,
    }
    assert work.needs == ["gone"]


def test_a_board_that_has_changed_in_both_places_is_noticed(home):
    file = write_mod(home / "mods/level_den", BY_HAND) / "mod.toml"
    work = Work.open(session(), "den")
    file.write_text(file.read_text().replace("x . . .", "x x . ."))
    work.follow_file()
    draw(work, WALL, (5, 0))
    assert (work.drawing.at((1, 0)), work.clashes) == ("walls:brick", False)
    file.write_text(file.read_text().replace("x x . .", "x x x ."))
    assert work.clashes


def test_a_level_of_the_first_release_opens_whole_and_gets_a_ruleset(home):
    stored = Path(__file__).parents[1] / "promises/data/1/mods"
    shutil.copytree(stored / "level_little_maze", home / "mods/level_little_maze")
    before = glowsnake.load(player=True).new_game("", rules={"level": "little_maze"})
    work = Work.open(session(), "little_maze")
    draw(work, WALL, (0, 0))
    work.save()
    assert board(played("little_maze")) == board(before) | {(WALL, (0, 0), None)}


@pytest.mark.parametrize("name", ["Cross", "../../up", 'a "b" \\ <i>', "蛇 🐍", "CON", "7"])
def test_any_name_is_kept_whole_and_nothing_is_overwritten(home, name):
    work = Work.new(session())
    work.save(name)
    (first,) = (home / "mods").iterdir()
    text = (first / "mod.toml").read_bytes()
    draw(work, WALL, (0, 0))
    work.save(name)
    assert ((first / "mod.toml").read_bytes(), len([*(home / "mods").iterdir()])) == (text, 2)
    game = played(work.name)
    assert (game.level.name, board(game)) == (name, {(WALL, (0, 0), None)})


def test_a_folder_that_cannot_be_written_is_named_and_the_draft_stays(home):
    work = Work.new(session())
    draw(work, WALL, (0, 0))
    work.keep_draft()
    (home / "mods").write_text("in the way")
    with pytest.raises(GlowsnakeError, match="cannot be written"):
        work.save("Lost")
    assert (work.unsaved, draft_names()) == (True, [work.name])


def test_a_level_names_the_added_mod_that_it_needs_and_outlasts_its_switching_off(home):
    write_files(home, {"mods/zest/mod.toml": "[tile.peel]"})
    work = Work.new(session())
    draw(work, "zest:peel", (0, 0))
    draw(work, WALL, (1, 0))
    work.save("Limes")
    game = played("limes", disable=["zest"])
    assert board(game) == {(WALL, (1, 0), None)}
    assert game.level.description.endswith("It needs these mods: zest")
    assert tools.share_code("level_limes").needs == ("zest",)


def test_a_draft_brings_back_unsaved_work_and_undo_leads_to_the_file():
    work = Work.new(session())
    work.save("Kept")
    draw(work, WALL, (0, 0))
    work.tools.do(replace(work.drawing.resized((9, 9)), name="Renamed"))
    work.keep_draft()
    again = Work.open(session(), "kept")
    assert (again.unsaved, again.drawing.size, again.drawing.at((0, 0))) == (True, (9, 9), WALL)
    again.tools.undo()
    again.keep_draft()
    assert (again.unsaved, again.drawing.name, draft_names()) == (False, "Kept", [])


def test_a_games_board_keeps_the_top_of_a_stack_but_never_half_a_pair():
    own = session(enable=["terrain"])
    edits = Edits(own.catalog.new_game("", seats=["human"]))
    for name, x in ("terrain:mud", 0), (PORTAL, 1), (PORTAL, 2), (APPLE, 0), (APPLE, 1):
        edits.add(name, (x, 0))
    Work.of_board(own, edits.game, Draft.of(edits.game)).save("Stack")
    pair = {(PORTAL, (1, 0), (2, 0)), (PORTAL, (2, 0), (1, 0))}
    assert board(played("stack")) == {(APPLE, (0, 0), None), *pair}


def test_a_games_board_keeps_the_levels_snake_as_far_as_nothing_covers_it(home):
    write_mod(home / "mods/curl", '[level.curl]\nboard = """\nv....\n>>v..\n.A<..\n.....\n"""')
    own = session()
    game = own.catalog.new_game(rules={"level": "curl"}, seats=["human"], seed=1)
    game.set_body(game.snakes[0], [(4, 3)])
    for food in game.foods:
        game.remove(food)
    Edits(game).add(WALL, (0, 1))
    Work.of_board(own, game, Draft.of(game)).save("Curled")
    assert played("curled").snakes[0].body == [(1, 2), (2, 2), (2, 1), (1, 1)]


def test_a_draft_that_is_older_than_its_file_does_not_replace_it_unasked(home):
    file = write_mod(home / "mods/level_den", BY_HAND) / "mod.toml"
    own = session()
    work = Work.open(own, "den")
    draw(work, WALL, (5, 0))
    work.keep_draft()
    assert not Work.open(own, "den").clashes
    os.utime(draft_file("den"), (1, 1))
    file.write_text(file.read_text().replace("lives = 7", "lives = 8"))
    assert Work.open(own, "den").clashes


def test_a_lone_requirement_stays_whole_in_a_level_and_in_its_campaign(home, tmp_path):
    file = write_mod(home / "mods/level_den", f'mod.requires = "zest"\n{BY_HAND}') / "mod.toml"
    own = session()
    campaign = ListFile(CAMPAIGN)
    campaign.rulesets.append("level_den:den")
    campaign.save(own.catalog)
    sent = (campaign.write_whole(str(tmp_path)) / "mod.toml").read_text()
    assert tomllib.loads(sent)["mod"]["requires"] == ["zest"]
    work = Work.open(own, "den")
    work.tools.do(work.drawing.with_rules({"extends": "plum:plum"}))
    work.save()
    assert tomllib.loads(file.read_text())["mod"]["requires"] == ["zest", "plum"]


@pytest.mark.parametrize("toml", ["campaign = 3", "campaign.trip.chapters = 'one'"])
def test_a_campaign_with_a_mistake_is_named_and_left_as_it_is(home, toml):
    file = write_mod(home / "mods/campaign_trip", toml) / "mod.toml"
    campaign = ListFile(CAMPAIGN, "trip")
    campaign.rulesets.append("level_den:den")
    with pytest.raises(GlowsnakeError, match="campaign_trip"):
        campaign.save(glowsnake.load())
    assert file.read_text().strip() == toml
