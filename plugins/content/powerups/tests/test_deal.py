def test_each_of_the_four_power_ups_appears(glowsnake):
    game = glowsnake.game(ruleset="powerups", rules={"interval_ms": 60_000, "walls": "wrap"})
    seen = set()
    for _ in range(80):
        game.advance(6000)
        seen.update(food.id.partition(":")[2] for food in game.foods)
    assert seen == {"pellet", "super_food", "poison_food", "slow_food", "fast_food"}
