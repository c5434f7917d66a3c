"""A snake that takes a seat which another has left inherits nothing."""

import pytest

import glowsnake
from glowsnake import Replay
from glowsnake.testing import Harness
from support.modding import write_mod

CONTENT = """
[creature.pet]
moves = "follow"

[strike.bolt]
warns_s = 5

[tile.gift]
"""


@pytest.fixture
def start(tmp_path):
    def game_with_a_visitor(toml="", **rules):
        harness = Harness(write_mod(tmp_path / "m", CONTENT + toml))
        game = harness.game(rules={"size": [40, 40], "walls": "wrap", **rules})
        return game, game.join("")

    return game_with_a_visitor


def replaced(game, leaver):
    game.leave(leaver)
    newcomer = game.join("")
    assert newcomer.seat == leaver.seat
    return newcomer


def test_it_owns_only_the_creatures_that_it_starts_with(start):
    game, visitor = start(at_start={"release": {"name": "m:pet", "owned": True}})
    replaced(game, visitor)
    game.advance(500)
    replay = Replay(game.catalog, game.replay())
    replay.advance(game.now_ms + 1)
    for each in game, game.fork(), game.catalog.restore(game.snapshot()), replay.game:
        owners = [pet.owner and pet.owner.seat for pet in each.emit("creatures_all")]
        assert owners == [0, None, 1]


def test_the_leavers_strike_does_not_spare_it(start):
    game, visitor = start()
    game.apply({"strike": {"name": "m:bolt", "at": "head", "owned": True}}, visitor)
    newcomer = replaced(game, visitor)
    assert [each.spares(newcomer) for each in game.emit("strikes_all")] == [False]


def test_it_gets_no_late_reward_for_the_leavers_kill(start):
    game, visitor = start("""
        [trigger.bounty]
        on = "snake_died"
        effects.after = { seconds = 0.1, effects.killer.score = 1000 }
    """)
    game.kill(game.join(""), "snake", killer=visitor)
    newcomer = replaced(game, visitor)
    game.advance(150)
    assert newcomer.score < 1000


def test_it_does_not_own_an_item_whose_effects_are_still_to_come(start):
    game, visitor = start()
    gift = game.place("m:gift", owner=visitor)
    game.apply({"after": {"seconds": 1, "effects": {"score": 1}}}, game.snakes[0], gift)
    game.remove(gift)
    replaced(game, visitor)
    assert gift.owner is None


def test_its_allies_are_not_the_leavers(start):
    game, visitor = start()
    game.apply({"join": {"ally": True}}, visitor)
    game.apply({"join": {"ally": True}}, replaced(game, visitor))
    _, newcomer, old_ally, new_ally = game.snakes
    assert newcomer.team == new_ally.team != old_ally.team


def test_it_is_not_taken_for_the_mirror_image_that_has_left():
    game = glowsnake.load(enable=["mirror"]).new_game(seats=["human"], seed=1)
    newcomer = replaced(game, game.snakes[1])
    game.advance(300)
    mirrored = [(game.size[0] - 1 - x, game.size[1] - 1 - y) for x, y in game.snakes[0].body]
    assert (newcomer.body != mirrored, game.problems) == (True, ())
