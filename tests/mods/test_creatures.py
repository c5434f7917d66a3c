"""Creatures written in TOML alone, and the games that are made with them."""

import random

import pytest

import glowsnake
from glowsnake import DEADLY, Direction, Replay
from support.modding import errors, write_mod

ZOO = """
[ruleset.field]
size = [20, 9]
interval_ms = 100
lives = 50

[ruleset.zoo]
extends = "field"
size = [16, 12]
walls = "wrap"
scatter.wall = 8
spawn.main.foods.apple = 1

[creature.bat]
ruleset = "zoo"
count = 4
every_s = 0.07
effects.die = "bat"

[creature.wolf]
extends = "bat"
count = 2
every_s = "game.pace * 1.7"
moves = "chase"
strays = 0.2
at_body.sever = true

[creature.guard]
extends = "bat"
moves = "patrol"
every_s = 0.1

[creature.hunter]
every_s = 0.1
moves = "chase"

[creature.glowworm]
moves = "still"
light = 2.5

[creature.seer]
extends = "hunter"
ahead = 4

[creature.nipper]
extends = "hunter"
aims_at = "tail"

[creature.dozy]
extends = "hunter"
moves = "still"

[creature.coward]
extends = "hunter"
moves = "flee"

[creature.ghost]
extends = "hunter"
passes = ["wall"]

[creature.locust]
extends = "hunter"
aims_at = "food"
meets.apple.remove = true

[creature.dart]
every_s = 0.1
moves = "straight"
effects = { die = "dart", vanish = true }

[creature.shuttle]
every_s = 0.1
moves = "patrol"

[creature.sleeper]
rests_s = 5

[creature.pigeon]
every_s = 0.1
moves = "home"

[creature.mayfly]
lifetime_s = 1

[creature.prize]
moves = "still"
effects = { score = 9, vanish = true }

[creature.broken]
every_s = "0.1 / (1 - game.vars.fault)"

[trigger.fault]
on = "snake_died"
ruleset = "field"
if = "cause == 'fault'"
effects.set.game.fault = 1
"""


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    zoo = write_mod(tmp_path_factory.mktemp("mods") / "zoo", ZOO)
    catalog = glowsnake.load([zoo], enable=["ghosts", "blaster", "squads"])
    assert catalog.problems == ()
    return catalog


def field(catalog, *, still=True, strict=True):
    game = catalog.new_game("field", seed=1, strict=strict)
    game.set_body(game.snakes[0], [(10, 4), (9, 4), (8, 4)])
    if still:
        game.give(game.snakes[0], "frozen")
    return game


def release(game, name, cell, heading=Direction.RIGHT):
    """From a food, or to give it a heading, from a head that is put there for the moment."""
    if game.catalog.get("creature", name).moves not in ("straight", "patrol"):
        game.remove(food := game.place("pear", cell))
        game.apply({"release": {"name": name, "at": "source"}}, source=food)
        return
    snake = game.snakes[0]
    body = snake.body
    game.set_body(snake, [cell], heading)
    game.apply({"release": {"name": name, "at": "head"}}, snake)
    game.set_body(snake, body)


def cells(game, name):
    return game.emit("creatures_of", name=f"zoo:{name}")


@pytest.mark.parametrize(
    ("name", "start", "ms", "end"),
    [
        ("hunter", (10, 0), 350, (10, 4)),
        ("seer", (14, 0), 350, (14, 4)),
        ("nipper", (8, 0), 350, (8, 4)),
        ("dozy", (3, 3), 900, (3, 3)),
        ("shuttle", (0, 6), 450, (0, 5)),
    ],
)
def test_each_way_of_moving(catalog, name, start, ms, end):
    release(game := field(catalog), name, start, Direction.DOWN)
    game.advance(ms)
    assert cells(game, name) == [end]


def test_one_that_flees_gets_further_with_each_move(catalog):
    release(game := field(catalog), "coward", (11, 4))
    game.advance(550)
    ((x, y),) = cells(game, "coward")
    assert abs(x - 10) + abs(y - 4) == 7


@pytest.mark.parametrize(("name", "moves"), [("hunter", 8), ("ghost", 4)])
def test_a_wall_must_be_gone_round_unless_it_is_passed(catalog, name, moves):
    game = field(catalog)
    for x in (9, 10, 11):
        game.place("wall", (x, 2))
    release(game, name, (10, 0))
    game.advance(moves * 100 - 51)
    assert cells(game, name) != [(10, 4)]
    game.advance(1)
    assert cells(game, name) == [(10, 4)]


def test_it_can_eat_a_food(catalog):
    game = field(catalog)
    game.place("apple", (2, 7))
    release(game, "locust", (2, 1))
    game.advance(600)
    assert game.foods == []


def test_a_wall_a_lifetime_and_a_new_round_end_it(catalog):
    game = field(catalog)
    for name in ("dart", "mayfly", "dozy"):
        release(game, name, (15, 0))
    assert len(game.scene().marks) == 3
    game.advance(1200)
    assert (len(game.scene().marks), cells(game, "dozy")) == (1, [(15, 0)])
    game.start_round()
    assert game.scene().marks == ()


@pytest.mark.parametrize("gap", [3, 4])
def test_a_head_and_a_creature_never_slip_through_each_other(catalog, gap):
    release(game := field(catalog, still=False), "dart", (10 + gap, 4), Direction.LEFT)
    game.advance(300)
    assert (game.snakes[0].died_of, cells(game, "dart")) == ("dart", [])


def test_a_morph_wears_off(catalog):
    release(game := field(catalog), "shuttle", (0, 0))
    game.apply({"morph": {"every": ["shuttle"], "into": "dozy", "seconds": 1}})
    game.advance(900)
    assert (len(cells(game, "dozy")), cells(game, "shuttle")) == (1, [])
    game.advance(200)
    assert (cells(game, "dozy"), len(cells(game, "shuttle"))) == ([], 1)


