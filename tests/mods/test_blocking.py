"""Creatures that block a snake, and those of a level that remembers."""

import pytest

import glowsnake
from glowsnake import Direction
from glowsnake.tools.useless_lines import useless_lines
from support.modding import write_mod

MOD = '''
[ruleset.yard]
level = "yard"
[level.yard]
remembers = true
creatures.box = [[2, 0], [4, 0]]
legend = { g = "post", w = "nest" }
board = """
> A . . . . . .
. . . . . . . .
. . g . . w . w
"""
[level.away]
board = "> A . . . ."
[tile.post]
[tile.nest]

[creature.box]
moves = "still"
blocks = true
at_bump = { push = 1, score = 1 }
[creature.guard]
count = 1
starts_on = "post"
moves = "still"
blocks = true
at_bump.say = "Halt"
[creature.wasp]
count = 2
starts_on = "nest"
health = 3
every_s = 0.1
[creature.dog]
moves = "still"
blocks = true
'''


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    catalog = glowsnake.load([write_mod(tmp_path_factory.mktemp("mods") / "m", MOD)])
    assert catalog.problems == ()
    return catalog


@pytest.fixture
def game(catalog):
    return catalog.new_game("yard", seed=1, strict=True)


def creatures(game, name):
    return [each for each in game.emit("creatures_all") if each.id == f"m:{name}"]


def test_a_box_is_pushed_as_far_as_the_next_and_an_ai_knows_that_it_blocks(game):
    you = game.snakes[0]
    assert game.view(you).option(Direction.RIGHT).blocked
    game.advance(500)
    assert [box.cell for box in creatures(game, "box")] == [(3, 0), (4, 0)]
    assert (you.head, you.alive, you.score) == ((2, 0), True, 4)


def test_a_guard_speaks_once_to_a_snake_that_goes_on_pushing(game):
    game.set_body(game.snakes[0], [(1, 2), (0, 2)])
    game.advance(100)
    assert game.choice.text == "Halt"
    game = game.catalog.restore(game.snapshot(), strict=True)
    game.choose(0)
    game.advance(500)
    assert (game.choice, game.snakes[0].head) == (None, (1, 2))


@pytest.mark.parametrize(("owned", "head"), [(True, (2, 1)), (False, (1, 1))])
def test_only_its_owner_passes(game, owned, head):
    you = game.snakes[0]
    game.set_body(you, [(1, 1), (0, 1)])
    game.apply({"release": {"name": "dog", "at": "tail", "owned": owned}}, you)
    creatures(game, "dog")[0].move((2, 1))
    game.advance(100)
    assert you.head == head


def test_a_level_remembers_the_dead_the_hurt_and_the_pushed(game):
    game.advance(300)
    dead, hurt = creatures(game, "wasp")
    dead.hurt(3)
    hurt.apply({"hurt": 1, "add": {"creature": {"m:stings": 4}}})
    hurt.move((0, 1))
    game.apply({"level": "away"})
    assert game.emit("creatures_all") == []
    game = game.catalog.restore(game.snapshot(), strict=True)
    game.apply({"level": "yard"})
    (wasp,) = creatures(game, "wasp")
    assert (wasp.cell, wasp.health, wasp.max_health, wasp.vars) == ((7, 2), 2, 3, {"m:stings": 4})
    assert [box.cell for box in creatures(game, "box")] == [(3, 0), (4, 0)]


SIGNS = '''
[ruleset.pair]
level = "pair"
seats = ["human", "human"]
spawn.main = false
[level.pair]
legend = { s = "sign" }
board = """
> A s .
. . . .
> B s .
"""
[tile.sign]
blocks = true
'''


@pytest.mark.parametrize(
    "speech", ['at_bump.say = "Stop"', '[trigger.read]\non = "tile_bumped"\neffects.say = "Stop"']
)
def test_each_of_two_players_reads_a_sign_once_whatever_makes_it_speak(tmp_path, speech):
    game = glowsnake.load([write_mod(tmp_path / "m", SIGNS + speech)]).new_game("pair")
    readers = []
    for _ in range(4):
        game = game.catalog.restore(game.snapshot())
        game.advance(game.rules.interval_ms)
        while game.choice:
            readers.append(game.choice.seat)
            game.choose(0)
    assert readers == [0, 1]


def test_a_creature_that_a_level_puts_off_its_board_is_reported_and_left_out(tmp_path):
    catalog = glowsnake.load([write_mod(tmp_path / "m", MOD.replace("[4, 0]]", "[8, 0]]"))])
    [problem] = useless_lines(catalog, [catalog._build.installed.mods["m"]])
    assert "[8, 0] is off the board" in problem.message
    assert [box.cell for box in creatures(catalog.new_game("yard"), "box")] == [(2, 0)]


def test_a_save_does_not_throw_the_dice_of_a_creatures_timer(tmp_path):
    timer = '[creature.wasp.timers.buzz]\nevery_s = "random(1, 9)"\neffects.score = 1\n'
    catalog = glowsnake.load([write_mod(tmp_path / "m", MOD + timer)])
    game = catalog.new_game("yard", seed=1, strict=True)
    assert catalog.restore(game.snapshot()).digest() == game.digest()
