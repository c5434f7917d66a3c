import glowsnake
from glowsnake.testing import Harness

CLIMB = """
[ruleset.up]
medals = { bronze = 2, silver = 5, gold = 9 }
spawn.main = { count = 0 }

[trigger.rise]
on = "snake_moved"
effects.score = 1
"""


def test_a_mode_has_its_medals_once_it_is_on():
    catalog = glowsnake.load(enable=["royale"])
    assert not catalog.problems
    assert catalog.get("ruleset", "royale")["medals"].gold == 330


def test_medals_out_of_order_are_refused(tmp_path):
    (tmp_path / "mod.toml").write_text(
        "[ruleset.odd]\nmedals = {bronze = 9, silver = 5, gold = 20}"
    )
    (problem,) = glowsnake.load(tmp_path).problems
    assert "silver must be more than bronze" in problem.message


def climb(tmp_path, score, best, **rules):
    """The notices, the bar and the result of a game in which the score rises by ones."""
    (tmp_path / "mod.toml").write_text(CLIMB)
    harness = Harness(tmp_path)
    window, game = harness.window(), harness.load().new_game("up", seed=1, rules=rules)
    window.follow(game, best=best)
    while game.snakes[0].score < score:
        game.advance(50)
        bars = window.follow(game, best=best)
    tiles = [each for block in window.result(game) for each in block.items if each.name.isdigit()]
    banners = [each for each in window.notices if each.endswith("medal!")]
    return banners, [bar.label for bar in bars], [tile.won for tile in tiles]


def test_only_a_medal_above_the_best_score_is_celebrated(tmp_path):
    assert climb(tmp_path, 6, best=3) == (["Silver medal!"], ["9"], [True, True, False])
    assert climb(tmp_path, 3, best=9) == ([], [], [True, False, False])


def test_changed_rules_win_none(tmp_path):
    assert climb(tmp_path, 6, best=0, length=5) == ([], [], [])
