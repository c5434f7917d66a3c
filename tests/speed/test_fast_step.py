"""`Game.step` has a fast path for a lone snake. It must give what `Game.advance` gives."""

import dataclasses

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import glowsnake
from glowsnake import Direction, Item, Snake
from glowsnake.api import game as game_module
from glowsnake.api.verb import COMMANDS
from support.modding import write_mod

# Statements that a mod may run in snake_moved, by the verb or the attribute that each one uses.
VERBS = {
    "apply": 'game.apply({"speed": {"factor": 2, "seconds": 1}}, snake)',
    "after": 'game.after(120, {"grow": 1}, snake)',
    "adjust": "game.adjust(snake, length=1)",
    "set_counter": 'game.set_counter("n", game.moves, snake)',
    "remember": 'game.remember("n", game.moves)',
    "press": "game.press(snake, 0)",
    "paint": 'game.paint(snake, "red", 1)',
    "give": 'game.give(snake, "frozen", 250)',
    "take": 'game.take(snake, "shield")',
    "reverse": "game.reverse(snake)",
    "set_body": "game.set_body(snake, [*snake.body, snake.tail])",
    "steer": 'game.steer(snake, "down")',
    "kill": "game.kill(snake)",
    "place": 'game.place("wall")',
    "move": "game.move(snake, food.cell)",
    "remove": "game.remove(food)",
    "replace": 'game.replace(food, "apple")',
    "prolong": "game.prolong(food, 300)",
    "set_faint": "game.set_faint(food, not food.faint)",
    "set_team": 'game.set_team(snake, "Red")',
    "offer": 'game.offer(snake, "More?", [{"name": "Yes"}]); game.choose(0)',
    "choose": 'game.offer(snake, "Grow?", [{"name": "Y", "effects": {"grow": 1}}]); game.choose()',
    "say": 'game.say("Hello", snake); game.choose(0)',
    "after_choices": 'game.after_choices({"grow": 1}, snake)',
    "leave": "game.moves > 20 and game.leave(snake)",
    "act": 'game.act(snake, "hop")',
    "start_round": "game.start_round()",
    "end": "game.moves > 20 and game.end()",
    "show": 'game.show("Hello")',
    "join": "len(game.snakes) < 2 and game.moves > 20 and game.is_free((1, 1)) and game.join()",
    "autopilot": "game.autopilot(on=game.moves % 2 == 0)",
}
SNAKE = {
    "growth": "snake.growth += 1",
    "health": "snake.health = 5",
    "score": "snake.score += 2",
    "lives": "snake.lives += 1",
    "base_interval_ms": "snake.base_interval_ms = 70",
    "interval_ms": "snake.interval_ms = 60",
    "statuses": "snake.statuses.clear()",
    "invulnerable": "snake.invulnerable = not snake.invulnerable",
    "frozen": 'snake.frozen = True; game.after(300, {"shield": 1}, snake)',
    "moves": "snake.moves += 5",
    "deaths": "snake.deaths += 1",
    "died_of": 'snake.died_of = "age"',
    "eaten": 'snake.eaten["fruit:apple"] = 7',
    "name": 'snake.name = "Sid"',
    "human": "snake.human = not snake.human",
    "ai": 'snake.ai = None if snake.ai else "ai:greedy"',
    "seat": "snake.seat = snake.seat",
    "team": 'snake.team = "Blue"',
    "left": "snake.left = False",
    "follows": "snake.follows = None",
    "thinking_s": "snake.thinking_s = 1.0",
}
ITEM = {
    "content": 'food.content = game.catalog.get("food", "poison_food")',
    "serial": "food.serial += 1000",
    "born_ms": "food.born_ms = 1",
    "expires_ms": "food.expires_ms = None",
    "owner": "food.owner = snake",
    "part_of": "food.part_of = None",
    "twin": "food.twin = food",
}
OTHERS = ["pass", 'game.turn(snake, "up")', "game.move(snake, mod.store.get('tail', (0, 0)))"]
STATEMENTS = [*VERBS.values(), *SNAKE.values(), *ITEM.values(), *OTHERS]

