import pytest

from glowsnake import Replay, load
from support.modding import write_mod

TUNED = """
[settings.n]
default = 3
[food.f]
lifetime_s = "settings.n / 2"
light = "settings.n"
[action.a]
key = "q"
cooldown_s = "2 * settings.n"
[ruleset.r]
size = ["settings.n * 4", 9]
lives = "settings.n / 2"
[trigger.t]
every_s = "settings.n"
effects.score = 1
[creature.c]
size = "settings.n / 4"
"""


def test_any_number_of_an_entry_can_be_a_formula_of_settings(harness):
    game = harness(TUNED).game(ruleset="r", settings={"n": 5})
    get = game.catalog.get
    assert (game.size, game.snakes[0].lives) == ((20, 9), 3)
    assert (get("food", "m:f").lifetime_s, get("food", "m:f")["light"]) == (2.5, 5)
    assert (get("action", "m:a").cooldown_s, get("trigger", "m:t").every_s) == (10, 5)
    assert get("creature", "m:c").size == 1.25


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("settings.m", 'Did you mean "settings.n"'),
        ("snake.length", "can use only settings"),
        ("random(1, settings.n)", "can use only settings"),
        ("1 / (settings.n - 3)", "divides by zero"),
        ("-settings.n", "at least 0. With these settings it is -3."),
        ("5", "Remove the quotes"),
    ],
)
def test_a_wrong_one_is_named_with_its_line(mistake, written, words):
    problem = mistake(f"[settings.n]\ndefault = 3\n[food.f]\nlifetime_s = '{written}'")
    assert words in problem.message
    assert problem.line == 4


DICE = """
[ruleset.r]
walls = "wrap"
seats = ["greedy"]
spawn.main = { count = 9, foods = { die = "1 + random()" } }
[food.die]
effects.score = "random(1, 6)"
[meter.luck]
text = "{random(1, 6)}"
if = "chance(0.9)"
[trigger.t]
on = "snake_moved"
effects.add = { throws = 1, sixes = "random(6, 1) == 6", hits = "chance(0.25)" }
"""


def test_chance_is_fair_seeded_and_not_disturbed_by_looking(tmp_path):
    catalog = load([write_mod(tmp_path / "m", DICE)])
    game, watched, other = (catalog.new_game("r", seed=s, strict=True) for s in (1, 1, 2))
    for _ in range(150):
        watched.scene()
        watched.calculate("m: random()")
        watched.worth(watched.foods[0], watched.snakes[0]) if watched.foods else None
        for each in game, watched, other:
            each.step()
    assert watched.digest() == game.digest()
    counts = [
        [g.counter(f"m:{n}", g.snakes[0]) for n in ("throws", "sixes", "hits")]
        for g in (game, other)
    ]
    assert counts[0] != counts[1]
    assert counts[0] == pytest.approx([150, 25, 37], abs=14)
    replay = Replay(catalog, game.replay())
    replay.advance(game.now_ms)
    assert replay.game.digest() == game.digest()


def test_an_ai_sees_the_average_throw(tmp_path):
    game = load([write_mod(tmp_path / "m", DICE)]).new_game("r", seed=1)
    assert game.worth({"score": "m: random(10, 30)"}, game.snakes[0]) == 20
