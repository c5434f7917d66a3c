def test_the_default_ai_can_finish_it(glowsnake):
    game = glowsnake.game(ruleset="campaign", start={"A": {"ai": "survivor"}}, isolated=True)
    (snake,) = game.snakes
    levels = []
    while not game.over and game.moves < 5000:
        game.step()
        if game.level["number"] not in levels:
            levels.append(game.level["number"])
    assert levels == list(range(1, 11))
    assert (game.ended, game.winners) == ("campaign_complete", (snake,))
    assert glowsnake.events.count("keys_door_opened A") == 6


def test_lives_and_score_carry_over(glowsnake):
    game = glowsnake.game(ruleset="campaign", start={"A": {"lives": 2, "score": 7}})
    (snake,) = game.snakes
    for gem in game.find("keys:gem"):
        game.remove(gem)
    game.place("keys:gem", snake.heading.beyond(snake.head))
    game.step()
    assert (game.level.name, snake.lives, snake.score) == ("The yard", 2, 7 + 30 + 50)


def test_an_opened_door_is_worth_extra(glowsnake):
    game = glowsnake.game(ruleset="campaign", start={"A": {"statuses": {"gold_key": 0}}})
    (snake,) = game.snakes
    game.place("gold_door", snake.heading.beyond(snake.head))
    game.step()
    assert snake.score == 25
