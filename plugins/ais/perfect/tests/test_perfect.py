import random
import statistics
import sys

import pytest

from glowsnake import Direction, load

STRICT = {"length": 1, "strict_tail": True}


@pytest.fixture(scope="module")
def catalog():
    return load()


@pytest.fixture
def search(catalog):
    """The module `search`, as the catalog has loaded it."""
    package = catalog.get("ai", "perfect").run.function.__module__.rpartition(".")[0]
    return sys.modules[f"{package}.search"]


def start(catalog, size, seed=0, **rules):
    rules["size"] = list(size)
    return catalog.new_game("classic", seed=seed, seats=["perfect"], rules=rules, strict=True)


def finish(game):
    while not game.over:
        game.step()
        assert game.moves - game.last_meal <= 2 * game.size[0] * game.size[1]
    return game


def fills(game):
    return finish(game).snakes[0].length == game.size[0] * game.size[1] and game.winners


@pytest.mark.parametrize("rules", [STRICT, {}], ids=["strict", "classic"])
@pytest.mark.parametrize("size", [(2, 2), (8, 2), (3, 4), (4, 3), (4, 4), (6, 5), (5, 6), (6, 6)])
def test_it_fills_a_board_with_an_even_side(catalog, size, rules):
    for seed in range(4):
        assert fills(start(catalog, size, seed, **rules)), seed


def test_it_fills_classic_as_it_comes(catalog):
    assert fills(catalog.new_game("classic", seed=1, seats=["perfect"], strict=True))


@pytest.mark.parametrize("size", [(3, 3), (5, 5), (7, 5)])
def test_it_fills_an_odd_board_or_with_a_strict_tail_all_but_one_cell(catalog, size):
    for seed in range(4):
        assert fills(start(catalog, size, seed)), seed
        strict = finish(start(catalog, size, seed, **STRICT))
        assert strict.snakes[0].length >= size[0] * size[1] - 1, seed


def test_it_takes_few_moves(catalog):
    games = [start(catalog, (10, 10), seed, **STRICT) for seed in range(8)]
    assert all(map(fills, games))
    assert statistics.mean(game.moves for game in games) < 1000


@pytest.mark.parametrize(
    "rules",
    [
        {"walls": "wrap"},
        {"length": 14},
        {"spawn": {"main": {"count": 4}}},
        {"spawn": {"main": {"lifetime_s": 1}}},
        {"spawn": {"main": {"every_s": 2, "count": 3}}},
        {"spawn": {"main": {"foods": {"super_food": 1}}}},
    ],
    ids=str,
)
def test_it_fills_the_board_under_other_rules(catalog, rules):
    for seed in range(2):
        assert fills(start(catalog, (8, 6), seed, strict_tail=True, **rules)), seed


@pytest.mark.parametrize("size", [(6, 6), (8, 5)])
def test_it_wins_when_each_food_lands_in_its_way(catalog, size):
    """A run of meals holds the tail still, which shuts in a snake that counted on it to move."""
    for seed in range(12):
        game, chance = start(catalog, size, seed, **STRICT), random.Random(seed)
        snake = game.snakes[0]
        while not game.over:
            game.step()
            near = [cell for way in Direction if game.is_free(cell := way.beyond(snake.head))]
            if game.last_meal == game.moves and near and not game.over and chance.random() < 0.8:
                assert game.move(game.foods[0], chance.choice(near))
        assert fills(game), seed


@pytest.mark.parametrize("size", [(6, 6), (8, 5), (5, 8), (7, 7)])
def test_after_every_meal_the_body_lies_on_a_tour_of_the_board(catalog, search, size):
    game = start(catalog, size, seed=3)
    snake = game.snakes[0]
    both_ways = [search.Streets(*size, clockwise) for clockwise in (True, False)]
    while game.step() or not game.over:
        if game.last_meal != game.moves:
            continue
        bodies = {s: [s.numbers[cell] for cell in reversed(snake.body)] for s in both_ways}
        streets = next(s for s in both_ways if not search.Search(s, bodies[s], snake.length).debt)
        body = bodies[streets]
        tour = streets.tour(body, body[-1])
        assert sorted(tour) == list(range(size[0] * size[1] // 2 * 2))
        assert tour[-len(body) :] == body
        cells = [streets.cells[number] for number in tour]
        for (x, y), (next_x, next_y) in zip(cells, cells[1:] + cells[:1], strict=True):
            assert abs(x - next_x) + abs(y - next_y) == 1
    assert fills(game)


def test_it_wins_by_tours_alone_if_no_search_finds_anything(catalog, search, monkeypatch):
    searching = finish(start(catalog, (8, 7), **STRICT))
    monkeypatch.setattr(search, "ALL_NODES", 0)
    touring = start(catalog, (8, 7), **STRICT)
    assert fills(touring)
    assert touring.moves > searching.moves


@pytest.mark.parametrize("suffix", ["json", "toml", "msgpack"])
def test_a_saved_game_goes_on_exactly(catalog, tmp_path, suffix):
    game, restored = start(catalog, (8, 8), seed=5, **STRICT), []
    while not game.over:
        game.step()
        if game.moves % 101 == 0:
            catalog.save(game, tmp_path / f"game.{suffix}")
            restored.append(catalog.open(tmp_path / f"game.{suffix}"))
    assert len(restored) > 2
    assert {finish(copy).digest() for copy in restored} == {game.digest()}


@pytest.mark.parametrize(
    ("seats", "rules"),
    [
        (["greedy"], {}),
        ([], {"level": "pillars"}),
        ([], {"time_limit_s": 60}),
        ([], {"size": [100, 100]}),
        ([], {"size": [12, 1]}),
        ([], {"spawn": {"bad": {"foods": {"poison_food": 1}}}}),
    ],
    ids=["rival", "level", "time limit", "huge", "one row", "poison"],
)
def test_elsewhere_it_plays_as_survivor(catalog, seats, rules):
    def heads(ai):
        game = catalog.new_game("classic", seed=2, seats=[ai, *seats], rules=rules, strict=True)
        return [game.step() or game.snakes[0].head for _ in range(40) if not game.over]

    assert heads("perfect") == heads("survivor")


def test_it_steers_round_a_wall_that_appears_on_its_route(catalog):
    twin, game = start(catalog, (12, 12)), start(catalog, (12, 12))
    game.step()
    twin.step()
    twin.step()
    assert game.place("wall", twin.snakes[0].head)
    for _ in range(100):
        game.step()
    assert game.snakes[0].alive
    assert game.snakes[0].score > 3


def test_frames_do_the_searching_and_change_no_move(monkeypatch):
    catalog = load()
    planning = sys.modules[
        catalog.get("ai", "perfect").run.function.__globals__["answer"].__module__
    ]
    watched, unwatched = (catalog.new_game("classic", seed=4, seats=["perfect"]) for _ in "ab")
    unwatched.advance(150 * 300)
    monkeypatch.setattr(planning, "SLICE_S", 60)
    for _ in range(300):
        watched.scene()
        with monkeypatch.context() as during_the_move:
            during_the_move.setattr(planning, "_plan", None)
            watched.step()
    assert (watched.digest(), watched.problems) == (unwatched.digest(), ())
