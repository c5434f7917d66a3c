"""What holds for every ruleset, AI and save format, on seeded games."""

import json
from collections import Counter
from itertools import cycle, pairwise, permutations
from random import Random

import pytest

from glowsnake import Direction, load
from glowsnake.testing import Harness
from support.modding import errors, write_mod
from support.playing import BUSY_PYTHON, BUSY_TOML, RULESETS, SUFFIXES, meddle

every_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    catalog = load([write_mod(tmp_path_factory.mktemp("mods") / "busy", BUSY_TOML, BUSY_PYTHON)])
    assert errors(catalog) == []
    return catalog


def crowded(catalog, ruleset, seed=1, **rules):
    ais = list(catalog.content("ai"))
    seats = ["human", *(ais[(len(ruleset) + i) % len(ais)] for i in range(5))]  # two can still join
    rules = {"lives": 4, "ends_with_humans": False} | rules
    return catalog.new_game(ruleset, seed=seed, seats=seats, rules=rules, strict=True)


def play(game, seed, commands):
    chance = Random(seed)
    for _ in range(commands):
        meddle(game, chance)
        game.advance(chance.choice([0, 1, 7, game.rules.interval_ms, 3 * game.rules.interval_ms]))


@every_ruleset
def test_a_game_restored_at_any_instant_goes_on_as_the_original(catalog, ruleset, tmp_path):
    game, twin = crowded(catalog, ruleset), crowded(catalog, ruleset)
    for seed, suffix in zip(range(15), cycle(SUFFIXES)):
        catalog.save(twin, tmp_path / f"game{suffix}")
        twin = catalog.open(tmp_path / f"game{suffix}")
        assert twin.snapshot() == game.snapshot()
        play(game, seed, 6)
        play(twin, seed, 6)
    assert (twin.digest(), twin.problems) == (game.digest(), ())
    assert game.moves > 60


@every_ruleset
def test_a_fork_differs_from_its_original_only_in_chance_and_steering(catalog, ruleset):
    def without_those(snapshot):
        state = snapshot["state"] | {"seed": 0, "random": 0}
        state["snakes"] = [each | {"ai": 0, "turns": 0} for each in state["snakes"]]
        state["stores"] = [(e["mod"], e["store"]) for e in state["stores"] if "[[" in e["store"]]
        return snapshot | {"state": state}

    game = crowded(catalog, ruleset)
    for seed in range(6):
        play(game, seed, 15)
        assert without_those(game.fork().snapshot()) == without_those(game.snapshot())


@every_ruleset
def test_the_order_of_a_snapshots_keys_does_not_matter(catalog, ruleset):
    game = crowded(catalog, ruleset, scatter={"mud": 2, "brick": 2})
    twin = catalog.restore(json.loads(json.dumps(game.snapshot(), sort_keys=True)))
    for each in (game, twin):
        each.start_round()
        play(each, 0, 20)
    assert twin.digest() == game.digest()


@pytest.mark.parametrize(("ruleset", "suffix"), list(zip(RULESETS, cycle(SUFFIXES))))
def test_a_replay_passes_through_the_same_digests(catalog, ruleset, suffix, tmp_path):
    game, digests = crowded(catalog, ruleset, seed=2), {}
    for seed in range(12):
        play(game, seed, 12)
        game.advance(1)
        digests[game.now_ms] = game.digest()
        game.advance(1)
    catalog.save(game.replay(), tmp_path / f"replay{suffix}")
    assert {"act", "place", "after", "join", "U"} <= {
        command.split()[1] for command in game.replay()["commands"]
    }
    replay = catalog.open(tmp_path / f"replay{suffix}")
    for ms in [*digests, *Random(0).sample(list(digests), 2)]:
        replay.seek(ms)
        assert replay.game.digest() == digests[ms]
    replay.seek(replay.length_ms)
    assert (replay.game.digest(), replay.mismatch) == (game.digest(), None)


