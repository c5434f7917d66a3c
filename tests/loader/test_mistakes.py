"""A first-timer's mistakes. Each is told at the line marked <--, with a hint."""

import textwrap
from pathlib import Path

import pytest

import glowsnake
from glowsnake import tools
from support.modding import GOLDEN, cli, write_files, write_mod

MARK = " <--"
FOOD = '[food.plum]\nicon = "cherry"\n'
EFFECTS = FOOD + "[food.plum.effects]\n"
LEVEL = '[level.maze]\nboard = """\n'
HOOK = "from glowsnake import hookimpl\n\n@hookimpl\n"

IN_TOML = [
    (FOOD + "wieght = 5 <--", 'food.plum has no key "wieght". Did you mean "weight"?'),
    (FOOD + "points = 3 <--", 'Did you mean the effect "score", under [food.plum.effects]?'),
    (EFFECTS + "points = 3 <--", 'there is no effect "points". Did you mean "score"?'),
    (EFFECTS + "segments = 3 <--", 'Did you mean "grow"?'),
    (FOOD + 'colour = "red" <--', 'Did you mean "color"?'),
    (FOOD + 'Color = "red" <--', 'Did you mean "color"?'),
    (FOOD + 'color = "purpel" <--', 'Did you mean "purple"?'),
    (FOOD + 'color = "ffd700" <--', 'Did you mean "#ffd700"?'),
    (FOOD + 'color = "#ffd70" <--', "is not a colour"),
    (FOOD + "color = #ffd700 <--", "Put the colour in quotes"),
    (FOOD + "color = [255, 0, 0] <--", "must be text in quotes"),
    (FOOD + "color = red <--", "text needs quotes"),
    (FOOD + "color = red  # it’s nice <--", "text needs quotes"),
    (FOOD + "color = “red” <--", "curly quotes"),
    (FOOD + 'color = "red <--\nweight = 1', "closing quote"),
    (FOOD + 'color: "red" <--', "not by a colon"),
    (FOOD + 'color == "red" <--', "a single ="),
    (FOOD + 'color = "red", <--', "no comma"),
    (FOOD + "color = <--", "needs a value"),
    (FOOD + "// a comment <--", "starts with #"),
    (FOOD + 'lifetime_s = "5" <--', "Remove the quotes"),
    (FOOD + 'weight = "five" <--', 'no name "five"'),
    (FOOD + "weight = true <--", "must be a number"),
    (FOOD + "weight = -1 <--", "at least 0"),
    (FOOD + "weight = 1,5 <--", "with a point"),
    (FOOD + "weight = 1,000 <--", "with no comma"),
    (FOOD + 'sound = "burp.wav" <--', 'with file = "burp.wav"'),
    (FOOD + "weight = .5 <--", "0 before the point"),
    (FOOD + "weight\xa0= 5 <--", "invisible character"),
    (FOOD + "lifetime_s = 8s <--", "no unit"),
    (FOOD + "lifetime = 8 <--", 'Did you mean "lifetime_s"?'),
    (FOOD + "owned = True <--", "lower case"),
    (FOOD + 'icon = "apple" <--', "given twice"),
    (FOOD + "[food.plum] <--", "given twice"),
    (FOOD + "score = 5 <--", "put it under [food.plum.effects]"),
    (FOOD + 'sound = "powerup" <--', 'Did you mean "power_up"?'),
    (FOOD + 'extends = "aple" <--', 'Did you mean "apple"?'),
    (FOOD + 'enabled = "no" <--', "true or false"),
    (FOOD + "effects = { score: 5 } <--", "not by a colon"),
    (FOOD + "effects = { score = 5 grow = 1 } <--", "a comma"),
    (FOOD + 'effects = ["score"] <--', "such as { score = 5 }"),
    (FOOD + "effects = false <--", "To have no effects there, write []."),
    (FOOD + "[food.plum.effect] <--\nscore = 5", 'Did you mean "effects"?'),
    (FOOD + "[effects] <--\nscore = 5", "Effects go under their food"),
    (FOOD + "[food.plumb.effects] <--\nscore = 5", "Did you mean [food.plum.effects]?"),
    (EFFECTS + "scroe = 5 <--", 'there is no effect "scroe". Did you mean "score"?'),
    (EFFECTS + "score = 1\nweight = 5 <--", "move it above [food.plum.effects]"),
    (EFFECTS + "score = 2.5 <--", "a whole number"),
    (EFFECTS + "grow = –1 <--", "minus sign"),
    (EFFECTS + "speed = 2 <--", "{ factor = ..., seconds = ... }"),
    (EFFECTS + "speed = { factor = 2 } <--", 'needs the key "seconds"'),
    (EFFECTS + "speed = { factor = 2, seconds = 1, second = 1 } <--", 'Did you mean "seconds"?'),
    (EFFECTS + 'spawn = "appel" <--', 'Did you mean "apple"?'),
    (EFFECTS + "one_of = [\n{ score = 1 },\n{ gorw = 1 }, <--\n]", 'Did you mean "grow"?'),
    (FOOD + "[[food.plum.effects]]\nscore = 1\n[[food.plum.effects]]\nscore = 1.5 <--", "whole"),
    ('[food.plum]\nicon = "chery" <--', 'Did you mean "cherry"?'),
    ('[food.plum]\nicon = "plum" <--', 'Did you mean "plum.svg"?'),
    ('[food.plum]\nicon = "plums.svg" <--', 'Did you mean "plum.svg"?'),
    ('[food.plum]\nicon = "plum.psd" <--', "must be a .svg, .png, .jpg, .jpeg, .gif or .webp"),
    ('[food.plum]\nicon = "photo.png" <--', "is not a PNG"),
    ('[food.plum]\nicon = "C:\\Users\\me\\plum.png" <--', "Write a path with /"),
    ('[food.plum]\nicon = ["cherry", "apple" <--\ncolor = "red"', "closing ]"),
    ('[food.plum]\nicon = "ｃｈｅｒｒｙ." <--', 'Did you mean "cherry"?'),
    ("```toml <--\n" + FOOD + "```", "Delete it"),
    ("[food.golden apple] <--", "cannot have spaces"),
    ("[food.épée] <--", "in quotes"),
    ("[food.plum <--\nweight = 1", "closing ]"),
    ("[foods.plum] <--", 'Did you mean "food"?'),
    ("[[food.plum]] <--", "single brackets"),
    ('[food]\nicon = "cherry" <--', "[food.my_name]"),
    ('icon = "cherry" <--', "must be under a heading"),
    ("[food.apple] <--\nweight = 50", "write [patch.food.apple]"),
    ("[patch.food.aple] <--\nweight = 50", 'Did you mean "apple"?'),
    ("[patch.food.fruit:apple] <--", "in quotes"),
    ("[patch.apple] <--\nweight = 50", "[patch.food.apple]"),
    ("[patch.ruleset.neon]\nlifes = 5 <--", 'Did you mean "lives"?'),
    ("[ai.clever] <--", "written in plugin.py"),
    ("[mod]\nversion = 1.0 <--", "text in quotes"),
    ('[mod]\nid = "My Mod" <--', 'Did you mean "my_mod"?'),
    ('[mod]\nrequires = ["friut"] <--', 'Did you mean "fruit"?'),
    ('[mod]\nrequires = ["fruit>=9"] <--', "version 1.0.0 is installed"),
    ('[mod]\nrequires = ["OWN_ID"] <--', "cycle: OWN_ID -> OWN_ID"),
    ('[mod]\nconflicts = ["fruit"] <--', "Switch one of the two off"),
    ("[mod]\napi = 2 <--", "written for API 2"),
    ('[food.a]\nextends = "b" <--\n[food.b]\nextends = "a"', "OWN_ID:a -> OWN_ID:b -> OWN_ID:a"),
    ("[settings.radius] <--\nmin = 1", 'needs the key "default"'),
    ("[settings.radius] <--\ndefault = 0\nmin = 1", "at least 1"),
    ('[ruleset.r]\nwalls = "warp" <--', 'Did you mean "wrap"?'),
    ('[ruleset.r]\nsize = "20x20" <--', "a list in [ ]"),
    ('[ruleset.r]\nseats = ["human", "gredy"] <--', 'Did you mean "greedy"?'),
    ("[ruleset.r]\nspawn.main.foods = { aple = 1 } <--", 'Did you mean "apple"?'),
    ('[action.dash]\nkey = "spacebar" <--', 'Did you mean "space"?'),
    ('[action.dash]\nkey = "F13" <--', 'action.dash.key: there is no key "F13"'),
    ('[action.dash]\nkey = ["q", "escape"] <--', "key[2]: Esc always pauses the game"),
    (LEVEL + '. . .\n. . .\n. . <--\n"""', "row 3 has 2 cells"),
    (LEVEL + '. . <--\n. . .\n. . .\n"""', "row 1 has 2 cells"),
    (LEVEL + '. . .\n\n. x . <--\n"""', '"x" in row 2, column 2 is not in the legend'),
    (LEVEL + '. ⬜ . <--\n"""', "Add it there, or write . for an empty cell and A for a snake"),
    (LEVEL + '. a . <--\n"""', 'is not in the legend. Did you mean "A"?'),
    (LEVEL + 'A . .\n. . A <--\n"""', "a second A"),
    ('[level.maze]\nboard = """ <--\n. . .\n. . .\n', 'closing """'),
    ('[level.a]\nboard = """ <--\n. .\n[level.b]\nboard = """\n. .\n"""', 'closing """'),
    (FOOD + "effects = { <--\n  score = 5\n[food.other]", "needs its closing }"),
    (FOOD + "effects = {\n  score = 5\n  grow = 1 <--\n}", "a comma or a closing bracket"),
]

