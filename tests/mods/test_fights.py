"""Creatures with health, size and counters; their meetings; strikes; and bumps."""

import random

import pytest

import glowsnake
from glowsnake import DEADLY, Direction, Replay
from glowsnake.tools.useless_lines import useless_lines
from support.modding import errors, write_mod

ARENA = """
[ruleset.field]
size = [20, 9]
interval_ms = 100
lives = 50

[level.vault]
board = "> A . . . . . ."

[tile.trap]
[tile.sign]
blocks = true
at_bump = { score = 1, say = "Hello" }
[tile.bell]
blocks = true
at_bump.score = 1
[tile.lever]
extends = "bell"
bump_once = true

[creature.boss]
health = 3
covers = 3
moves = "still"
effects = { hurt = 1, add.creature.hits = 1, set.game.left = "creature.health" }
at_death = { score = "100 + creature.vars.hits", spawn = { name = "pear", radius = 0 } }
[creature.gatekeeper]
extends = "boss"
health = 1
at_death = { level = "vault" }
[creature.wary]
extends = "boss"
safe_s = 1
[creature.turtle]
health = 9
moves = "still"
hurt_if = "creature.from_behind"
effects.when = { if = "creature.from_behind", then.hurt = 1, otherwise.die = "turtle" }
[creature.hydra]
health = 10
moves = "still"
phases = [
  { at_health = 7, into = "angry", effects.add.game.phases = 1 },
  { at_health = 5, effects.add.game.phases = 1 },
]
at_death.add.game.deaths = 1
[creature.angry]
moves = "still"
timers.roar = { every_s = 0.1, first_s = 0.03, effects.add.game.roars = 1 }
[creature.dazed]
moves = "still"
[creature.phoenix]
health = 1
moves = "still"
at_death.morph = "ember"
[creature.ember]
health = 2
moves = "still"

[creature.shot]
moves = "straight"
every_s = 0.1
meets."*" = { hurt = 1, add.game.met = 1 }
[creature.arrow]
extends = "shot"
meets.boss = { hurt = 2, vanish = true, set.game.left = "met.health" }
[creature.mine]
moves = "still"
meets.shot = { for_met.vanish = true, vanish = true }
[creature.gunner]
health = 5
covers = 3
moves = "still"
at_start.release = { name = "shot", at = "source", heading = "all" }
[creature.bull]
health = 5
covers = 3
moves = "straight"
every_s = 0.1
meets.trap = { hurt = 1, remove = true }
meets.wall = { hurt = 2, morph = "dazed" }
[creature.giant]
covers = 3
moves = "chase"
every_s = 0.1
effects.die = "giant"
[creature.bomb]
moves = "still"
lifetime_s = 0.3
at_end.each_creature = { within = 2, effects.hurt = 1 }
[creature.fuse]
moves = "still"
at_start.after.seconds = 0.5
at_start.after.effects = { vanish = true, stamp = { name = "trap", reach = 0 } }

[creature.pet]
health = 2
moves = "chase"
every_s = 0.1
aims_at = "owner"
keeps = 2
travels = true
[creature.cat]
moves = "chase"
every_s = 0.1
aims_at = "dazed"
meets.dazed.for_met.vanish = true
[creature.termite]
extends = "cat"
aims_at = "wall"
meets.wall.remove = true
[creature.sheep]
moves = "flee"
every_s = 0.1
fenced = true
timers.caught = { every_s = 1, if = "not creature.moving", effects.everyone.score = 3 }
[creature.ball]
moves = "still"
effects.push = 3
meets.trap = { vanish = true, everyone.score = 7 }

[strike.slam]
warns_s = 0.25
effects.die = "slam"
at_body.score = 1
at_creature.hurt = 1
[strike.ray]
shape = "beam"
warns_s = 0.1
leaves = "trap"
"""


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    catalog = glowsnake.load([write_mod(tmp_path_factory.mktemp("mods") / "arena", ARENA)])
    assert catalog.problems == ()
    return catalog


