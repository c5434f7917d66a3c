"""A store comes back as it was, or the mod is told why not."""

import pytest

import glowsnake
from support.modding import write_mod


@pytest.fixture
def playing(tmp_path):
    def start(code):
        python = "from glowsnake import hookimpl\n" + code
        catalog = glowsnake.load([write_mod(tmp_path / "keeper", python=python)])
        return catalog.new_game("", seed=1, rules={"walls": "wrap"})

    return start


def copies(game, folder):
    yield game.fork()
    for suffix in (".json", ".toml", ".msgpack"):
        game.catalog.save(game, folder / f"game{suffix}")
        yield game.catalog.open(folder / f"game{suffix}")


def test_one_object_in_two_places_stays_one(playing, tmp_path):
    game = playing("""
@hookimpl
def snake_moved(mod, snake):
    own = mod.store_for(snake)
    if not own:
        mod.store["a"] = mod.store["b"] = []
        mod.store["equal"], cells = [], set()
        own["deep"] = ({"cells": cells}, [cells, mod.store["a"]])
    mod.store["a"].append(1)
    own["deep"][0]["cells"].add(snake.head)
    lists = (mod.store["b"], mod.store["equal"], *own["deep"][1])
    snake.score = int("".join(str(len(each)) for each in lists))
""")
    game.step()
    for copy in copies(game, tmp_path):
        copy.advance(200)
        assert (copy.snakes[0].score, copy.problems) == (3033, ())


@pytest.mark.parametrize(
    ("value", "warned"),
    [("{'a', 'b'}", True), ("[{(1, 'a'), (2, 'a')}]", True), ("{(1, 2), (3, 4)}", False)],
)
def test_a_set_whose_order_varies_gets_a_warning(playing, value, warned):
    game = playing(
        f"@hookimpl\ndef snake_moved(mod, snake): mod.store[1] = {value}; snake.score += 1"
    )
    game.step(), game.snapshot(), game.step(), game.snapshot()
    assert [(p.mod, p.warning) for p in game.problems] == [("keeper", True)] * warned
    assert game.snakes[0].score == 2


@pytest.mark.parametrize(
    ("code", "why"), [("a.append(a)", "holds itself"), ("for _ in range(60): a = [a, a]", "4 MB")]
)
def test_a_store_without_end_is_named(playing, code, why):
    game = playing(f"@hookimpl\ndef game_started(mod):\n a = []\n {code}\n mod.store[1] = a")
    assert why in game.problems[0].message
    game.fork().step()


def test_an_items_store_goes_with_it(playing, tmp_path):
    game = playing("""
def pay(mod, snake, source): snake.score += mod.store_for(source)["prize"]
@hookimpl
def register(registry): registry.effect(pay)
@hookimpl
def food_spawned(mod, food): mod.store_for(food)["prize"] = 1000 * food.cell[0]
@hookimpl
def food_eaten(game, mod, snake, food):
    mod.store_for(food)["prize"] *= 2
    game.after(150, {"pay": True}, snake, food)
""")
    game.place("apple", (11, 7)), game.place("apple", (13, 7))
    game.step()  # one apple is on the board, and the other only in a timer
    for copy in [*copies(game, tmp_path), game]:
        copy.advance(500)
        assert (copy.snakes[0].score // 1000, copy.problems) == (48, ())
        assert "prize" not in str(copy.snapshot())


def test_restored_games_share_no_budget():
    catalog = glowsnake.load()
    saved = catalog.new_game("classic", seed=1).snapshot()
    assert "budget" not in saved["state"]
    catalog.restore(saved)._world.budget.stopped.add("runaway")
    assert catalog.restore(saved).snapshot() == saved
