"""`mods new`, `check`, `explain`, `list`, `enable`, `disable` and `schema`."""

import json
import re
import shlex
import tomllib
from pathlib import Path

import jsonschema
import pytest

import glowsnake
from glowsnake import tools
from glowsnake.tools.checking import check_found, find_mods
from glowsnake_frontend.cli.mods_new import TEMPLATES
from support.modding import GOLDEN, cli, write_mod, write_zip


@pytest.mark.parametrize(
    ("template", "name"),
    [*((each, "Épée de feu") for each in TEMPLATES), ("food", "apple"), ("ai", "3d")],
)
def test_a_new_mod_checks_tests_and_plays_as_it_says(home, template, name):
    made = cli("mods", "new", name, "--template", template)
    (folder,) = (home / "mods").iterdir()
    assert f"Made {folder}\n" in made.stdout
    assert cli("mods", "check", folder).stdout == "Checked 1 mod: 0 errors, 0 warnings.\n"
    test, play = (shlex.split(each) for each in re.findall(r"it: +glowsnake (.*)", made.stdout))
    assert cli(*test).stdout == "1 passed, 0 failed\n"
    played = cli(
        *(["sim", *play[1:], "--max-moves", 20] if play[0] == "play" else play), "--seed", 1
    )
    assert (played.exit_code, played.stderr) == (0, "")
    text = (folder / "mod.toml").read_text("utf-8")
    schema = folder / text.splitlines()[0].removeprefix("#:schema ")
    jsonschema.validate(tomllib.loads(text), json.loads(schema.read_text()))


@pytest.mark.parametrize("name", ["", "../", "x" * 300, "CON", "Mine"])
def test_new_refuses_a_name_that_is_unusable_or_taken(home, name):
    write_mod(home / "mods/elsewhere", 'mod.id = "mine"')
    assert cli("mods", "new", name).exit_code == 1
    assert [path.name for path in (home / "mods").iterdir()] == ["elsewhere"]


def test_check_takes_a_folder_a_file_a_zip_or_an_id(home, tmp_path):
    folder = write_mod(home / "mods/a", "\n\n[food.a]\nwieght = 1")
    zipped = write_zip(tmp_path / "b.zip", {"mod.toml": "\n[food.a]\nwieght = 1"})
    for target in (folder, folder / "mod.toml", folder.parent, zipped, "a"):
        result = cli("mods", "check", target)
        assert result.exit_code == 1
        assert re.match(r".*mod\.toml:3: .*weight.*\nChecked 1 mod: 1 error, 0", result.stdout)
    for nothing in (tmp_path / "empty", "b", "b" * 5000):
        (tmp_path / "empty").mkdir(exist_ok=True)
        result = cli("mods", "check", nothing)
        assert (result.exit_code, "there is no" in result.output) == (1, True)


def test_check_looks_at_mods_that_are_switched_off(home):
    write_mod(home / "mods/a", "mod.enabled = false\nfood.a.wieght = 1")
    write_mod(home / "mods/b", "food.a.colr = 1")
    write_mod(home / "mods/c", "mod = { enabled = false, conflicts = ['d'] }")
    write_mod(home / "mods/d")
    (home / "config.toml").write_text("mods.b = false")
    assert glowsnake.load(player=True).problems == ()
    assert [problem.mod for problem in tools.check().problems] == ["a", "b"]


def test_check_judges_the_copy_that_it_is_given(home, tmp_path):
    write_mod(home / "mods/a", 'mod.version = "2"')
    assert tools.check([write_mod(tmp_path / "a", "food.a.wieght = 1")]).errors


def test_a_level_may_say_that_its_dead_ends_are_meant(tmp_path):
    level = '[level.nook]\nboard = "A...\\n....\\n#.##"\n'
    (problem,) = tools.check([write_mod(tmp_path / "a", level)]).problems
    assert "dead end" in problem.message
    assert tools.check([write_mod(tmp_path / "b", level + "flaws_are_meant = true")]).problems == ()


def test_all_that_comes_with_the_game_checks_clean():
    root = Path(__file__).parents[2]
    assert tools.check([root / "plugins"]).problems == tools.check().problems == ()
    installed, examples = find_mods([root / "mods"], run_folders=True)
    assert check_found(installed, examples, safe=False).problems == ()