IN_PYTHON = [
    ("def food_eaten(snake): <--\n    pass", "Put @hookimpl on the line above"),
    ("def register(registry): <--\n    pass", "Put @hookimpl on the line above"),
    ("def on_food_eaten(snake): <--\n    pass", 'Did you mean "food_eaten"?'),
    (HOOK + "def food_eatn(snake): <--\n    pass", 'Did you mean "food_eaten"?'),
    (HOOK + "def food_eaten(snek): <--\n    pass", 'Did you mean "snake"?'),
    (HOOK + "def food_eaten(self, snake): <--\n    pass", "It may ask for: game, snake, food"),
    (HOOK + "def register(reg): <--\n    pass", "It may ask for: registry"),
    (HOOK + "async def food_eaten(): <--\n    pass", "a plain function"),
    (HOOK + "def food_eaten() <--\n    pass", "expected ':'"),
    (HOOK + "def food_eaten():\nprint(1) <--", "indented block"),
    (HOOK + "def food_eaten():\n    print(“yum”) <--", "curly quotes"),
    (HOOK + "def register(registry):\n    registry.efect(print) <--", 'Did you mean "effect"?'),
    ("@hookimpl <--\ndef food_eaten():\n    pass", 'Add "from glowsnake import hookimpl"'),
    ("from glowsnake import hookimp <--", 'Did you mean "hookimpl"?'),
    ("import not_installed <--", "No module named"),
    (
        "import glowsnake\nclass Mine:\n  @glowsnake.hookimpl\n  def food_eaten(self): <--\n    1",
        "not in a class",
    ),
]

