"""Seeded fuzzing: whatever is written, the outcome is a game or a clear error."""

import copy
import os
import random
import tomllib
from pathlib import Path

import pytest
import tomli_w

import glowsnake
from glowsnake import GlowsnakeError, tools
from glowsnake.testing import Harness
from support.modding import GOLDEN, write_mod, write_zip

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1"))
"""Raise it for a longer search."""
MOD = GOLDEN + (
    '[mod]\nversion = "1.0"\nrequires = ["fruit>=1"]\nafter = ["ai"]\n'
    "[settings.radius]\ndefault = 5\nmin = 1\nchoices = [5, 6]\n"
    '[tile.mud]\nglyph = "~"\neffects = [{ one_of = [{ score = 1, weight = 2 }] }, { paint = 2 }]\n'
    '[level.pond]\nlegend = { "@" = "portal" }\nboard = """\nA . . @\n. ~ # .\n@ . . .\n"""\n'
    '[ruleset.pond]\nextends = "classic"\nlevel = "pond"\nlength = 1\nscatter = { mud = 1 }\n'
    'mods = { fruit = true }\nspawn.main = { foods = { golden_apple = 1 } }\nseats = ["greedy"]\n'
    '[action.dash]\nkey = "q"\neffects.status = { name = "fast", seconds = 1 }\n'
    "[sound.pop]\nnotes = [[440, 0.1]]\n"
    '[theme.dusk]\nextends = "glow"\nsounds = { eat = "pop" }\n'
    "[patch.food.apple]\neffects.score = false\n[patch.ai.greedy]\nname = 'G'\n"
)
SCENARIO = {
    "ruleset": "classic",
    "rules": {"walls": "wrap", "lives": 2},
    "mods": ["fruit"],
    "isolated": False,
    "legend": {"*": "apple", "@": "portal"},
    "owners": {"*": "A"},
    "board": ". @ . . #\n> > A * .\n. B < @ .",
    "start": {
        "A": {"lives": 2, "heading": "right", "statuses": {"fast": 1}},
        "B": {"ai": "greedy"},
    },
    "settings": {"fruit": {}},
    "store": {"fruit": {"a": 1}},
    "keys": {"A": "R"},
    "moves": {"A": "RUL"},
    "run_ms": 200,
    "expect": {
        "board": "A .",
        "A": {"head": [1, 1], "statuses": {"fast": True}, "colors": {"red": 0}, "hud": "x"},
        "events": ["food_eaten A"],
        "items": {"apple": 0},
        "rules": {"lives": 2},
        "lit": {"A": 0},
    },
}
ODD_VALUES = [
    *(0, -1, 1, 3, 0.5, 2**70, float("nan"), True, False),
    *("", " ", "*", ":", "a:b", "A", "é\0", "apple", "pond", "wall", "portal", "human", "a.svg"),
    *([], [[]], [1], ["a", "a"], [{}], [1, 1], {}, {"": {}}, {"a": 1}, {"A": []}, {"*": "*"}),
    tomllib.loads("a = 2000-01-01")["a"],
]
GLYPHS = [*"......##@@*AB><^v", *"Hx\t é🍎\u0301\u2028"]


def mutated(table, chance):
    table = copy.deepcopy(table)
    slots, waiting = [], [table]
    for each in waiting:
        for key in list(each) if isinstance(each, dict) else range(len(each)):
            slots.append((each, key))
            waiting += [each[key]] * isinstance(each[key], dict | list)
    for holder, key in chance.sample(slots, chance.randint(1, 2)):
        odd = copy.deepcopy(chance.choice(ODD_VALUES))
        if isinstance(holder, dict) and isinstance(odd, str) and chance.random() < 0.4:
            holder[odd] = holder.pop(key)
        else:
            holder[key] = odd
    return table


def garbled(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(data))
        data[at : at + chance.randint(0, 2)] = chance.choice(
            [b"", *(bytes([b]) for b in b"\"'[]{}=.,#\\\n\0\xff")]
        )
    return bytes(data)


def random_board(chance):
    width, glyphs = chance.randint(1, 5), GLYPHS[: chance.choice([11, 11, 17, None])]
    rows = [chance.choices(glyphs, k=width) for _ in range(chance.randint(1, 4))]
    chance.choice(rows)[chance.randrange(width)] = "A"
    return "\n".join(chance.choice([" ", ""]).join(row) for row in rows)


def loads_or_says_why(path):
    """Whether it is free of errors. If so, it must also play."""
    report = tools.check([Path(path)])
    for problem in report.problems:
        assert problem.file.startswith(str(path))
        assert problem.line > 0
        assert "Error" not in problem.message.replace("errors", "")
    if report.errors:
        return False
    catalog = glowsnake.load([path])
    for ruleset in catalog.content("ruleset"):
        if ruleset.startswith("pond:"):
            game = catalog.new_game(ruleset, seed=1, strict=True)
            game.advance(1000)
            game.scene()
    return True


def mod_with_odd_values(folder, chance):
    return write_mod(folder, tomli_w.dumps(mutated(tomllib.loads(MOD), chance)).encode())


def mod_with_garbled_text(folder, chance):
    return write_mod(folder, garbled(MOD.encode(), chance))


def mod_with_random_level(folder, chance):
    tables = tomllib.loads(MOD)
    tables["level"]["pond"] = {
        "board": random_board(chance),
        "legend": {"@": "portal", "*": "pear"},
    }
    tables["ruleset"]["pond"] |= {"walls": chance.choice(["wrap", "solid", "surround"])}
    tables["ruleset"]["pond"] |= {"length": chance.randint(1, 3)}
    return write_mod(folder, tomli_w.dumps(tables).encode())


def garbled_zip(folder, chance):
    path = write_zip(folder / "pond.zip", {"pond/mod.toml": "food.a.weight = 1", "pond/b": ""})
    data = bytearray(path.read_bytes())
    data[chance.randrange(len(data))] = chance.randrange(256)
    path.write_bytes(data)
    return path


@pytest.mark.parametrize(
    "write", [mod_with_odd_values, mod_with_garbled_text, mod_with_random_level, garbled_zip]
)
def test_mods(tmp_path, write):
    seeds = range(12 * ROUNDS)
    sound = {loads_or_says_why(write(tmp_path / "pond", random.Random(seed))) for seed in seeds}
    assert sound == {True, False}


def scenario_with_odd_values(chance):
    return mutated(SCENARIO, chance)


def scenario_with_random_board(chance):
    moves = {"A": "".join(chance.choices("UDLR.", k=4))}
    kept = {key: SCENARIO[key] for key in ("rules", "legend")}
    return kept | {"board": random_board(chance), "moves": moves, "expect": {"board": "B"}}


@pytest.mark.parametrize("make", [scenario_with_odd_values, scenario_with_random_board])
def test_scenarios(make):
    harness, outcomes = Harness(), set()
    for seed in range(200 * ROUNDS):
        with pytest.raises((GlowsnakeError, AssertionError), match=r"\w") as caught:
            harness.check(**make(random.Random(seed)))
        outcomes.add(caught.type is AssertionError)
    assert outcomes == {True, False}
