"""What waits for the end of a phase, and timers that would do nothing."""

from glowsnake import limits
from glowsnake.testing import Harness
from support.modding import write_mod

CURSE = """
from glowsnake import hookimpl

@hookimpl
def snake_moved(game, snake):
    if snake.seat == 0:
        game.kill(snake, "curse")
"""


def test_a_kill_during_move_comes_before_collisions_and_still_blocks(tmp_path):
    Harness(write_mod(tmp_path / "curse", python=CURSE)).check(
        "> A . B <",
        moves={"A": "."},
        expect={"A": {"died_of": "curse"}, "B": {"died_of": "head_on"}},
    )


def test_a_kill_during_steer_comes_before_the_move(tmp_path):
    python = """
from glowsnake import hookimpl

@hookimpl
def register(registry):
    registry.ai(lambda game, snake: game.act(snake, "give_up") and None, name="quitter")
"""
    toml = 'action.give_up = { key = "q", effects.die = "gave up" }'
    Harness(write_mod(tmp_path / "quitter", toml, python)).check(
        "> A . .",
        start={"A": {"ai": "quitter"}},
        run_ms=100,
        expect={"A": {"died_of": "gave up", "head": [1, 0]}},
    )


def test_a_kill_during_collide_comes_before_the_meal(tmp_path):
    python = """
from glowsnake import hookimpl

@hookimpl
def snake_died(game):
    game.kill(game.snakes[1], "grief")
"""
    Harness(write_mod(tmp_path / "grief", python=python)).check(
        "> A #\n> B *",
        legend={"*": "apple"},
        moves={"A": "."},
        expect={"B": {"died_of": "grief", "score": 0}},
    )


def test_renewing_a_status_does_not_use_up_the_timers(glowsnake, monkeypatch):
    monkeypatch.setattr(limits, "TIMERS", 50)
    game = glowsnake.game("> A . .", rules={"walls": "wrap"})
    (snake,) = game.snakes
    for _ in range(200):
        game.apply({"shield": 10}, snake)
    game.after(100, {"score": 1}, snake)
    assert len(game.snapshot()["state"]["timers"]) <= 50
    game.advance(100)
    assert (snake.score, game.status(snake, "shield").until_ms) == (1, 2_000_000)
