import pytest

from glowsnake import Direction, GlowsnakeError, load
from support.modding import errors, write_mod


def bare(catalog, **options):
    """A snake of three at (10, 7), heading right on an empty 20×15 board."""
    game = catalog.new_game("", seed=0, strict=True, **options)
    return game, game.snakes[0]


def met_head_on(catalog):
    """A game whose two snakes have just run into each other."""
    game, _ = bare(catalog, seats=["human"] * 2)
    game.move(game.snakes[0], (3, 0))
    game.move(game.snakes[1], (5, 0))
    game.step()
    return game


def said(game):
    return [event.text for event in game.scene().events if event.kind == "text"]


def says(word, options=""):
    return f"@hookimpl({options})\ndef snake_moved(game): game.show({word!r})"


def test_the_last_mod_is_heard_first_but_for_tryfirst_trylast_and_wrappers(modded):
    wrapper = """
        @hookimpl(wrapper=True)
        def snake_moved(game, mod):
            game.show(mod.id + " before")
            result = yield
            game.show(mod.id + " after")
            return result
    """
    mods = {"b": says("b", "tryfirst=True"), "c": says("c"), "d": says("d")}
    game, _ = bare(modded(a=wrapper, **mods, e=says("e", "trylast=True")))
    game.step()
    assert said(game) == ["a before", "b", "d", "c", "e", "a after"]


def test_the_first_answer_wins_and_false_is_an_answer(modded):
    mods = {m: f"@hookimpl\ndef may_eat(): return {a}" for m, a in {"a": True, "b": False}.items()}
    game, snake = bare(modded(**mods, c="@hookimpl\ndef may_eat(): return None"))
    apple = game.place("apple", (11, 7))
    assert game.view(snake).foods == {}
    game.step()
    assert (snake.score, game.foods) == (0, [apple])


def test_a_wrapper_can_change_an_answer(modded):
    game, snake = bare(
        modded(
            a="@hookimpl\ndef snake_turns(): return Direction.UP",
            b="@hookimpl(wrapper=True)\ndef snake_turns(): return (yield).opposite",
        )
    )
    game.step()
    assert snake.head == (10, 8)


def test_the_step_and_the_view_ask_the_same_questions(modded):
    code = """
        @hookimpl
        def move_leads(cell, direction):
            return (2, 2) if (cell, direction) == ((10, 7), "right") else None
        @hookimpl
        def tile_passage(tile):
            return {(3, 2): "pass", (4, 2): "block"}.get(tile.cell)
    """
    game, snake = bare(modded(a=code))
    for cell in [(3, 2), (4, 2), (3, 1)]:
        game.place("wall", cell)
    for cell, blocked in [((2, 2), False), ((3, 2), False), ((3, 2), True)]:
        option = game.view(snake).option(Direction.RIGHT)
        game.step()
        assert (option.cell, option.blocked, option.deadly) == (cell, blocked, False)
        assert snake.head == cell
    assert snake.body == [(3, 2), (2, 2), (10, 7)]
    assert game.view(snake).option(Direction.UP).deadly
    game.turn(snake, Direction.UP)
    game.step()
    assert snake.died_of == "wall"


def test_a_prevented_death_can_use_up_a_charge(modded):
    code = """
        @hookimpl
        def prevent_death(mod, snake):
            return None if mod.store_for(snake).get("used") else True
        @hookimpl
        def death_prevented(game, mod, snake, cause):
            mod.store_for(snake)["used"] = True
            game.show(cause)
    """
    game, snake = bare(modded(a=code))
    game.advance(1000)
    assert (snake.alive, snake.head, said(game)) == (True, (19, 7), ["edge"])
    game.step()
    assert snake.died_of == "edge"


def test_a_prevented_death_names_the_snake_that_was_hit(modded):
    code = """
        @hookimpl
        def prevent_death():
            return True
        @hookimpl
        def death_prevented(game, snake, killer):
            game.show(f"{snake.seat} {killer.seat}")
    """
    game = met_head_on(modded(a=code))
    assert said(game) == ["0 1", "1 0"]


def test_a_mark_is_offset_from_a_place_or_from_a_snake(modded):
    code = """
        @hookimpl
        def draw(game, canvas):
            canvas.mark((3, 4), offset=(0.5, -1))
            canvas.mark(game.snakes[1], offset=(0.5, -1))
    """
    game, _ = bare(modded(a=code), seats=["human"] * 2)
    assert [(m.at, m.seat) for m in game.scene().marks] == [((3.5, 3), None), ((0.5, -1), 1)]


