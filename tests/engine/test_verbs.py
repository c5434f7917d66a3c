import dataclasses
import json

import pytest

from glowsnake import Direction, GlowsnakeError, load


@pytest.fixture(scope="module")
def catalog():
    return load()


@pytest.fixture
def game(catalog):
    return catalog.new_game("", seed=0, strict=True)


def test_items_are_placed_moved_and_removed_only_where_they_fit(game):
    apple, wall = game.place("apple", (0, 0)), game.place("wall", (1, 0))
    for taken in (apple.cell, wall.cell, game.snakes[0].head):
        assert game.place("pear", taken) is None
    assert (game.move(apple, (1, 0)), game.move(apple, (2, 0))) == (False, True)
    assert (game.items_at((0, 0)), game.items_at((2, 0))) == ([], [apple])
    game.remove(apple)
    game.remove(apple)
    assert (game.foods, game.move(apple, (3, 0)), game.altered) == ([], False, {"edited"})


def test_a_solid_tile_can_stand_on_a_floor(game):
    floor, wall = game.place("portal", (11, 7)), game.place("wall", (11, 7))
    assert game.items_at((11, 7)) == [wall, floor]
    game.step()
    assert game.snakes[0].died_of == "wall"


def test_timers_for_one_instant_fire_in_the_order_they_were_set(game):
    snake = game.snakes[0]
    game.after(50, {"score": -5}, snake)
    game.after(50, {"score": 2}, snake)
    game.advance(50)
    assert snake.score == 2


def test_a_new_round_keeps_scores_and_drops_timers(game):
    snake = game.snakes[0]
    game.apply({"score": 9, "grow": 5, "shield": 9}, snake)
    game.after(50, {"score": 1}, snake)
    game.start_round("pillars")
    game.step()
    assert (game.round, game.level.id, game.size) == (2, "levels:pillars", (32, 20))
    assert (snake.score, snake.length, snake.statuses) == (9, 3, {})


def test_an_ended_game_stands_still(game):
    game.end(game.snakes, "found_the_exit")
    digest = game.digest()
    game.turn(game.snakes[0], Direction.UP)
    game.step()
    game.advance(500)
    assert (game.ended, game.winners, game.digest()) == ("found_the_exit", game.snakes, digest)


def test_seats_join_up_to_eight(game):
    game.advance(130)
    joined = [game.join("greedy") for _ in range(7)]
    assert len({cell for snake in game.snakes for cell in snake.body}) == 24
    game.advance(99)
    assert joined[0].moves == 0
    game.advance(1)
    assert joined[0].moves == 1
    with pytest.raises(GlowsnakeError, match="8 seats"):
        game.join()


def test_an_action_has_a_cooldown_and_an_ai_may_use_it(modded):
    toml = "[action.cash]\nkey = 'q'\ncooldown_s = 0.25\neffects = { score = 1 }"
    code = """
        def spender(game, snake): game.act(snake, "cash")
        @hookimpl
        def register(registry): registry.ai(spender)
    """
    game = modded(toml, a=code).new_game("", seed=0, seats=["human", "spender"], strict=True)
    used = []
    for ms in (0, 249, 1, 450):
        game.advance(ms)
        used.append(game.act(game.snakes[0], "cash"))
    assert (used, [snake.score for snake in game.snakes]) == ([True, False, True, True], [3, 3])


@pytest.mark.parametrize(
    "call",
    [
        lambda game, snake: game.advance(-1),
        lambda game, snake: game.advance(0.5),
        lambda game, snake: game.turn(snake, "sideways"),
        lambda game, snake: game.kill(game.fork().snakes[0]),
        lambda game, snake: game.place("apple", (20, 0)),
        lambda game, snake: game.place("aple"),
        lambda game, snake: game.apply({"score": 1, "gorw": 1}, snake),
        lambda game, snake: game.apply({"speed": {"factor": 101, "seconds": 1}}, snake),
        lambda game, snake: game.after(float("nan"), {"score": 1}, snake),
        lambda game, snake: game.start_round("nowhere"),
        lambda game, snake: game.join("nobody"),
    ],
)
def test_a_bad_argument_is_refused_and_changes_nothing(game, call):
    before = game.replay()
    with pytest.raises(GlowsnakeError):
        call(game, game.snakes[0])
    assert game.replay() == before


def test_a_fork_is_steered_by_its_maker_and_leaves_the_original_alone(catalog):
    game = catalog.new_game("neon", seed=0, seats=["survivor", "greedy"])
    game.after(500, {"score": 1000}, game.snakes[0])
    digest, forks = game.digest(), [game.fork(seed) for seed in (1, 1, 2)]
    for fork in forks:
        fork.turn(fork.snakes[1], Direction.UP)
        fork.place("apple")
        fork.advance(500)
        assert [snake.heading for snake in fork.snakes] == ["right", "up"]
        assert fork.snakes[0].score >= 1000
    assert forks[0].digest() == forks[1].digest()
    assert forks[0].foods[-1].cell != forks[2].foods[-1].cell
    assert game.digest() == digest


def test_an_ai_can_search_in_forks(modded):
    code = """
        def tries(game, snake):
            for way in (snake.heading, *Direction):
                fork = game.fork(0)
                fork.turn(fork.snakes[0], way)
                fork.step()
                if fork.snakes[0].alive:
                    return way
        @hookimpl
        def register(registry): registry.ai(tries)
    """
    game = modded(a=code).new_game("", seed=0, seats=["tries"], strict=True)
    game.advance(5000)
    assert (game.over, game.moves) == (False, 50)


def test_the_scene_is_plain_data_that_shows_the_glide_and_the_events(game):
    snake = game.snakes[0]
    game.place("apple", (12, 7))
    game.place("poison_food", (0, 0))
    game.advance(125)
    game.turn(snake, Direction.UP)
    shown = game.scene().snakes[0]
    assert (shown.body, shown.vacated) == (tuple(snake.body), (8, 7))
    assert (shown.progress, shown.looking) == (0.25, "up")
    assert [food.harmful for food in game.scene().foods] == [False, True]
    game.move(game.foods[0], (11, 6))
    game.step()
    events = [(event.kind, event.text) for event in game.scene().events]
    assert events[-2:] == [("eat", ""), ("score", "+15")]
    game.advance(2000)
    scene = game.scene()
    assert (scene.ended, scene.snakes[0].body) == ("No lives left", ())
    assert json.loads(json.dumps(dataclasses.asdict(scene)))["size"] == [20, 15]