@pytest.fixture
def game(catalog):
    """The snake's head is at (4, 4), and faces right."""
    game = catalog.new_game("field", seed=1, strict=True)
    game.set_body(game.snakes[0], [(4, 4), (3, 4), (2, 4)])
    return game


def freeze(game):
    game.give(game.snakes[0], "frozen")


def put(game, name, cell, **more):
    game.remove(marker := game.place("pear", cell))
    before = game.emit("creatures_all")
    game.apply({"release": {"name": name, "at": "source", **more}}, game.snakes[0], marker)
    return next(each for each in game.emit("creatures_all") if each not in before)


def value(game, formula):
    return game.calculate(f"arena: {formula}")


def test_each_cell_of_a_large_creature_counts_and_it_dies_where_it_stands(game):
    boss = put(game, "boss", (7, 3))
    game.advance(200)
    assert (boss.health, value(game, "game.vars.left"), boss.vars) == (2, 2, {"arena:hits": 1})
    assert [value(game, f"{word}('boss')") for word in ("count", "health", "defeated")] == [1, 2, 0]
    game.advance(200)
    assert [value(game, f"{word}('boss')") for word in ("count", "health", "defeated")] == [0, 0, 1]
    assert (boss.alive, game.snakes[0].score) == (False, 102)
    assert [food.cell for food in game.foods] == [(7, 3)]


def test_a_death_can_change_the_level_and_the_tally_and_a_pet_come_along(game):
    put(game, "gatekeeper", (6, 4))
    (pet := put(game, "pet", (0, 0), owned=True)).hurt()
    game.advance(100)
    assert (game.level.id, value(game, "defeated('gatekeeper')")) == ("arena:vault", 1)
    assert (game.emit("creatures_all"), pet.health, pet.cell) == ([pet], 1, game.snakes[0].tail)


def test_it_is_safe_for_a_while_after_a_hit(game):
    wary = put(game, "wary", (6, 4))
    game.advance(1099)
    wary.hurt()
    assert (wary.health, wary.vars) == (2, {"arena:hits": 1})
    game.advance(1)
    wary.hurt()
    assert wary.health == 1


@pytest.mark.parametrize(("faces", "health"), [("right", 8), ("left", 9), ("up", 9)])
def test_a_weak_back_is_so_for_heads_shots_and_ais(game, faces, health):
    turtle, snake = put(game, "turtle", (5, 4), heading=faces), game.snakes[0]
    assert game.view(snake).option(Direction.RIGHT).deadly == (health == 9)
    game.step()
    assert (turtle.health, snake.deaths) == (health, health - 8)
    freeze(game)
    other = put(game, "turtle", (15, 0), heading=faces)
    put(game, "shot", (13, 0), heading="right")
    game.advance(300)
    assert other.health == health


def test_each_phase_begins_once_and_outlasts_a_daze(game):
    freeze(game)
    (hydra := put(game, "hydra", (9, 1))).hurt(6)
    hydra.hurt(1)
    assert (hydra.id, hydra.health, value(game, "game.vars.phases")) == ("arena:angry", 3, 2)
    game.advance(230)
    hydra.apply({"morph": {"into": "dazed", "seconds": 1}})
    game.advance(900)
    assert (hydra.id, value(game, "game.vars.roars")) == ("arena:dazed", 3)
    game.advance(400)
    assert (hydra.id, value(game, "game.vars.roars") > 3) == ("arena:angry", True)
    hydra.hurt(-99)
    assert hydra.health == 10
    hydra.hurt(99)
    assert (value(game, "game.vars.deaths"), value(game, "defeated('hydra')")) == (1, 1)


def test_a_morph_at_death_is_a_second_life(game):
    (bird := put(game, "phoenix", (9, 1))).hurt()
    assert (bird.id, bird.health, value(game, "defeated('phoenix')")) == ("arena:ember", 2, 0)
    bird.hurt(2)
    assert (bird.alive, value(game, "defeated('phoenix')")) == (False, 1)


