import pytest

import glowsnake


@pytest.fixture(scope="module")
def catalog():
    return glowsnake.load()


def dealt_ahead(catalog, ruleset, food, **rules):
    """How many of 300 land on the four cells before the first head."""
    game = catalog.new_game(ruleset, seed=1, rules={"size": [12, 12], **rules})
    snake, landed = game.snakes[0], []
    lane = [snake.heading.beyond(snake.head)]
    for _ in range(3):
        lane.append(snake.heading.beyond(lane[-1]))
    for _ in range(300):
        item = game.place(food)
        landed.append(item.cell)
        game.remove(item)
    return sum(cell in lane for cell in landed)


@pytest.mark.parametrize(
    ("ruleset", "food"),
    [("neon", "poison_food"), ("powerups", "poison_food"), ("cyber", "color_allergy")],
)
def test_nothing_harmful_lands_just_ahead_of_a_head(catalog, ruleset, food):
    assert dealt_ahead(catalog, ruleset, food) == 0
    assert dealt_ahead(catalog, ruleset, food, warning_ms=0) > 0
    assert dealt_ahead(catalog, ruleset, "apple") > 0


@pytest.mark.parametrize("snakes", [1, 4])
def test_a_party_keeps_three_foods_for_each_snake(catalog, snakes):
    game = catalog.new_game("party", seed=1, seats=["survivor"] * snakes, strict=True)
    for _ in range(150):
        game.step()
        assert len(game.foods) == 3 * snakes
    assert all(snake.score for snake in game.snakes)
