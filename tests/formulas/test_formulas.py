"""Formulas in effects, weights and spawners."""

import json
from random import Random

import pytest

from glowsnake import GlowsnakeError, Replay, load
from support.modding import errors, write_mod

BOARD = {"board": "> > A * * . .", "legend": {"*": "x"}}


def food(effects):
    return f"[settings.bonus]\ndefault = 7\n[food.x]\neffects = {effects}"


@pytest.mark.parametrize(
    ("formula", "points"),
    [
        ("2 * snake.length", 6),
        ("snake.meals + snake.moves + snake.lives", 3),
        ("snake.x * 10 + snake.y + snake.seat + snake.team", 30),
        ("game.seconds * 10 + game.moves + game.round", 3),
        ("game.width * game.height + game.top_score + game.snakes + game.foods", 9),
        ("5 / 2", 3),
        ("7 / 2", 4),
        ("round(0.5) + abs(-2) + min(1, 2, 3) + max(4, 5)", 9),
        ("settings.bonus % 4 + 7 // 2", 6),
        ("count('x') + count('m:x') + count('wall')", 2),
        ("9 if has('shield') else 4", 4),
        ("1 < snake.length <= 3 and not false", 1),
        ("snake.vars.never + game.vars.never + 1", 1),
        ("+".join(["1"] * 250), 250),
    ],
)
def test_a_formula_gives_its_number(harness, formula, points):
    game = harness(food(f'{{ score = "{formula}" }}')).game(**BOARD, moves={"A": "R"})
    assert game.snakes[0].score == points


def test_counters_are_added_set_and_read_in_order(harness):
    effects = """[
        { add = { heat = 1, game.total = "snake.length" } },
        { score = "10 * snake.vars.heat + game.vars.total" },
        { when = { if = "snake.vars.heat == 2", then = { set = { heat = 0.5 } } } },
    ]"""
    expect = {"A": {"score": 13 + 26, "vars": {"heat": 0.5}}, "vars": {"total": 6}}
    harness(food(effects)).check(**BOARD, moves={"A": "RR"}, expect=expect)


def test_a_scenario_sets_counters_and_fails_on_wrong_ones(harness):
    start = {"start": {"A": {"vars": {"heat": 4}}}, "vars": {"heat": 20}, "moves": {"A": "R"}}
    tests = harness(food('{ score = "snake.vars.heat + game.vars.heat" }'))
    tests.check(**BOARD, **start, expect={"A": {"score": 24}})
    with pytest.raises(AssertionError, match=r"A\.vars\.heat: expected 5, but got 4"):
        tests.check(**BOARD, **start, expect={"A": {"vars": {"heat": 5}}})


def test_a_counter_belongs_to_the_mod_that_wrote_it_even_in_a_save(tmp_path):
    later = '{ after = { seconds = 0.15, effects = { score = "snake.vars.n" } } }'
    for mod, step in (("a", 1), ("b", 100)):
        toml = f'[append.ruleset."*"]\nat_start = [{{ add = {{ n = {step} }} }}, {later}]'
        write_mod(tmp_path / mod, toml)
    catalog = load([tmp_path])
    game = catalog.restore(json.loads(json.dumps(catalog.new_game("classic", seed=1).snapshot())))
    game.advance(150)
    assert (game.snakes[0].score, game.counter("b:n", game.snakes[0])) == (101, 100)


OWN_EFFECT = """
from glowsnake import Table, hookimpl

class Gift(Table):
    points: int
    words: str = ""
    parts: list[float] = []

def gift(game, mod, snake, value: Gift):
    mod.store["got"] = [value.points, value.words, value.parts]

@hookimpl
def register(registry):
    registry.effect(gift, worth=lambda value: value.points)
"""


def test_a_mods_own_effect_takes_formulas_and_its_text_stays_text(harness):
    gift = '{ gift = { points = "snake.length", words = "snake.length", parts = [1, "1 / 4"] } }'
    game = harness(food(gift), OWN_EFFECT).check(
        **BOARD, moves={"A": "R"}, expect={"store": {"got": [3, "snake.length", [1, 0.25]]}}
    )
    assert game.worth(game.foods[0], game.snakes[0]) == 3


def test_ais_judge_a_formula_as_it_will_be_at_the_meal(harness):
    effects = (
        '{ when = { if = "snake.meals == 1", then = { die = true } }, score = "1 / game.moves" }'
    )
    game = harness(food(effects)).game(**BOARD)
    assert (game.worth(game.foods[0], game.snakes[0]), game.problems) == (-1000, ())


def test_python_can_give_a_formula_and_it_replays():
    catalog = load()
    game = catalog.new_game("classic", seed=1)
    game.after(10, {"spawn": {"name": "wall", "count": "snake.length"}}, game.snakes[0])
    game.advance(20)
    replay = Replay(catalog, game.replay())
    replay.seek(20)
    assert (len(game.tiles), replay.mismatch, game.calculate("count('wall') / 2")) == (3, None, 1.5)


