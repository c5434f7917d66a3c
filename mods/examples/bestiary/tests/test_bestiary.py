LEGEND = {"a": "apple", "g": "grape"}


def test_the_page_fills_with_what_a_person_has_eaten(glowsnake):
    expect = {"A": {"hud": "Bestiary 2 / 8"}}
    game = glowsnake.check("> A a g a .", legend=LEGEND, moves={"A": "RRR"}, expect=expect)
    words = [event.text for event in game.scene().events if event.kind == "text"]
    assert words == ["New in the bestiary!"] * 2
    window = glowsnake.window(profiles=game.profiles)
    window.open("bestiary")
    assert {"Apple: the old favourite.", "2 eaten", "6 still to find."} <= set(window.texts)
    assert not any(text.startswith("Pear") for text in window.texts)


def test_a_rivals_meal_does_not_count(glowsnake):
    rival = {"start": {"B": {"ai": "greedy"}}, "moves": {"A": "R"}}
    game = glowsnake.game("> A . .\n> B a .", legend=LEGEND, **rival)
    assert (game.snakes[1].score, game.profiles) == (15, {})
