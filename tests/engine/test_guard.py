import pytest

SCORES = "@hookimpl\ndef snake_moved(snake): snake.score += 1"
FAULTS = {
    "raises": "@hookimpl\ndef snake_moved():\n    1 / 0",
    "exits": "@hookimpl\ndef snake_moved():\n    raise SystemExit(3)",
    "recurses": "@hookimpl\ndef snake_moved():\n    snake_moved()",
    "bad_verb": "@hookimpl\ndef snake_moved(game):\n    game.place('nothing')",
    "before": "@hookimpl(wrapper=True)\ndef snake_moved():\n    1 / 0; yield",
    "after": "@hookimpl(wrapper=True)\ndef snake_moved():\n    yield; 1 / 0",
}
NONSENSE = {
    "turns": "@hookimpl\ndef snake_turns(): return 'sideways'",
    "leads": "@hookimpl\ndef move_leads(): return (99, 99)",
    "twice": "@hookimpl(wrapper=True)\ndef snake_moved(): yield; yield",
}


def test_a_faulty_mod_is_named_once_and_the_others_go_on(modded):
    catalog = modded(a=SCORES, **FAULTS, **NONSENSE)
    game = catalog.new_game("", seed=0)
    game.advance(300)
    assert (game.snakes[0].score, game.snakes[0].head) == (3, (13, 7))
    assert sorted(problem.mod for problem in game.problems) == sorted(FAULTS | NONSENSE)
    for problem in game.problems:
        assert problem.file.replace("\\", "/").endswith(f"{problem.mod}/plugin.py")
        assert problem.line == (4 if problem.mod in FAULTS else 2)
    twin = catalog.restore(game.snapshot())
    twin.step()
    assert twin.problems == ()
    fresh = catalog.new_game("", seed=0)
    fresh.step()
    assert len(fresh.problems) == len(game.problems)


def test_in_tests_a_fault_raises(modded):
    game = modded(a=FAULTS["raises"]).new_game("", seed=0, strict=True)
    with pytest.raises(ZeroDivisionError):
        game.step()


@pytest.mark.parametrize("answer", ["1 / 0", "'nonsense'"])
def test_a_silenced_rule_has_a_fallback(modded, answer):
    code = f"""
        def bad(): return {answer}
        def fails(): 1 / 0
        @hookimpl
        def register(registry):
            registry.ai(bad), registry.walls(bad), registry.collisions(bad), registry.respawn(fails)
    """
    catalog = modded(a=code)

    ai = catalog.new_game("classic", seed=0, seats=["a:bad"])
    ai.advance(9000)
    assert (ai.snakes[0].alive, ai.snakes[0].score > 0) == (True, True)

    walls = catalog.new_game("", seed=0, rules={"walls": "a:bad"})
    walls.advance(2000)
    assert walls.snakes[0].died_of == "edge"

    hit = catalog.new_game("", seed=0, seats=["human"] * 2, rules={"collisions": "a:bad"})
    hit.move(hit.snakes[0], (3, 0))
    hit.move(hit.snakes[1], (5, 0))
    hit.step()
    assert [snake.died_of for snake in hit.snakes] == ["head_on"] * 2

    back = catalog.new_game("", seed=0, rules={"respawn": "a:fails", "lives": 2})
    back.advance(1200)
    assert (back.snakes[0].lives, back.snakes[0].length) == (1, 3)

    for game in (ai, walls, hit, back):
        assert [problem.mod for problem in game.problems] == ["a"]


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        ("game.apply({'again': True})", "32"),
        ("game.after(0, {'again': True})", "10,000"),
        ("while True: game.apply({'score': 0}, game.snakes[0])", "10,000"),
    ],
)
def test_effects_that_set_each_other_off_stop_at_a_named_limit(modded, body, limit):
    code = f"""
        def again(game):
            {body}
        @hookimpl
        def register(registry): registry.effect(again)
        @hookimpl
        def snake_moved(game): again(game)
    """
    game = modded(a=code).new_game("", seed=0)
    game.place("apple", (12, 7))
    game.advance(300)
    (problem,) = game.problems
    assert (problem.mod, game.snakes[0].score) == ("a", 15)
    assert f"limit of {limit} " in problem.message


def test_pending_timers_have_a_limit(modded, monkeypatch):
    monkeypatch.setattr("glowsnake.limits.TIMERS", 500)
    code = """
        @hookimpl
        def snake_moved(game, snake):
            while True: game.after(50, {"score": 1}, snake)
    """
    game = modded(a=code).new_game("", seed=0)
    game.advance(300)
    assert "500 pending timers" in game.problems[0].message
    assert (game.snakes[0].score, game.moves) == (0, 3)


def test_a_store_that_cannot_be_saved_is_named_and_the_rest_is_saved(modded):
    stores = "@hookimpl\ndef snake_moved(mod): mod.store['x'] = "
    catalog = modded(huge=stores + "'x' * 2**22", odd=stores + "print")
    game = catalog.new_game("", seed=0)
    game.step()
    assert catalog.restore(game.snapshot()).snakes[0].head == (11, 7)
    huge, odd = game.problems
    assert ("4 MB" in huge.message, "cannot be saved" in odd.message) == (True, True)
