"""`mods check` names the lines that can never do anything, and no others."""

import textwrap
from pathlib import Path

import glowsnake
from glowsnake.tools import check
from glowsnake.tools.checking import catalog_with
from glowsnake.tools.useless_lines import useless_lines
from support.modding import write_mod

IDLE = """
[settings.mode]
default = "easy"
choices = ["easy", "hard"]
[settings.forgotten]  # no formula reads it
default = 3

[food.a]
effects.score = "50 if settings.mode == 'hrad' else 1"  # Did you mean "hard"?
effects.grow = "1 if 2 != settings.mode else 2"  # never 2. Choose from: easy, hard.
effects.show = "Score {score}"  # Did you mean "snake.score"?
effects.spawn = { name = "apple", around = "tail" }  # with no radius
effects.vanish = true  # needs a creature
effects.killer = { score = 5 }  # needs a killer
effects.remove = true  # still on the board
effects.fire = "lonely"  # has no every_s
effects.trace = { name = "wall", last = 0 }  # comes before its first
effects.when.if = "snake.team == 'red'"  # it is a number
effects.when.then.one_of = [{ sever = true }]  # needs a creature
effects.after.seconds = "snake.length"
effects.after.effects.become = "apple"  # still on the board

[food.b]
effects = [
    { when = { chance = 0.5 } },  # neither then nor otherwise
    { when = { then = { score = 1 }, otherwise = { score = 2 } } },  # there is no condition
    { spawn = { count = 2 } },  # needs the name
    { each = { effects = { remove = true, for_owner = { score = 1 } } } },  # needs a creature
]

[action.dash]
key = "q"
effects.paint = 3  # Give a color.
effects.when = { owner = true, then = { score = 1 } }  # asks about a food or a tile
[action.empty]  # it has no effects
key = "tab"

[creature.dog]
sight = 4  # needs moves = "chase" or "flee"
starts_on = "wall"  # there is no count
effects.vanish = true
effects.after = { seconds = 1, effects = { morph = "dog" } }
meets.apple.for_owner.remove = true  # still on the board

[achievement.golden]
on = "achievements_result"
if = "medal == 'gold'"  # it is a number
[achievement.hunter]
on = "food_eaten"
earned_by = "killer"  # has no killer
different = "food.id"
[achievement.varied]
on = "snake_died"
earned_by = "killer"
different = "food.id"  # has no food

[tile.gate]
blocks = true
effects.score = 1  # none ever enters it

[ruleset.r]
spawn.main.foods = { apple = 1 }
spawn.main.most = { a = 1 }  # not one of this spawner's foods
spawn.main.count = "3 if settings.mode == 'medium' else 1"  # never "medium"

[trigger.lonely]  # it has no effects
on = "snake_died"
if = "cause == 'wal'"  # Did you mean "wall"?

[trigger.pet]
on = "creatures_touched"
if = "creature == 'dog'"  # Write the full id, "m:dog".
effects.vanish = true

[achievement.bitten]
on = "snake_died"
if = "cause == 'tail'"  # cause is never "tail"

[patch.food.apple]
effects.drift = true  # still on the board
"""
SOUND = """
[settings.mode]
default = "easy"
choices = ["easy", "hard"]
[settings.loud]
default = true

[food.a]
effects.score = "(settings.mode == 'hard') + (settings.loud == 1)"
effects.show = "{ :-) }"
effects.die = "chili"
effects.trace = { name = "wall", first = 5, last = "snake.length" }
effects.when = { chance = "1 / snake.length", otherwise = { score = 1 } }
effects.each.effects.when.then.drift = true
effects.each.effects.when.owner = true

[trigger.base]
on = "round_started"
effects.killer.score = 1
[trigger.child]
extends = "base"
on = "snake_died"
if = "cause == 'chili' or cause == 'mine' or cause == 'hunger' or cause == 'head_on'"
effects.after = { seconds = 1, effects = { killer = { grow = 1 } } }

[action.base]
key = "q"
[action.child]
extends = "base"
effects.score = 1

[creature.base]
sight = 3
[creature.hunter]
extends = "base"
moves = "chase"
"""
PYTHON = """
from glowsnake import AtHand, Effects, Table, hookimpl
from typing import Annotated

class Spell(Table):
    known: Annotated[Effects, AtHand(gives=("wand",))] = ()
    unknown: Effects = ()

def zap(): ...
def wrapped(value: Effects): ...
def odd(): ...

@hookimpl
def register(registry):
    registry.kind("spell", Spell)
    registry.effect(zap, needs=["wand"])
    registry.effect(wrapped)
    registry.effect(odd, check=lambda value: 1 / 0)

@hookimpl
def snake_moved(game, snake):
    game.kill(snake, "spell")
"""


def named(folder, toml, python=None):
    """The messages on each line that has any."""
    catalog = glowsnake.load([write_mod(folder / "m", toml, python)])
    assert catalog.problems == ()
    found = {}
    for problem in useless_lines(catalog, [catalog._build.installed.mods["m"]]):
        found.setdefault((Path(problem.file).name, problem.line), []).append(problem.message)
    return found


def assert_names_the_commented(found, toml):
    lines = enumerate(textwrap.dedent(toml).strip().splitlines(), 1)
    wanted = {("mod.toml", n): line.partition("  # ")[2] for n, line in lines if "  # " in line}
    assert sorted(found) == sorted(wanted)
    for line, (message,) in found.items():
        assert wanted[line] in message


def test_each_idle_line_is_named_with_its_reason(tmp_path):
    assert_names_the_commented(named(tmp_path, IDLE), IDLE)


def test_lines_that_can_work_are_not(tmp_path):
    assert named(tmp_path, SOUND) == {}


def test_a_mods_own_effects_and_kinds_join_in(tmp_path):
    toml = """
        [spell.s]
        known.zap = true
        known.remove = true  # still on the board
        unknown.remove = true
        [food.f]
        effects.zap = true  # it needs a wand
        effects.wrapped.vanish = true
        [trigger.t]
        on = "snake_died"
        if = "cause == 'spell'"
        effects.score = 1
    """
    assert_names_the_commented(named(tmp_path, toml, PYTHON), toml)


def test_a_check_that_fails_is_blamed_on_its_line(tmp_path):
    (((file, _), (message,)),) = named(tmp_path, "[food.f]\neffects.odd = true", PYTHON).items()
    assert (file, "ZeroDivisionError" in message) == ("plugin.py", True)


def test_mods_check_warns_of_them(tmp_path):
    (problem,) = check([write_mod(tmp_path / "m", "[food.a]\neffects.vanish = true")]).problems
    assert (problem.line, problem.warning) == (2, True)
    assert problem.message.startswith("food.a.effects.vanish cannot work: it needs a creature")


def test_no_shipped_mod_has_one():
    installed = glowsnake.load()._build.installed
    others = [mod for mod in installed.mods.values() if mod.id != "munch"]
    for mods in (others, [installed.mods["munch"]]):  # it switches some of the others off
        catalog = catalog_with(installed, mods, safe=False)
        assert {catalog.mods[mod.id].state for mod in mods} == {"on"}
        assert list(useless_lines(catalog, mods)) == []
