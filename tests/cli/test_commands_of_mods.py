"""The commands and the flags that mods add."""

import json
import sys

import pytest

from support.modding import cli, write_mod

HELLO = '[command.hello]\ndescription = "Says [b]hello[/b]."\nrun = "greeting:main"\n'
MAIN = "def main(arguments, catalog):\n    print({!r}, arguments, catalog.get('ruleset').id)\n"
FLAGS = """
[flag.big_head]
description = "Makes it big."
[flag.hat]
takes = "NAME"
[flag.day]
takes = "DATE"
optional = true
[flag.seed]
[flag.fast]
commands = ["sim"]
"""


def greeter(folder, toml=HELLO, code=None):
    return write_mod(folder, toml, files={"greeting.py": code or MAIN.format(folder.name)})


def test_a_command_gets_its_arguments_and_gives_the_exit_status(home, tmp_path):
    folder = greeter(tmp_path / "a", code=MAIN.format("a") + "    return 3")
    for line in (["--mods", folder, "hello"], ["hello", "--mods", folder]):
        result = cli(*line, "-n", 2, "--help", "--seed=4", "--", "--safe")
        assert result.stdout == "a ['-n', '2', '--help', '--seed=4', '--safe'] neon:neon\n"
        assert (result.exit_code, result.stderr) == (3, "")


WALLET = """
def main(arguments, catalog, profile, notes):
    profile["coins"] -= 1
    notes["visits"] = notes.get("visits", 0) + 1
    print(profile["coins"], notes["visits"], 1 // int(arguments[0]))
"""


def test_a_command_reads_and_changes_its_profile_unless_it_fails(home):
    greeter(home / "mods/a", code=WALLET)
    stored = {"format": 1, "mods": {"a": {"coins": 5}, "b": {"coins": 9}}}
    (home / "profile.json").write_text(json.dumps(stored))
    assert cli("hello", 1).stdout == "4 1 1\n"
    assert "by zero" in cli("hello", 0).stderr
    assert cli("hello", 1).stdout == "3 2 1\n"
    assert json.loads((home / "profile.json").read_text())["mods"]["b"] == {"coins": 9}
    assert cli("mods", "check").exit_code == 0


def test_help_lists_a_command_and_only_using_it_imports_it(home):
    greeter(home / "mods/a", code="print('imported')\n" + MAIN.format("a"))
    listed = cli("--help").stdout
    assert "Says [b]hello[/b]." in listed
    assert "imported" not in listed + cli("sim", "--max-moves", 1).output + cli("helo").output
    assert cli("hello").stdout.startswith("imported\na []")


def test_commands_follow_the_rule_for_names(home):
    greeter(home / "mods/a", HELLO + HELLO.replace("hello", "sim"))
    greeter(home / "mods/b")
    assert "a:hello or b:hello" in cli("hello").stderr
    assert cli("b:hello").stdout.startswith("b []")
    assert cli("hello", "--without", "b").stdout.startswith("a []")
    assert "mods enable b" in cli("b:hello", "--without", "b").stderr
    assert "From seed" in cli("sim", "--max-moves", 1).stdout
    assert "a:sim" in cli("--help").stdout
    assert cli("a:sim").stdout.startswith("a []")


@pytest.mark.parametrize(
    ("run", "code", "said", "is_checked"),
    [
        ("greting:main", "#", 'mod.toml:3: there is no file "greting.py"', True),
        ("greeting.py", "#", "mod.toml:3: command.hello.run", True),
        ("greeting:main", "def main(): pass", "`def main(arguments, catalog)`", True),
        ("greeting:main", "#\ndef main(:", "greeting.py:2: SyntaxError", True),
        ("greeting:main", "def main(a, c):\n 1 / 0", "greeting.py:2: ZeroDivisionError", False),
        ("greeting:main", "def main(a, c): return 'ok'", "must return an exit status", False),
    ],
)
def test_a_mistake_in_a_command_is_named_with_its_place(home, run, code, said, is_checked):
    greeter(home / "mods/a", HELLO.replace("greeting:main", run), code)
    for result in [cli("hello"), *([cli("mods", "check", "a")] if is_checked else [])]:
        assert result.exit_code == 1
        assert said in result.output


def test_a_mod_adds_flags_to_the_commands_that_start_a_game(home, monkeypatch):
    write_mod(home / "mods/a", FLAGS)
    given = []
    play = sys.modules["glowsnake_frontend.cli.play"]
    monkeypatch.setattr(play, "open_game", lambda flags, **_: given.append(flags))
    cli("play", "--hat", "top", "--big-head", "--hat=cap", "--day", "--seed", 4, "--a:seed")
    (flags,) = given
    hats = {"a:hat": ("top", "cap")}
    assert flags.added == {**hats, "a:big_head": ("",), "a:day": ("",), "a:seed": ("",)}
    assert flags.seed == 4
    assert "Makes it big." in cli("play", "--help").stdout
    assert "No such option" in cli("play", "--fast").stderr
    assert "mods enable a" in cli("play", "--big-head", "--without", "a").stderr


def test_a_flag_may_refuse_its_value_or_choose_the_game(home):
    code = """
        from glowsnake import GlowsnakeError
        from glowsnake.blocks import Start

        def main(values, catalog):
            if not values[0].isdigit():
                raise GlowsnakeError("give a number.")
            return Start("classic", seed=int(values[0]), seats=["greedy", "greedy"])
    """
    greeter(
        home / "mods/a", '[flag.duel]\ncommands = ["sim"]\ntakes = "N"\nrun = "greeting:main"', code
    )
    (game,) = json.loads(cli("sim", "--duel", 7, "--max-moves", 1, "--json").stdout)["games"]
    assert (game["seed"], len(game["snakes"])) == (7, 2)
    assert cli("sim", "--duel", "x").stderr == "give a number.\n"
    assert "its own rules and seed" in cli("sim", "--duel", 7, "--seed", 1).stderr
