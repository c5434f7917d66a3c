import colorsys


def test_seats_are_blue_orange_green_and_yellow(glowsnake):
    game = glowsnake.game(ruleset="cyber", rules={"seats": ["human", "human", "hunter", "hunter"]})
    assert game.rules.seats in game.rules.presets.values()
    for snake, degrees in zip(game.scene().snakes, (215, 28, 125, 55), strict=True):
        hue = colorsys.rgb_to_hsv(*bytes.fromhex(snake.color[1:]))[0] * 360
        assert abs(hue - degrees) < 15


def test_an_allergy_bears_the_colour_and_mark_of_a_snake_in_play(glowsnake):
    game = glowsnake.game(ruleset="cyber", rules={"seats": ["human"] * 3, "lives": 1}, seed=1)
    owners = {food.serial: food.owner for food in game.find("color_allergy")}
    scene = game.scene()
    for food in (food for food in scene.foods if food.id in owners):
        card = scene.snakes[owners[food.id].seat]
        assert (food.color, food.mark) == (card.color, card.mark)
        assert food.mark
    game.kill(game.find("color_allergy")[0].owner)
    game.step()
    assert [food.owner.alive for food in game.find("color_allergy")] == [True] * 3


def test_a_snack_has_four_icons(glowsnake):
    game = glowsnake.game(ruleset="cyber")
    snacks = {game.place("snack").serial for _ in range(40)}
    assert len({food.icon for food in game.scene().foods if food.id in snacks}) == 4


def test_a_snake_that_is_back_blinks_and_then_has_a_clear_run(glowsnake):
    catalog, places = glowsnake.load(), set()
    for seed in range(20):
        game = catalog.new_game("cyber", seed=seed, seats=["human"])
        snake = game.snakes[0]
        game.kill(snake)
        places.add(head := snake.head)
        game.advance(2999)
        assert (snake.head, game.scene().snakes[0].blink) == (head, True)
        game.advance(1400)
        assert (snake.head != head, game.scene().snakes[0].blink) == (True, False)
        assert snake.deaths == 1 or snake.died_of == "food"
    assert len(places) > 15


def test_it_ends_with_its_last_human_if_it_had_any(glowsnake):
    for first, over in (("human", True), ("hunter", False)):
        game = glowsnake.game(ruleset="cyber", rules={"seats": [first, "hunter"], "lives": 1})
        game.kill(game.snakes[0])
        assert game.over == over
