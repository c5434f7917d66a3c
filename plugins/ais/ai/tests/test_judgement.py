import statistics

from glowsnake import load

FOODS = """
[food.gift]
effects = { score = 9 }
[food.trap]
effects = { score = 9, die = true }
"""


def test_every_ai_judges_a_modded_food_by_its_effects(tmp_path):
    (tmp_path / "mod.toml").write_text(FOODS)
    catalog = load([tmp_path])
    for ai in catalog.content("ai"):
        game = catalog.new_game("", seed=0, seats=[ai], strict=True)
        (snake,), (x, y) = game.snakes, game.snakes[0].head
        game.place("trap", (x + 1, y))
        # gentle sees only two cells far.
        gift = game.place("gift", (x + 1, y - 1) if ai == "gentle:gentle" else (x + 4, y))
        game.advance(1000)
        assert (snake.eaten, snake.deaths) == ({gift.id: 1}, 0), ai


def test_survivor_is_the_default_and_outscores_greedy_two_to_one(glowsnake):
    catalog = glowsnake.load()
    assert catalog.get("ai").id == "ai:survivor"

    def score(ai, seed):
        game = catalog.new_game("classic", seed=seed, seats=[ai], strict=True)
        game.advance(2500 * game.rules.interval_ms)
        return game.snakes[0].score

    greedy = statistics.fmean(score("greedy", seed) for seed in range(8))
    assert statistics.fmean(score("survivor", seed) for seed in range(2)) >= 2 * greedy