MEDDLER = """
from glowsnake import hookimpl

@hookimpl
def snake_moved(game, mod, snake):
    script = game.rules["script"]
    if game.foods:
        exec(script[game.moves % len(script)], {}, locals() | {"food": game.foods[0]})
    mod.store["tail"] = snake.tail

@hookimpl
def register(registry):
    registry.field("ruleset", "script", list[str], ["pass"])
"""
HOP = '[action.hop]\nkey = "space"\neffects.teleport = true'

TAIL_BITER = """
from glowsnake import hookimpl

@hookimpl
def snake_moved(game, mod, snake):
    if "tail" in mod.store:
        game.move(snake, mod.store["tail"])
    mod.store["tail"] = snake.tail
"""


@pytest.fixture(scope="module")
def catalogs(tmp_path_factory):
    meddler = write_mod(tmp_path_factory.mktemp("mods") / "meddler", HOP, MEDDLER)
    examples = glowsnake.load(enable=["combo", "crates", "terrain", "twin", "mystery_box"])
    return {"plain": glowsnake.load(), "examples": examples, "meddler": glowsnake.load([meddler])}


def assert_alike(catalog, ruleset, seed, rules, turns):
    stepped, advanced = (
        catalog.new_game(ruleset, seed=seed, seats=["human"], rules=rules, strict=True)
        for _ in range(2)
    )
    for direction in turns:
        for game in (stepped, advanced):
            game.turn(game.snakes[0], direction)
        stepped.step()
        advanced.advance(stepped.now_ms - advanced.now_ms)
        assert stepped.scene() == advanced.scene()
    assert stepped.replay() == advanced.replay()


@settings(
    derandomize=True, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
@given(
    mods=st.sampled_from(["plain", "examples", "meddler", "meddler"]),
    ruleset=st.sampled_from(["", "classic", "neon", "party", "powerups", "time_attack"]),
    seed=st.integers(0, 10**6),
    size=st.sampled_from([[4, 3], [9, 7], [16, 12]]),
    strict_tail=st.booleans(),
    script=st.lists(st.sampled_from(STATEMENTS), min_size=1, max_size=6),
    turns=st.lists(st.sampled_from(list(Direction)), min_size=30, max_size=60),
)
def test_step_equals_advance(catalogs, mods, ruleset, seed, size, strict_tail, script, turns):
    rules = {"lives": 5, "size": size, "strict_tail": strict_tail}
    rules |= {"script": script} if mods == "meddler" else {}
    assert_alike(catalogs[mods], ruleset, seed, rules, turns)


@pytest.mark.parametrize("statement", STATEMENTS)
def test_each_statement_works_alike_on_the_fast_path(catalogs, statement, monkeypatch):
    real, fast = game_module.fast_step, []
    monkeypatch.setattr(
        game_module, "fast_step", lambda world: fast.append(real(world)) or fast[-1]
    )
    rules = {"lives": 5, "script": ["pass", statement, "pass"]}
    turns = [Direction(turn) for turn in ("right", "up", "left", "down") for _ in range(3)]
    assert_alike(catalogs["meddler"], "classic", 1, rules, turns * 3)
    assert fast[0]


def test_the_statements_cover_every_verb_and_every_attribute_that_can_be_written():
    def fields(cls):
        return {field.name for field in dataclasses.fields(cls) if field.name[0] != "_"}

    assert set(VERBS) == COMMANDS - {"set_profiles", "undo", "redo"}  # which no mod may call
    assert set(SNAKE) == fields(Snake) | {"score", "lives"}
    assert set(ITEM) == fields(Item)


def test_growth_written_in_snake_moved_appears_at_once(catalogs):
    game = catalogs["meddler"].new_game("classic", seed=1, rules={"script": [SNAKE["growth"]]})
    game.step()
    assert game.snakes[0].length == 4


@pytest.mark.parametrize(("strict_tail", "lives"), [(True, 1), (False, 2)])
def test_a_head_that_a_mod_has_moved_is_judged_where_it_lands(strict_tail, lives, tmp_path):
    catalog = glowsnake.load([write_mod(tmp_path / "biter", python=TAIL_BITER)])
    rules = {"size": [20, 20], "length": 3, "lives": 2, "strict_tail": strict_tail}
    game = catalog.new_game("", seed=1, seats=["human"], rules=rules, strict=True)
    game.step()
    game.step()
    assert game.snakes[0].lives == lives