PICTURES = {"plum.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>', "photo.png": b"\xff\xd8JFIF"}


MISTAKES = [("mod.toml", *each) for each in IN_TOML] + [("plugin.py", *each) for each in IN_PYTHON]


@pytest.fixture(scope="module")
def all_at_once(tmp_path_factory):
    """A folder with a mod for each mistake, and the problems of loading it."""
    shelf = tmp_path_factory.mktemp("mistakes")
    for number, (file, text, _) in enumerate(MISTAKES):
        text = text.replace(MARK, "").replace("OWN_ID", f"m{number}")
        write_mod(shelf / f"m{number}", files={file: text, **PICTURES})
    return shelf, glowsnake.load([shelf]).problems


@pytest.mark.parametrize("number", range(len(MISTAKES)), ids=[each[2] for each in MISTAKES])
def test_a_mistake_is_told_once_with_its_file_line_and_hint(all_at_once, number):
    (shelf, problems), (file, text, hint) = all_at_once, MISTAKES[number]
    folder, hint = shelf / f"m{number}", hint.replace("OWN_ID", f"m{number}")
    line = text[: text.index(MARK)].count("\n") + 1
    (problem,) = [each for each in problems if Path(each.file).parent == folder]
    assert str(problem).startswith(f"{folder / file}:{line}: ")
    assert hint in problem.message


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("mod.toml.txt", 'must be named "mod.toml". Your file manager may hide the ending.'),
        ("mod.txt", 'must be named "mod.toml"'),
        ("golden.toml", 'must be named "mod.toml"'),
        ("mod (1).toml", 'must be named "mod.toml"'),
        ("plugin.py", "needs a mod.toml"),
        ("golden.rar", "only a .zip"),
    ],
)
def test_a_misnamed_file_is_named(home, name, hint):
    write_files(home / "mods/first", {name: GOLDEN})
    (problem,) = glowsnake.load(player=True).problems
    assert str(problem).startswith(f"{home / 'mods/first' / name}:1: ")
    assert hint in problem.message