def test_a_morph_wakes_one_that_rests_and_home_turns_it_back(catalog):
    release(game := field(catalog), "sleeper", (0, 0))
    game.apply({"morph": {"every": ["sleeper"], "into": "pigeon"}})
    game.advance(100)
    assert cells(game, "pigeon") in ([(0, 1)], [(1, 0)])
    game.advance(1000)
    assert (cells(game, "pigeon"), cells(game, "sleeper")) == ([], [(0, 0)])


def test_it_glides_evenly_and_is_drawn_on_the_cell_that_it_has(catalog):
    release(game := field(catalog), "shuttle", (0, 0))
    for ms in range(10, 500, 10):
        game.advance(10)
        (mark,) = game.scene().marks
        x, _, since, until = mark.glide
        drawn = x + (mark.at[0] - x) * (ms - since) / (until - since)
        assert drawn == pytest.approx(ms / 100)
        assert abs(drawn - cells(game, "shuttle")[0][0]) <= 0.5


def test_a_board_holds_a_thousand(catalog):
    game = field(catalog)
    for _ in range(2):
        game.apply({"release": {"name": "dozy", "count": 600}})
    assert len(cells(game, "dozy")) == 1000


def test_a_formula_that_fails_stops_only_its_own_kind(catalog):
    game = field(catalog, strict=False)
    release(game, "broken", (0, 8))
    release(game, "shuttle", (0, 0))
    game.kill(game.snakes[0], "fault")
    game.advance(460)
    assert (cells(game, "broken"), cells(game, "shuttle")) == ([], [(5, 0)])
    assert ["divides by zero" in problem.message for problem in game.problems] == [True]


def test_a_mistake_is_named(tmp_path):
    mod = write_mod(tmp_path / "m", '[creature.x]\nmoves = "chace"\nmeets.aple.remove = true')
    first, second = errors(glowsnake.load([mod]))
    assert (first.line, second.line) == (2, 3)
    assert '"chase"' in first.message
    assert 'Did you mean "apple"' in second.message


def test_a_save_opens_after_its_kind_has_been_renamed_or_removed(catalog, tmp_path):
    game = field(catalog)
    release(game, "shuttle", (0, 0))
    release(game, "mayfly", (0, 8))
    edited = ZOO.replace("[creature.shuttle]", '[creature.tram]\nrenamed_from = ["shuttle"]')
    edited = edited.replace("[creature.mayfly]", "[creature.other]")
    game = glowsnake.load([write_mod(tmp_path / "zoo", edited)]).restore(game.snapshot())
    game.advance(300)
    assert (cells(game, "tram"), len(game.scene().marks)) == ([(3, 0)], 1)


def test_an_ai_goes_for_a_creature_that_helps(catalog):
    release(game := field(catalog, still=False), "prize", (3, 1))
    game.autopilot()
    game.advance(2000)
    assert game.snakes[0].score == 9


def test_a_move_that_the_view_calls_deadly_is_so(catalog):
    """And a move onto a cell that it gives no warning for is safe."""
    game, seen = catalog.new_game("zoo", seed=3, strict=True), {True: 0, False: 0}
    snake, keys = game.snakes[0], random.Random(1)
    for _ in range(120):
        game.advance(snake.due_ms - game.now_ms - 1)
        view = game.view(snake)
        for option in view.options():
            fork, harm = game.fork(), view.hazards.get(option.cell, 0)
            fork.turn(twin := fork.snakes[0], option.direction)
            fork.advance(1)
            if twin.moves > snake.moves and twin.deaths == snake.deaths:
                fork.advance(100)
            if twin.moves > snake.moves and (harm <= DEADLY or not (harm or option.deadly)):
                late = twin.moves > snake.moves + 1 and twin.deaths > snake.deaths
                if not late:  # else its following move may be to blame
                    assert (twin.deaths > snake.deaths) == option.deadly
                    seen[option.deadly] += 1
        safe = [option.direction for option in view.options() if not option.deadly]
        game.turn(snake, keys.choice(safe or [snake.heading]))
        game.advance(1)
    assert min(seen.values()) > 5


@pytest.mark.parametrize("ruleset", ["zoo", "ghosts", "blaster", "squads"])
def test_saves_forks_and_replays_are_exact(catalog, ruleset):
    game = catalog.new_game(ruleset, seed=2, seats=["human", "survivor", "greedy"], strict=True)
    keys, twin = random.Random(2), None
    for turn in range(40):
        if turn == 25:
            twin = catalog.restore(game.snapshot(), strict=True)
            assert game.fork().scene().marks == game.scene().marks
            game.fork().advance(500)
        way = keys.choice(list(Direction))
        for each in filter(None, (game, twin)):
            each.turn(each.snakes[0], way)
            for action in each.actions:
                each.act(each.snakes[0], action)
            each.advance(233)
    assert (twin.digest(), twin.scene().marks) == (game.digest(), game.scene().marks)
    replay = Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert (replay.mismatch, replay.game.digest()) == (None, game.digest())


def test_ais_shoot_in_blaster(catalog):
    game = catalog.new_game("blaster", seed=1, seats=["greedy", "survivor", "hunter"], strict=True)
    hits = []
    game.watch(lambda name, event: name == "creatures_touched" and hits.append(event["creature"]))
    game.advance(20_000)
    assert set(hits) == {"blaster:shot"}


def test_a_creature_lights_the_dark(catalog):
    game = field(catalog)
    release(game, "glowworm", (3, 2))
    game.apply({"darken": {"radius": 4}})
    assert sorted(light.radius for light in game.scene().lights) == [2.5, 4]