def test_a_shot_hits_a_large_creature_once_and_anything_else_without_harm(game):
    freeze(game)
    boss, dazed = put(game, "boss", (10, 1)), put(game, "dazed", (13, 1))
    game.place("apple", (14, 1))
    put(game, "shot", (7, 1), heading="right")
    game.advance(800)
    assert (boss.health, dazed.alive, value(game, "game.vars.met")) == (2, True, 3)


def test_the_closest_match_runs_and_rewards_the_owner(game):
    freeze(game)
    boss = put(game, "boss", (10, 1))
    for left in (1, 0):
        arrow = put(game, "arrow", (7, 1), heading="right", owned=True)
        game.advance(200)
        assert (arrow.alive, value(game, "game.vars.left")) == (False, left)
    assert (boss.alive, game.snakes[0].score, value(game, "game.vars.met")) == (False, 100, 0)


def test_both_act_in_a_meeting_whichever_has_moved(game):
    freeze(game)
    put(game, "mine", (9, 1))
    put(game, "shot", (7, 1), heading="right")
    game.advance(200)
    assert (game.emit("creatures_all"), value(game, "game.vars.met")) == ([], 1)


def test_its_own_shots_do_not_hit_it(game):
    freeze(game)
    gunner = put(game, "gunner", (12, 4))
    game.advance(250)
    assert sorted(game.emit("creatures_of", name="arena:shot")) == [
        (9, 4),
        (12, 1),
        (12, 7),
        (15, 4),
    ]
    assert gunner.health == 5


def test_any_part_of_it_can_be_led_into_a_trap_or_a_wall(game):
    freeze(game)
    game.place("trap", (12, 0))
    game.place("wall", (15, 2))
    bull = put(game, "bull", (9, 1), heading="right")
    game.advance(1000)
    assert (bull.id, bull.cell, bull.health, game.find("trap")) == ("arena:dazed", (13, 1), 2, [])


@pytest.mark.parametrize(("gap", "deaths"), [(2, 0), (3, 1)])
def test_a_large_one_needs_a_gap_of_its_size(game, gap, deaths):
    freeze(game)
    for y in range(gap, 9):
        game.place("wall", (9, y))
    giant = put(game, "giant", (19, 8))
    assert giant.cell == (18, 7)
    while game.now_ms < 4000 and not game.snakes[0].deaths:
        game.advance(100)
    assert game.snakes[0].deaths == deaths


def test_ais_see_all_of_a_large_one(game):
    put(game, "giant", (6, 4)).apply({"veer": "left"})
    hazards = game.view(game.snakes[0]).hazards
    assert [hazards[x, y] for x in (4, 5, 6) for y in (3, 4, 5)] == [DEADLY] * 9


def test_a_bomb_reaches_the_nearest_part_of_a_creature(game):
    freeze(game)
    near, far = put(game, "boss", (12, 4)), put(game, "boss", (13, 1))
    put(game, "bomb", (9, 4))
    game.advance(500)
    assert (near.health, far.health) == (2, 3)


def test_a_delayed_effect_keeps_its_creature_and_its_place_through_a_save(catalog, game):
    put(game, "fuse", (9, 1))
    game = catalog.restore(game.snapshot(), strict=True)
    game.advance(500)
    assert (game.emit("creatures_all"), [tile.cell for tile in game.tiles]) == ([], [(9, 1)])


def test_each_sort_of_aim(game):
    freeze(game)
    game.place("wall", (19, 8))
    pet, prey = put(game, "pet", (12, 4), owned=True), put(game, "dazed", (0, 0))
    put(game, "cat", (9, 0))
    put(game, "termite", (15, 6))
    game.advance(1500)
    assert (pet.cell, prey.alive, game.tiles) == ((6, 4), False, [])