def test_a_weight_and_a_spawner_follow_the_game(tmp_path):
    toml = """
    [food.jackpot]
    weight = "1000000 if game.top_score >= 100 else 0"
    [ruleset.r]
    walls = "wrap"
    spawn.main = { count = "2 + game.top_score // 50", lifetime_s = "game.width" }
    spawn.late = { foods = { pellet = "game.seconds >= 1" }, most = { pellet = "1" } }
    """
    catalog = load([write_mod(tmp_path / "m", toml)])
    game = catalog.new_game("r", seed=2, strict=True)
    assert (len(game.foods), game.find("jackpot")) == (2, [])
    assert all(20_000 <= food.expires_ms <= 30_000 for food in game.foods)
    game.adjust(game.snakes[0], score=100)
    game = catalog.restore(game.snapshot(), strict=True)
    game.advance(1000)
    assert (len(game.find("jackpot")), len(game.find("pellet")), len(game.foods)) == (2, 1, 5)


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ('effects.score = "1 / game.vars.n"', "divides by zero"),
        ('weight = "1 / game.vars.n"', "divides by zero"),
        ('effects.shield = "-snake.length"', "gives -3, but shield must be at least 0"),
        ('effects.when = { if = "1 % 0", then = { score = 1 } }', "divides by zero"),
        ('effects.score = "1e300 * 1e300"', "too large"),
    ],
)
def test_a_fault_in_play_silences_the_mod_and_names_its_line(tmp_path, toml, cause):
    game = load([write_mod(tmp_path / "m", f"[food.x]\n{toml}")]).new_game(
        "", seed=1, rules={"spawn": {"main": {"count": 3}}}
    )
    game.place("x", game.next_cell(game.snakes[0].head, "right"))
    game.step()
    (problem,) = game.problems
    assert (problem.mod, problem.line, cause in problem.message) == ("m", 2, True)


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("2 * snake.lenght", 'Did you mean "snake.length"?'),
        ("length * 2", 'Did you mean "snake.length"?'),
        ("game.score", "Did you mean"),
        ("settings.bonsu", 'Did you mean "settings.bonus"?'),
        ("cuont('apple')", 'Did you mean "count"?'),
        ("count('aple')", 'Did you mean "apple"?'),
        ("count(apple)", "in quotes"),
        ("points", 'no name "points"'),
        ("snake.length = 3", "write =="),
        ("1 && 2", "as words"),
        ("5 if snake.length", "needs an else"),
        ("(1 + 2", "brackets"),
        ("2 ** 8", "operator"),
        ("1 << 8", "operator"),
        ("'a' * 9", "only be compared"),
        ("rand()", "no function"),
        ("min(1)", "two or more"),
        ("snake.__class__", "no name"),
        ("snake.score.real", "no name"),
        ("().__class__", "cannot have"),
        ("[1][0]", "cannot have"),
        ("open('x')", "no function"),
        ("1e999", "cannot have"),
        ("", "not a formula"),
        ("1" + " " * 500, "limit of 500"),
        ("(" * 33 + "1" + ")" * 33, "limit of 32"),
        ("-" * 33 + "1", "limit of 32"),
    ],
)
def test_a_mistake_is_told_at_load_with_its_line(mistake, formula, words):
    problem = mistake(food(f'{{ when = {{ then = {{ score = "{formula}" }} }} }}'))
    assert problem.line == 4
    assert words in problem.message


def test_a_weight_has_no_snake_and_other_mistakes_are_still_found(mistake):
    assert "no snake" in mistake('[food.x]\nweight = "snake.length"').message
    assert "no snake" in mistake("[food.x]\nweight = \"distance('apple')\"").message
    assert "wal" in mistake(food('{ spawn = { name = "wal", count = "1 + 1" } }')).message


def test_text_from_a_setting_cannot_be_multiplied(tmp_path):
    toml = '[settings]\nt = "%999999999d"\n[food.x]\neffects.score = "settings.t % 1"'
    game = load([write_mod(tmp_path / "m", toml)]).new_game("", seed=1)
    game.apply(game.catalog.get("food", "x").effects, game.snakes[0])
    assert "uses text as a number" in game.problems[0].message


def test_formulas_nested_deeply_load_quickly(tmp_path):
    effects = "{ score = 1 }"
    for _ in range(13):
        effects = f'{{ when = {{ chance = "1", then = {effects} }} }}'
    catalog = load([write_mod(tmp_path / "m", f"[food.x]\neffects = {effects}")])
    assert errors(catalog) == []


def test_any_text_is_a_number_or_a_clear_error():
    game, chance, outcomes = load().new_game("neon", seed=1), Random(0), set()
    atoms = ["snake.length", "game.seconds", "snake.vars.a", "0", "2", "0.5", "1e308", "true"]
    atoms += ["count('apple')", "has('shield')", "min(1, 2)", "round(game.moves)", "(1 - 1)"]
    joins = ["+", "-", "*", "/", "//", "%", "==", "<", " and ", " or ", " if 1 else ", "*-"]
    junk = [
        *"()[]{}'\",.:=\\#@^~\n\0é½",
        "**",
        "lambda",
        "__import__",
        "f'{1}'",
        "...",
        "1j",
        "\ud800",
    ]
    for _ in range(3000):
        parts = [
            chance.choice(each) for _ in range(chance.randint(1, 6)) for each in (joins, atoms)
        ]
        for _ in range(chance.choice([0, 0, 1, 3])):
            parts.insert(chance.randint(1, len(parts)), chance.choice(junk))
        try:
            outcomes.add(type(game.calculate("".join(parts[1:]), game.snakes[0])))
        except GlowsnakeError:
            outcomes.add("error")
    assert outcomes == {int, float, bool, "error"}