@every_ruleset
def test_any_slices_of_time_and_any_looking_give_one_result(catalog, ruleset):
    whole, sliced, stepped = (crowded(catalog, ruleset, seed=3) for _ in range(3))
    for _ in range(100):
        stepped.step()
    whole.advance(stepped.now_ms)
    chance = Random(0)
    while left := stepped.now_ms - sliced.now_ms:
        sliced.advance(min(chance.choice([0, 1, 16, 33, 700]), left))
        sliced.scene()
        if chance.random() < 0.1:
            sliced.fork().step()
    assert whole.digest() == sliced.digest() == stepped.digest()


@every_ruleset
@pytest.mark.parametrize("rules", [{}, {"size": [9, 8], "length": 3, "lives": 20}])
def test_bodies_stay_connected_and_a_helpful_food_lies_on_a_free_cell(catalog, ruleset, rules):
    game = crowded(catalog, ruleset, seed=4, **rules)
    cells = [(x, y) for x in range(game.size[0]) for y in range(game.size[1])]
    landed = []

    def bodies():
        return {cell for snake in game.snakes if snake.alive for cell in snake.body}

    def watch(hook, arguments):
        if hook == "food_spawned":
            food = arguments["food"]
            landed.append(game.items_at(food.cell) == [food] and food.cell not in bodies())

    game.watch(watch)
    while game.moves < 200 and not game.over:
        game.step()
        snakes = [snake for snake in game.snakes if snake.alive]
        for snake in snakes:
            assert not any(map(game.is_free, snake.body))
            for ahead, behind in pairwise(snake.body):
                assert ahead in [game.next_cell(behind, way) for way in Direction]
        if snakes and any(map(game.is_free, cells)):
            assert any(game.worth(food, snake) > 0 for food in game.foods for snake in snakes)
    assert set(landed) == {True}


def test_food_lands_uniformly_on_a_roomy_and_on_a_tight_board():
    harness = Harness()
    for board, free in (("A . . .\n. . # .", 6), ("A . # #\n# # . .", 3)):
        game, counts = harness.game(board), Counter()
        for _ in range(200 * free):
            food = game.place("apple")
            counts[food.cell] += 1
            game.remove(food)
        assert list(counts.values()) == pytest.approx([200] * free, abs=45)


def tangle(chance):
    """Three snakes close together on a 4×4 board: a glyph for each cell, with heads as numbers."""
    arrows = {Direction.UP: "v", Direction.DOWN: "^", Direction.LEFT: ">", Direction.RIGHT: "<"}
    board = {(x, y): "." for y in range(4) for x in range(4)}
    for number in range(3):
        cell = chance.choice([cell for cell in board if board[cell] == "."])
        board[cell] = number
        for _ in range(chance.randrange(5)):
            if ways := [way for way in Direction if board.get(way.beyond(cell)) == "."]:
                way = chance.choice(ways)
                board[cell := way.beyond(cell)] = arrows[way]
    return list(board.values())


@pytest.mark.parametrize("collisions", ["fatal", "longer_wins", "ram", "ghost"])
def test_swapping_seats_never_changes_who_survives(collisions):
    harness, chance, causes = Harness(), Random(collisions), set()
    for _ in range(40):
        glyphs, moves = tangle(chance), chance.choices("UDLR", k=3)
        starts = chance.choices([{}, {}, {}, {"growth": 1}, {"shield_ms": 500}], k=3)
        rules = {"collisions": collisions, "walls": "wrap", "strict_tail": chance.random() < 0.3}
        outcomes = set()
        for heads in list(permutations("ABC"))[1::2]:
            row = [heads[glyph] if isinstance(glyph, int) else glyph for glyph in glyphs]
            game = harness.game(
                "\n".join(" ".join(row[y : y + 4]) for y in range(0, 16, 4)),
                rules=rules,
                start=dict(zip(heads, starts, strict=True)),
                moves=dict(zip(heads, moves, strict=True)),
            )
            snakes = [game.snakes["ABC".index(head)] for head in heads]
            outcomes.add(tuple((snake.died_of, snake.score, *snake.body) for snake in snakes))
            causes.update(snake.died_of for snake in snakes)
        assert len(outcomes) == 1, (glyphs, moves, starts, rules)
    assert collisions == "ghost" or causes >= {None, "snake", "head_on"}