def test_a_body_fences_a_sheep_in(game):
    freeze(game)
    game.set_body(game.snakes[0], [(2, 0), (1, 0), (1, 1), (0, 1), (0, 2)])
    penned, free = put(game, "sheep", (0, 0)), put(game, "sheep", (5, 5))
    game.advance(1000)
    assert (penned.cell, free.cell != (5, 5), game.snakes[0].score) == ((0, 0), True, 3)


def test_a_ball_is_pushed_into_its_goal(game):
    game.place("trap", (10, 4))
    ball = put(game, "ball", (5, 4))
    game.step()
    assert ball.cell == (8, 4)
    game.advance(300)
    assert (ball.alive, game.snakes[0].score) == (False, 7)


def test_a_strike_warns_and_then_hits_heads_bodies_and_creatures(game):
    snake, boss = game.snakes[0], put(game, "boss", (3, 2))
    game.apply({"strike": "slam"}, snake)
    assert len({mark.at for mark in game.scene().marks if mark.size < 1 and not mark.glide}) == 9
    assert DEADLY / 2 < game.view(snake).hazards[5, 4] < 0
    game.advance(100)
    assert game.view(snake).option(Direction.UP).deadly
    turned = game.fork()
    turned.turn(turned.snakes[0], Direction.UP)
    for each in (game, turned):
        each.advance(150)
    assert (snake.deaths, snake.score, boss.health) == (0, 1, 2)
    assert turned.snakes[0].died_of == "slam"


def test_a_beam_goes_toward_a_head_as_far_as_a_wall(game):
    freeze(game)
    game.place("wall", (8, 3))
    put(game, "dazed", (11, 3)).apply({"strike": "ray"})
    game.advance(100)
    assert sorted(tile.cell for tile in game.find("trap")) == [(8, 3), (9, 3), (10, 3)]


@pytest.mark.parametrize(("tile", "bumps"), [("bell", 4), ("lever", 1), ("sign", 1)])
def test_pushing_on_bumps_again_unless_it_is_once_or_stops_the_game(game, tile, bumps):
    snake = game.snakes[0]
    game.place(tile, (5, 4))
    for _ in range(4):
        game.step()
    assert (snake.head, snake.score) == ((4, 4), bumps)
    game.place(tile, (4, 3))
    for way in (Direction.UP, Direction.RIGHT):
        game.turn(snake, way)
        game.step()
    assert snake.score == bumps + 2


def test_an_edit_renames_a_wounded_creature_and_gives_it_a_timer(game, tmp_path):
    freeze(game)
    put(game, "hydra", (9, 1)).hurt()
    new = '[creature.worm]\nrenamed_from = ["hydra"]\n'
    new += "timers.t = { every_s = 0.1, effects.hurt = 1 }"
    edited = glowsnake.load([write_mod(tmp_path / "arena", ARENA.replace("[creature.hydra]", new))])
    game = edited.carry_over(game)
    game.advance(200)
    (worm,) = game.emit("creatures_all")
    assert (worm.id, value(game, "health('worm')"), game.problems) == ("arena:angry", 7, ())


def test_python_fights_through_objects_and_a_replay_repeats_it(tmp_path):
    toml = """
        [creature.imp]
        count = 2
        health = 2
        [trigger.bounty]
        on = "creatures_died"
        if = "creature.id == 'imp'"
        effects.score = "creature.max_health"
    """
    code = """
        from glowsnake import hookimpl
        @hookimpl
        def snake_moved(game, snake):
            for each in game.emit("creatures_all")[:1]:
                each.hurt(1, snake)
        @hookimpl
        def creatures_hurt(mod, which, amount):
            mod.store.setdefault("seen", []).append((which.serial, which.health, amount))
    """
    catalog = glowsnake.load([write_mod(tmp_path / "m", toml, python=code)])
    game = catalog.new_game("classic", seed=1, strict=True)
    game.emit("creatures_all")[1].hurt()
    for _ in range(3):
        game.step()
    assert (game.snakes[0].score, game.emit("creatures_all")) == (4, [])
    assert game._world.mod("m").store["seen"] == [(2, 1, 1), (1, 1, 1), (1, 0, 1), (2, 0, 1)]
    replay = Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert (replay.mismatch, replay.game.digest()) == (None, game.digest())


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("health = 0", "more than 0"),
        ("covers = 10", "at most 9"),
        ('aims_at = "ownr"', '"owner"'),
        ("aims_at = []", "a list of up to 16"),
        ("meets.bos.hurt = 1", 'Did you mean "boss"'),
        ('effects.score = "creature.helth"', 'Did you mean "creature.health"'),
        ("effects.score = \"count('bos')\"", 'Did you mean "boss"'),
    ],
)
def test_a_mistake_is_named(tmp_path, line, words):
    (problem,) = errors(glowsnake.load([write_mod(tmp_path / "m", f"[creature.boss]\n{line}")]))
    assert (problem.line, words in problem.message) == (2, True), problem.message


