import glowsnake


def test_it_scores_but_far_less_than_the_usual_rival():
    catalog, totals = glowsnake.load(), [0, 0]
    for seed in range(4):
        game = catalog.new_game("neon", seats=["gentle", "greedy"], seed=seed)
        game.advance(45_000)
        totals = [total + snake.score for total, snake in zip(totals, game.snakes, strict=True)]
    assert 0 < totals[0] < totals[1] / 2
