import pytest

from glowsnake import Direction, Replay

RULESETS = [f"battlesnake{end}" for end in ("", "_royale", "_constrictor", "_wrapped")]
LEGEND = {"*": "ration", "~": "sauce"}


@pytest.fixture
def drawn(glowsnake):
    def game(board, health=(), ruleset="battlesnake", **moves):
        game = glowsnake.game(board, ruleset=ruleset, legend=LEGEND)
        for snake, points in zip(game.snakes, health, strict=False):
            snake.health = points
        glowsnake.play(game, **moves)
        return game

    return game


def test_a_meal_restores_health_and_doubles_the_tail_after_it_has_moved(drawn, glowsnake):
    game = drawn("> > A * . .\n. . . . . .", [1], A=".")
    (snake,) = game.snakes
    assert (snake.health, snake.body) == (100, [(3, 0), (2, 0), (1, 0), (1, 0)])
    assert game.scene().snakes[0].body == ((3, 0), (2, 0), (1, 0))
    glowsnake.play(game, A=".")
    assert (snake.health, snake.body) == (99, [(4, 0), (3, 0), (2, 0), (1, 0)])


def test_a_meal_keeps_the_turns_that_are_queued(glowsnake):
    board = "> > A . .\n. . * . .\n. . . . ."
    game = glowsnake.game(board, ruleset="battlesnake", legend=LEGEND, keys={"A": "DL"}, run_ms=440)
    assert game.snakes[0].head == (1, 1)


def test_the_hazard_costs_14_more_except_on_food(drawn, glowsnake):
    game = drawn("> > A ~ ~ ~\n. . . . . .", [40], A=".")
    assert game.snakes[0].health == 25
    game.place("ration", (4, 0))
    glowsnake.play(game, A=".")
    assert game.snakes[0].health == 100
    assert drawn("> > A ~\n. . . .", [15], A=".").snakes[0].died_of == "hazard"


def test_reversing_into_the_neck_kills(drawn):
    assert drawn("> > A .\n. . . .", A="L").snakes[0].died_of == "self"


@pytest.mark.parametrize(("health", "survives"), [(1, True), (2, False)])
def test_a_snake_that_starves_is_gone_before_collisions(drawn, health, survives):
    game = drawn("> > A . .\n> > B . .", [health], A=".", B="U")
    assert game.snakes[1].alive == survives


@pytest.mark.parametrize(("move", "survives"), [("U", True), ("R", False)])
def test_a_snake_that_leaves_the_board_is_gone_before_collisions(drawn, move, survives):
    game = drawn("> > A .\n> > B .", A=move, B="U")
    assert game.snakes[1].alive == survives


def test_equal_heads_both_die_with_no_winner_and_eat_the_food(drawn):
    game = drawn("> > A * B < <\n. . . . . . .", A=".", B=".")
    assert (game.over, game.winners, game.foods) == (True, (), [])


def test_the_longer_head_wins_the_game_and_the_food(drawn):
    game = drawn("> > > A * B < <\n. . . . . . . .", A=".", B=".")
    assert (game.winners, game.snakes[0].length) == ((game.snakes[0],), 5)


@pytest.mark.parametrize("seed", range(5))
def test_the_opening(glowsnake, seed):
    game = glowsnake.load().new_game("battlesnake", seed=seed, seats=["human"] * 8)
    starts = {(x, y) for x in (1, 5, 9) for y in (1, 5, 9)} - {(5, 5)}
    assert {tuple(snake.body) for snake in game.snakes} == {(cell,) * 3 for cell in starts}
    foods = {food.cell for food in game.foods}
    assert len(foods) == 9
    assert (5, 5) in foods
    assert all(any(abs(x - a) == abs(y - b) == 1 for a, b in foods) for x, y in starts)
    snake = game.snakes[0]
    back = snake.heading.opposite
    cell = back.beyond(snake.head)
    game.turn(snake, back)
    game.step()
    assert (snake.alive, snake.head) == (True, cell)


def test_constrictor_grows_from_the_second_move_and_has_no_food(glowsnake):
    game = glowsnake.load().new_game("battlesnake_constrictor", seed=1, seats=["survivor"])
    seen = []
    for _ in range(4):
        game.step()
        seen.append((game.snakes[0].length, game.snakes[0].health, len(game.foods)))
    assert seen == [(3, 100, 0), (4, 100, 0), (5, 100, 0), (6, 100, 0)]


def test_royale_closes_a_side_every_25_turns_and_new_food_avoids_heads(glowsnake):
    game = glowsnake.load().new_game("battlesnake_royale", seed=2, seats=["survivor"])
    hazards = []
    for _ in range(50):
        known = set(game.foods)
        game.step()
        hazards.append(len(game.find("sauce")))
        near = {way.beyond(game.snakes[0].head) for way in Direction}
        assert game.foods
        assert near.isdisjoint(food.cell for food in set(game.foods) - known)
    assert hazards[23:49] == [0] + [11] * 25
    assert hazards[49] in (21, 22)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_saves_and_replays_are_exact(glowsnake, ruleset):
    catalog = glowsnake.load()
    game = catalog.new_game(ruleset, seed=3, seats=["survivor"] * 3, strict=True)
    game.step()
    copy = catalog.restore(game.snapshot())
    for each in (game, copy):
        each.advance(15_000)
    replay = Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert (copy.digest(), replay.mismatch) == (game.digest(), None)


def test_other_rulesets_hear_nothing_of_it(glowsnake):
    game = glowsnake.load().new_game("classic", seed=1)
    game.turn(game.snakes[0], Direction.LEFT)
    game.step()
    assert (game.snakes[0].health, game.snakes[0].heading) == (None, Direction.RIGHT)