def test_deaths_apply_together_before_any_is_heard_of(modded):
    code = """
        @hookimpl
        def snake_died(game, snake, cause, killer):
            game.show(f"{snake.seat} {cause} {killer.seat} {[s.alive for s in game.snakes]}")
    """
    game = met_head_on(modded(a=code))
    assert said(game) == ["0 head_on 1 [False, False]", "1 head_on 0 [False, False]"]


def test_a_tile_comes_before_its_food_and_a_kill_waits_for_the_end_of_the_phase(modded):
    toml = "[tile.lava]\neffects = { die = 'lava', score = -99 }"
    game, snake = bare(modded(toml, a=""))
    game.place("lava", (11, 7))
    game.place("apple", (11, 7))
    events = []
    game.watch(lambda hook, arguments: events.append(hook))
    game.step()
    wanted = ["snake_moved", "tile_entered", "food_eaten", "snake_died", "step_ended", "game_ended"]
    assert (events, snake.score, snake.died_of) == (wanted, 15, "lava")


def test_a_store_survives_a_restore_which_does_not_start_the_game_again(modded):
    code = """
        def sample(game):
            snake = game.snakes[0]
            return {1: None, (2, 3): {"é", 4}, "x": [0.1, True, 2**70, snake, game.foods[0]]}
        @hookimpl
        def game_started(game, mod):
            game.place("apple", (0, 0))
            game.apply({"score": mod.settings["bonus"]}, game.snakes[0])
            mod.store.update(sample(game))
            mod.store_for(game.snakes[0])["way"] = Direction.UP
        @hookimpl
        def snake_moved(game, mod, snake):
            game.show(str(mod.store == sample(game) and mod.store_for(snake)["way"].opposite))
    """
    catalog = modded("[settings.bonus]\ndefault = 7", a=code)
    twin = catalog.restore(bare(catalog)[0].snapshot(), strict=True)
    twin.step()
    assert (twin.snakes[0].score, said(twin)) == (7, ["down"])


def test_each_mod_has_its_own_chance_and_games_share_none(modded):
    code = "@hookimpl\ndef game_started(game, mod): game.show(str(mod.random.random()))"
    alone, both = modded(a=code), modded(b=code)
    first = [said(both.new_game("classic", seed=seed)) for seed in (1, 1, -1)]
    assert first[0] == first[1]
    assert len({*first[1], *first[2]}) == 4
    game = alone.new_game("classic", seed=1)
    assert said(game) == first[0][1:]
    assert game.foods[0].cell == both.new_game("classic", seed=1).foods[0].cell


def test_a_mod_can_declare_a_hook_for_others(modded):
    declares = """
        @hookspec(firstresult=True)
        def a_price(snake): ...
        @hookimpl
        def register(registry): registry.hook(a_price)
        @hookimpl
        def snake_moved(game, snake): snake.score += game.emit(a_price, snake=snake)
    """
    game, snake = bare(modded(a=declares, b="@hookimpl\ndef a_price(snake): return snake.length"))
    game.step()
    assert snake.score == 3


def test_drawing_adds_to_the_scene_and_uses_up_nothing(modded):
    code = """
        @hookimpl
        def game_started(mod): mod.store["seen"] = []
        @hookimpl
        def draw(game, mod, canvas):
            mod.store["seen"].append(mod.random.random())
            canvas.mark((1, 2.5), text="here", color="red")
            canvas.darken(0.5)
            canvas.light(game.snakes[0], 3)
            canvas.hud("all")
            canvas.hud("mine", snake=game.snakes[0], fraction=0.25)
    """
    game, _ = bare(modded(a=code))
    digest, scene = game.digest(), game.scene()
    assert [(m.at, m.text, m.color) for m in scene.marks] == [((1, 2.5), "here", "#ff0000")]
    assert (scene.darkness, scene.lights[0].at, scene.lights[0].radius) == (0.5, (10, 7), 3)
    assert (scene.hud[0].text, scene.snakes[0].hud[0].fraction) == ("all", 0.25)
    assert game.digest() == digest


CHANGES = [
    "game.apply({'score': 1}, game.snakes[0])",
    "game.snakes[0].score += 1",
    "game.turn(game.snakes[0], Direction.UP)",
    "mod.store['x'] = 1",
    "game.step()",
]