NOOK = '[level.nook]\nboard = """\n. . . . .\n. . . . .\n. . # . #\n"""\n'


@pytest.mark.parametrize(
    ("ruleset", "judged"),
    [
        ("", "with a deadly edge"),
        ('[ruleset.r]\nlevel = "nook"\nwalls = "solid"', 'in the ruleset "a:r"'),
        ('[ruleset.r]\nlevel = "nook"\nwalls = "wrap"', None),
    ],
)
def test_a_dead_end_is_a_warning_under_the_walls_that_the_level_is_played_with(
    tmp_path, ruleset, judged
):
    result = cli("mods", "check", write_mod(tmp_path / "a", NOOK + ruleset))
    assert result.exit_code == 0
    words = f"warning: level.nook has a dead end {judged}: row 3, column 4."
    assert result.stdout.splitlines()[:-1] == [f"{tmp_path / 'a/mod.toml'}:5: {words}"] * bool(
        judged
    )


def test_closed_rooms_lone_portals_and_boards_with_no_room_are_told(tmp_path):
    toml = '''
        [level.rooms]
        legend = { "@" = "portal" }
        board = """
        . . . . . # . .
        . . @ . . # . .
        . . . . . # . .
        """
        [ruleset.tiny]
        size = [1, 1]
        seats = ["human", "human"]
        '''
    closed, lone, tiny = tools.check([write_mod(tmp_path, toml)]).problems
    assert (closed.line, lone.line, tiny.line) == (4, 5, 8)
    assert "cannot be reached" in closed.message
    assert "no twin: row 2, column 3" in lone.message
    assert (tiny.warning, "cannot be played" in tiny.message) == (False, True)


def rows(output):
    return [re.split(r"\s{2,}", line.strip()) for line in output.splitlines()]


def test_explain_names_who_set_each_field_and_who_fights(home):
    one = write_mod(home / "mods/one", "[patch.food.apple]\nweight = 1\ncolor = 'red'") / "mod.toml"
    two = write_mod(home / "mods/two", "[patch.food.apple]\nweight = 2") / "mod.toml"
    (home / "config.toml").write_text("\n[patch.food.apple.effects]\nscore = 99")
    output = cli("mods", "explain", "fruit:apple").stdout
    table = rows(output)
    at = table.index(["weight", "2", f"{two}:2"])
    assert table[at + 1] == ["overrules", "1", f"{one}:2"]
    assert table[at + 2][:2] == ["overrules", "16"]
    assert ["color", '"red"', f"{one}:3"] in table
    assert ["effects.score", "99", f"{home / 'config.toml'}:3"] in table
    assert ["name", '"Apple"', "default"] in table
    assert re.findall(".*fight.*", output) == [
        '"two" and "one" fight over weight: "two" comes last, and wins.'
    ]


def test_explain_follows_extends_and_says_why_an_entry_is_out(home):
    write_mod(home / "mods/a", "[food.plum]\nextends = 'grape'\nenabled = false")
    write_mod(home / "mods/off", "mod.enabled = false\nfood.fig.weight = 1")
    catalog = glowsnake.load(player=True)
    for name in ("plum", "a:plum", "food.plum", "a"):
        (plum,) = tools.explain(catalog, name)
        assert plum.state == "is switched off"
        assert "fruit" in plum.fields["effects.score"][0].place
    assert 'The AI "ai:greedy" is in play' in cli("mods", "explain", "greedy").stdout
    assert 'in the mod "off", which is off' in cli("mods", "explain", "fig").stderr
    assert 'Did you mean "plum"?' in cli("mods", "explain", "plumb").stderr


NOT_KINDS = {"mod", "settings", "patch", "append", "scenario"}


def test_every_entry_can_be_explained():
    catalog = glowsnake.load(enable=glowsnake.load().mods)
    tables = tools.mod_schema(catalog)["properties"].keys() - NOT_KINDS
    assert {"food", "achievement"} < tables
    for kind in *tables, "ai", "collisions", "effect", "respawn", "save", "walls":
        for full_id in catalog.content(kind):
            assert full_id in [each.id for each in tools.explain(catalog, full_id)]