@pytest.mark.parametrize("name", ["main.py", "plugin.py.txt"])
def test_python_that_never_runs_is_named(tmp_path, name):
    (problem,) = glowsnake.load([write_mod(tmp_path, files={name: ""})]).problems
    assert (problem.file, problem.warning) == (str(tmp_path / name), True)
    assert '"plugin.py"' in problem.message


def test_a_mod_toml_dropped_straight_into_the_mods_folder_hides_no_other_mod(home):
    write_mod(home / "mods", FOOD)
    write_mod(home / "mods/golden", GOLDEN)
    catalog = glowsnake.load(player=True)
    assert "golden:golden_apple" in catalog.content("food")
    (problem,) = catalog.problems
    assert problem.file == str(home / "mods/mod.toml")
    assert "a folder of its own" in problem.message


def test_a_misspelt_attribute_gets_a_hint_in_play(tmp_path):
    folder = write_mod(tmp_path, python=HOOK + "def snake_moved(snake):\n    print(snake.lenght)")
    game = glowsnake.load([folder]).new_game()
    game.step()
    (problem,) = game.problems
    assert problem.line == 5
    assert 'Did you mean "length"?' in problem.message


@pytest.mark.parametrize("requires", ["fruit", "missing"])
def test_every_error_is_reported_at_once_and_at_the_start_of_a_game(home, requires):
    toml = f"""
        [mod]
        requires = ["{requires}"]
        nmae = "x"
        [food.plum]
        wieght = 1
        color = "purpel"
        effects = {{ scroe = 1 }}
        [tile.mud]
        solid = 1
        """
    write_mod(home / "mods/first", textwrap.dedent(toml), HOOK + "def food_eatn(): ...")
    found = [(p.file.rpartition(".")[2], p.line) for p in tools.check().errors]
    lines = [2] * (requires == "missing") + [3, 5, 6, 7, 9]
    assert found == [*(("toml", line) for line in lines), ("py", 4)]
    checked, played = cli("mods", "check"), cli("sim", "--max-moves", 1)
    assert (checked.exit_code, played.exit_code) == (1, 0)
    assert set(played.stderr.splitlines()) <= set(checked.stdout.splitlines())
    assert "nmae" in played.stderr


def test_a_related_name_is_not_taken_for_a_typo(tmp_path):
    toml = "[tile.door]\neffects.score = 1\n[tile.shut_door]\nblocks = true"
    assert glowsnake.load([write_mod(tmp_path, toml)]).problems == ()


def test_an_empty_list_takes_inherited_effects_away(tmp_path):
    toml = '[food.husk]\nextends = "apple"\neffects = []'
    assert glowsnake.load([write_mod(tmp_path, toml)]).get("food", "husk").effects == ()