def test_drawing_that_touches_the_game_is_silenced_and_its_mod_plays_on(modded):
    mods = {
        f"m{number}": f"@hookimpl\ndef draw(game, mod): {change}\n" + says(str(number))
        for number, change in enumerate(CHANGES)
    }
    game = modded(**mods).new_game("", seed=0)
    digest = game.digest()
    game.scene()
    assert game.digest() == digest
    assert ["draws no more" in problem.message for problem in game.problems] == [True] * len(mods)
    game.step()
    assert len(said(game)) == len(mods)


def test_a_question_cannot_change_the_game(modded):
    mods = {f"m{n}": f"@hookimpl\ndef snake_turns(game, mod): {c}" for n, c in enumerate(CHANGES)}
    catalog = modded(**mods)
    game = catalog.new_game("", seed=0)
    game.advance(200)
    assert (game.snakes[0].score, game.snakes[0].head) == (0, (12, 7))
    assert {problem.mod for problem in game.problems} == set(mods)
    with pytest.raises(GlowsnakeError):
        bare(catalog)[0].step()


def test_a_linked_tile_has_its_effects_as_a_head_goes_through(modded):
    game, snake = bare(modded("[patch.tile.portal]\neffects = { score = 4 }", a=""))
    game.place("portal", (11, 7))
    game.place("portal", (2, 2))
    game.step()
    assert (snake.head, snake.score) == ((3, 2), 4)


def around(hook):
    """Mods whose handlers of a hook show in what order they run."""
    plain = "@hookimpl({})\ndef " + hook + "(game): game.show({!r})"
    wrapper = (
        f"@hookimpl(wrapper=True)\ndef {hook}(game):\n game.show('in')\n yield\n game.show('out')"
    )
    return {
        "a": plain.format("tryfirst=True", "first"),
        "b": plain.format("", "b"),
        "c": plain.format("", "c"),
        "d": plain.format("trylast=True", "last"),
        "e": wrapper,
    }


IN_ORDER = ["in", "first", "c", "b", "last", "out"]


def test_game_restored_follows_the_same_rules(modded):
    catalog = modded(**around("game_restored"))
    game, _ = bare(catalog)
    assert said(catalog.restore(game.snapshot())) == IN_ORDER
    assert said(catalog.carry_over(game)) == IN_ORDER


def test_a_wrapper_of_game_restored_gets_its_own_mods_version(modded):
    code = "@hookimpl(wrapper=True)\ndef game_restored(game, saved_version):\n yield\n"
    code += " game.show(saved_version)"
    modded("[mod]\nversion = '1.2.3'", a=code)
    saved = bare(modded("[mod]\nversion = '4.5.6'", b=code))[0].snapshot()
    assert said(modded("[mod]\nversion = '7'", a=code, new=code).restore(saved)) == [
        "1.2.3",
        "4.5.6",
    ]


@pytest.mark.parametrize("hook", ["game_started", "round_started"])
def test_mods_that_arrive_in_a_game_are_welcomed_by_the_same_rules(modded, hook):
    game, _ = bare(modded(old=around(hook)["e"]))
    assert said(modded(**around(hook)).carry_over(game)) == IN_ORDER


def test_a_mod_that_keeps_to_its_ruleset_hears_of_no_other_games_restore(modded):
    code = "@hookimpl\ndef register(registry): registry.only_in('own')\n"
    catalog = modded("[ruleset.own]", a=code + around("game_restored")["b"])
    games = [catalog.new_game(name, seed=0) for name in ("own", "classic")]
    assert [said(catalog.restore(game.snapshot())) for game in games] == [["b"], []]


def test_a_mods_register_handlers_follow_the_same_rules(modded):
    code = """
        heard = []
        @hookimpl(specname="register", trylast=True)
        def last(): heard.append("last")
        @hookimpl(specname="register")
        def one(): heard.append("one")
        @hookimpl(specname="register")
        def two(): heard.append("two")
        @hookimpl(specname="register", tryfirst=True)
        def first(): heard.append("first")
        @hookimpl(wrapper=True)
        def register(registry):
            heard.append("in")
            yield
            registry.content("tile", "made", {"description": " ".join(heard)})
        """
    assert modded(a=code).get("tile", "made").description == "in first one two last"


def test_a_register_that_yields_and_is_no_wrapper_is_named(tmp_path):
    code = "from glowsnake import hookimpl\n@hookimpl\ndef register(): yield"
    (problem,) = errors(load([write_mod(tmp_path / "a", python=code)]))
    assert (problem.line, "needs both a yield and" in problem.message) == (3, True)
