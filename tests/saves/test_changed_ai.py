import shutil

import pytest

import glowsnake
from glowsnake import Replay
from support.modding import write_mod

AI = """
from glowsnake import hookimpl

def bot(view, mod):
    safe = [option.direction for option in view.options() if not option.deadly]
    mod.store["thoughts"] = mod.store.get("thoughts", 0) + 1
    return {choice} if safe else None

@hookimpl
def register(registry):
    registry.ai(bot)
"""


@pytest.mark.parametrize("fate", ["changed", "gone"])
def test_a_replay_outlives_its_ai(tmp_path, fate):
    folder = write_mod(tmp_path / "mods/bot", python=AI.format(choice="mod.random.choice(safe)"))
    game = glowsnake.load([folder]).new_game(seed=1, seats=["bot", "greedy"])
    game.advance(30_000)
    write_mod(folder, python=AI.format(choice="safe[0]"))
    if fate == "gone":
        shutil.rmtree(folder)
    replay = Replay(glowsnake.load([folder.parent]), game.replay())
    for position in (30_000, 21_000, 30_000):
        replay.seek(position)
    assert ([problem.mod for problem in replay.problems], replay.mismatch) == (["bot"], None)
    assert [snake.body for snake in replay.game.snakes] == [snake.body for snake in game.snakes]