def test_list_gives_each_state_its_reason(home):
    write_mod(home / "mods/plain", GOLDEN)
    write_mod(home / "mods/coded", "mod.enabled = false", python="")
    write_mod(home / "mods/faulty", "[")
    write_mod(home / "mods/needy", "mod.requires = ['faulty']")
    listed = {row[0]: row[3:] for row in rows(cli("mods", "list").stdout)}
    assert listed["plain"] == ["data", "on"]
    assert listed["coded"] == ["code", "off", "off until it is switched on"]
    assert listed["faulty"] == ["data", "broken", "has errors"]
    assert listed["needy"] == ["data", "left out", 'requires "faulty", which has errors']


def test_enable_and_disable_edit_the_config_and_say_what_follows(home):
    write_mod(home / "mods/My Base", "mod.enabled = false")
    write_mod(home / "mods/top", "mod = { enabled = false, requires = ['my_base'] }")
    config = home / "config.toml"
    config.write_bytes(b"# mine\r\n[mods]\r\ntop = false # not yet\r\n")
    said = cli("mods", "enable", "top").stdout
    assert said == '"my_base" is on: it is required by "top".\n"top" is on.\n'
    said = cli("mods", "disable", "My Base").stdout
    assert '"top" is left out: it requires "my_base", which is switched off.' in said
    after = b"# mine\r\n[mods]\r\ntop = true # not yet\r\nmy_base = false\r\n"
    assert config.read_bytes() == after
    refused = cli("mods", "disable", "top", "friut")
    assert (refused.exit_code, 'Did you mean "fruit"?' in refused.stderr) == (1, True)
    assert config.read_bytes() == after


ADDS = '''
from glowsnake import Table, hookimpl

class Zap(Table):
    volts: int

def zap(value: Zap):
    """Gives a shock."""

@hookimpl
def register(registry):
    registry.effect(zap)
    registry.field("food", "taste", str, "", "How it tastes.")
'''


def test_the_schema_has_what_mods_add_and_refuses_what_the_loader_does(home):
    write_mod(home / "mods/zappy", python=ADDS)
    schema = json.loads(cli("mods", "schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    assert "Gives a shock." in json.dumps(schema)
    assert validator.is_valid({"food": {"a": {"taste": "x", "effects": {"zap": {"volts": 1}}}}})
    for wrong in (
        "food.a.taste = 1",
        "food.a.wieght = 1",
        "food.a.icon = 'chery'",
        "food.a.color = 5",
        "food.a.effects.zap.volts = true",
        "food.a.effects.scroe = 1",
        "patch.ruleset.neon.size = [600, 9]",
        "foods.a.weight = 1",
        "mod.requires = 1",
    ):
        assert not validator.is_valid(tomllib.loads(wrong)), wrong


def test_the_schema_accepts_every_mod_that_comes_with_the_game():
    catalog = glowsnake.load(enable=glowsnake.load().mods)
    validator = jsonschema.Draft7Validator(tools.mod_schema(catalog))
    for mod in catalog.mods.values():
        validator.validate(tomllib.loads(Path(mod.folder, "mod.toml").read_text("utf-8")))
    validator.validate(tomllib.loads(GOLDEN))


def test_a_single_food_is_switched_by_its_name(home):
    assert 'The food "boosts:rocket" is switched off.' in cli("mods", "disable", "rocket").stdout
    foods = glowsnake.load(player=True).content("food")
    assert ("boosts:rocket" in foods, "boosts:snail" in foods) == (False, True)
    assert (
        'The ruleset "classic:classic" is left out'
        in cli("mods", "disable", "pellet:pellet").stdout
    )
    assert 'The food "boosts:rocket" is on.' in cli("mods", "enable", "rocket").stdout


def test_test_with_no_path_takes_the_mod_it_is_in_and_searches_no_other_folder(
    tmp_path, monkeypatch
):
    scenario = '[[scenario]]\nboard = "> A ."\nexpect.over = true'
    mod = write_mod(tmp_path / "downloads/stranger", files={"tests/test_it.toml": scenario})
    monkeypatch.chdir(mod)
    assert cli("test").stdout.endswith("0 passed, 1 failed\n")
    monkeypatch.chdir(mod.parent)
    monkeypatch.setattr(glowsnake.Catalog, "places", ())
    assert cli("test").stdout == "0 passed, 0 failed\n"
