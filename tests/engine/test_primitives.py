"""Passage, rescues, teams, followers and results: the step and the AIs' view agree."""

import pytest

import glowsnake
from glowsnake import Direction, Replay, tools
from glowsnake.testing import Harness
from support.modding import write_mod

HEADER = "from glowsnake import hookimpl\n"
CHARM = """
@hookimpl
def prevent_death(game, snake):
    return True if game.status(snake, "charm") else None

@hookimpl
def death_prevented(game, snake):
    game.take(snake, "charm")
"""
HOLES = """
@hookimpl
def prevent_death(cause):
    return True if cause == "self" else None
"""
COILED = """
> > > v .
. . A < .
. . . . .
"""
OBSTACLES = {
    "its own body": ("segment_passage", COILED, Direction.UP, "self"),
    "a rival": ("segment_passage", "> > > > B . .\n. > A . . . .", Direction.UP, "snake"),
    "a food": ("food_passage", "> A * .", Direction.RIGHT, "wall"),
}


def mod_with(folder, python, toml=""):
    return write_mod(folder, toml, HEADER + python)


def answering(folder, hook, answer):
    return mod_with(folder, f"@hookimpl\ndef {hook}(game):\n    return {answer}\n")


@pytest.mark.parametrize("answer", ["pass", "block", "kill"])
@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_a_passage_is_what_the_view_foretold(tmp_path, obstacle, answer):
    hook, board, direction, cause = OBSTACLES[obstacle]
    harness = Harness(answering(tmp_path / "rule", hook, repr(answer)))
    game = harness.game(board, legend={"*": "apple"})
    snake = game.snakes[0]
    head, option = snake.head, game.view(snake).option(direction)
    assert (option.blocked, option.deadly) == (answer == "block", answer == "kill")
    game.steer(snake, direction)
    game.step()
    assert snake.died_of == (cause if answer == "kill" else None)
    if answer != "kill":
        assert snake.head == (head if answer == "block" else direction.beyond(head))


@pytest.mark.parametrize("holes", ["a_holes", "z_holes"], ids=["loaded first", "loaded last"])
def test_a_charm_is_used_up_only_by_its_own_rescue(tmp_path, holes):
    charm = mod_with(tmp_path / "charm", CHARM, "[status.charm]")
    mod_with(tmp_path / holes, HOLES)
    harness = Harness(charm, given=[tmp_path])
    game = harness.game(COILED, mods=[holes], start={"A": {"statuses": {"charm:charm": 0}}})
    (snake,) = game.snakes
    assert not game.view(snake).option(Direction.UP).deadly
    game.steer(snake, Direction.UP)
    game.step()
    assert snake.alive
    assert bool(game.status(snake, "charm:charm")) == (holes == "z_holes")  # the first to answer
    assert game.problems == ()


def test_a_hole_in_cheese_does_not_use_up_a_charm(tmp_path):
    harness = Harness(mod_with(tmp_path / "charm", CHARM, "[status.charm]"))
    start = {"A": {"statuses": {"charm:charm": 0}}}
    game = harness.game(COILED, mods=["cheese"], start=start, moves={"A": "U"})
    assert (game.snakes[0].alive, game.snakes[0].head) == (True, (2, 0))
    assert game.status(game.snakes[0], "charm:charm")


def test_food_lands_only_where_a_mod_allows(tmp_path):
    python = "@hookimpl\ndef may_spawn(cell):\n    return None if cell[0] < 5 else False\n"
    catalog = glowsnake.load([mod_with(tmp_path / "west", python)])
    cells = {catalog.new_game("classic", seed=seed).foods[0].cell for seed in range(20)}
    assert len(cells) > 10
    assert max(x for x, _ in cells) < 5


def test_food_lands_anyway_where_no_cell_is_allowed(tmp_path):
    catalog = glowsnake.load([answering(tmp_path / "nowhere", "may_spawn", False)])
    assert len(catalog.new_game("classic", seed=1).foods) == 1


def test_team_mates_cross_share_a_score_and_win_together(glowsnake):
    board = """
    . > A * . .
    . . . . . .
    > B . . . .
    """
    game = glowsnake.game(board, legend={"*": "pellet"}, rules={"teams": ["Sun"]})
    glowsnake.play(game, A="RDL", B="RUU")
    assert [(snake.alive, snake.score) for snake in game.snakes] == [(True, 1), (True, 1)]
    game.end()
    assert list(game.winners) == list(game.snakes)
    assert game.scene().headline == "Sun wins"


@pytest.mark.parametrize("key", ["last_snake_wins", "endings:last_snake_wins"])
def test_the_last_snake_wins_whatever_the_score(glowsnake, key):
    game = glowsnake.game(
        "> A # .\n> B . .", rules={key: True}, start={"A": {"score": 50}}, moves={"B": "R"}
    )
    assert (game.ended, list(game.winners)) == ("last_snake_standing", [game.snakes[1]])


@pytest.mark.parametrize(
    "python",
    [
        "@hookimpl\ndef pick_winners(game):\n    return [game.snakes[1]]\n",
        "@hookimpl\ndef game_ended(game):\n    game.end([game.snakes[1]])\n",
    ],
    ids=["pick_winners", "game_ended"],
)
def test_a_mod_names_the_winner(tmp_path, python):
    harness = Harness(mod_with(tmp_path / "judge", python))
    game = harness.game("> A . .\n> B . .", start={"A": {"score": 50}})
    game.end()
    assert list(game.winners) == [game.snakes[1]]


def test_a_follower_feeds_its_leader_and_is_not_ranked():
    catalog = glowsnake.load(enable=["mirror"])
    game = catalog.new_game("classic", seed=3, strict=True)
    you, image = game.snakes
    game.place("pellet", image.heading.beyond(image.head))
    game.step()
    assert (you.score, you.length, image.length) == (1, 4, 4)
    game.kill(image)
    game.step()
    assert game.over
    assert image not in game.winners
    assert len(tools.result_of(game, "")["snakes"]) == 1
    replay = Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert replay.game.digest() == game.digest()


def test_a_bouncing_edge_turns_a_snake_toward_the_longer_run(glowsnake):
    board = ". . .\n. > A\n. . .\n. . ."
    game = glowsnake.game(board, rules={"walls": "bounce"})
    (snake,) = game.snakes
    assert not game.view(snake).option(Direction.RIGHT).deadly
    game.step()
    assert (snake.alive, snake.head, snake.heading) == (True, (2, 2), Direction.DOWN)


def test_built_walls_make_no_dead_end_and_keep_clear_of_heads():
    catalog = glowsnake.load()
    for seed in range(5):
        game = catalog.new_game("classic", seed=seed, rules={"size": [12, 10]}, strict=True)
        (snake,) = game.snakes
        for _ in range(60):
            game.apply({"build": "wall"}, snake)
        walls = {wall.cell for wall in game.find("wall")}
        floor = {(x, y) for x in range(12) for y in range(10)} - walls
        assert len(walls) >= 8
        assert all(abs(x - snake.head[0]) + abs(y - snake.head[1]) > 3 for x, y in walls)
        assert all(sum(way.beyond(cell) in floor for way in Direction) >= 2 for cell in floor)
        reached = [snake.head]
        for cell in reached:
            reached += {way.beyond(cell) for way in Direction} & floor - set(reached)
        assert set(reached) == floor