def test_lines_that_cannot_work_are_named(tmp_path):
    toml = """
        [tile.t]
        solid = true
        at_bump.score = 1
        [meter.m]
        value = "creature.health"
        [creature.c]
        every_s = "1 / (1 + creature.health)"
        timers.t = { every_s = "1 + creature.x", if = "creature.y", effects.hurt = 1 }
    """
    catalog = glowsnake.load([write_mod(tmp_path / "m", toml)])
    found = useless_lines(catalog, [catalog._build.installed.mods["m"]])
    tile, meter = (problem.message for problem in found)
    assert tile == "tile.t.at_bump cannot work: it needs blocks = true."
    assert meter.endswith("never a creature here, so its health is 0. Write health('NAME').")


@pytest.fixture(scope="module")
def examples():
    return glowsnake.load(enable=["warden", "pet", "bricks", "winged", "masonry"])


@pytest.mark.parametrize("ruleset", ["warden", "walkies", "bricks"])
def test_saves_forks_and_replays_of_the_examples_are_exact(examples, ruleset):
    seats = ["human", "greedy"]
    game = examples.new_game(ruleset, seed=2, seats=seats, rules={"lives": 50}, strict=True)
    keys, twin = random.Random(2), None
    for turn in range(40):
        if turn == 5 and ruleset == "warden":
            game.emit("creatures_all")[0].hurt(2)
        if turn == 18:  # a strike is waiting
            twin = examples.restore(game.snapshot(), strict=True)
            assert game.fork().scene().marks == game.scene().marks
            game.fork().advance(1500)
        way = keys.choice(list(Direction))
        for each in filter(None, (game, twin)):
            each.turn(each.snakes[0], way)
            each.advance(233)
    assert (twin.digest(), twin.scene().marks) == (game.digest(), game.scene().marks)
    replay = Replay(examples, game.replay())
    replay.seek(replay.length_ms)
    assert (replay.mismatch, replay.game.digest()) == (None, game.digest())


STATUES = """
[level.crypt]
board = "> A . . . . . . . . . .\\n. . . . . . . . . . . ."
creatures.statue = [[10, 1]]
[ruleset.crypt]
level = "crypt"
[creature.statue]
moves = "chase"
[creature.stone]
moves = "still"
"""


@pytest.mark.parametrize("health", ["", "health = 1\n"])
def test_a_creature_that_turns_still_makes_no_more_moves(tmp_path, health):
    toml = STATUES.replace("[creature.stone]", health + "[creature.stone]")
    game = glowsnake.load([write_mod(tmp_path / "m", toml)]).new_game("crypt", strict=True)
    game.apply({"morph": {"every": ["statue"], "into": "stone"}})
    game.advance(500)
    assert [each.cell for each in game.emit("creatures_all")] == [(10, 1)]


def test_distance_finds_the_nearest_creature(tmp_path):
    game = glowsnake.load([write_mod(tmp_path / "m", STATUES)]).new_game("crypt", strict=True)
    found = [game.calculate(f"distance('{name}')", game.snakes[0]) for name in ("statue", "stone")]
    assert found == [10, 12 + 2]
