"""`glowsnake test` fails when it should, and says where and why."""

import pytest

from support.modding import cli, write_files, write_mod, write_zip

START = (
    '[[scenario]]\nname = "eats"\nlegend = { "*" = "apple" }\nboard = "> A * ."\nmoves.A = "R"\n'
)
PASSING = START + "expect.A.score = 15\n"


def run(folder, text, name="test_a.toml"):
    return cli("test", write_files(folder, {name: text}))


def test_a_failure_shows_its_line_and_both_boards(tmp_path):
    result = run(tmp_path, PASSING + START + 'expect.board = "> A . ."')
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        f"FAILED {tmp_path / 'test_a.toml'}:7: eats",
        "    the board is not as expected",
        "    expected    actual",
        "    > A . .     > > A .",
        "1 passed, 1 failed",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (START, "must expect something"),
        (START + "expect.A = {}", "must expect something"),
        (START + "expect.A.score = 14", "A.score: expected 14, but got 15"),
        (
            START + "expect.A.scroe = 15",
            ':6: scenario[1].expect.A has no key "scroe". Did you mean',
        ),
        (START + "expect.B.score = 0", 'no snake "B"'),
        (START + "expect.A.alive = false", "expected false, but got true"),
        (START + 'expect.winner = "A"', 'expected "A"'),
        (START + 'expect.events = ["food_eaten A", "snake_moved A"]', "in its turn"),
        (START + 'expect.events = ["food_eatn A"]', 'Did you mean "food_eaten"?'),
        (START + 'expect.no_events = ["food_eaten"]', "expected no"),
        (PASSING.replace('"R"', '"X"'), ":5: "),
        (PASSING.replace("apple", "aple"), 'Did you mean "apple"?'),
        (PASSING.replace("* .", "* ?"), "not in the legend"),
        (PASSING.replace("> A", "< A"), "does not lead to a head"),
        (PASSING.replace("[[scenario]]", "[scenario]"), "double brackets"),
        (PASSING.replace("scenario", "senario"), 'Did you mean "scenario"?'),
        ("", "[[scenario]]"),
    ],
)
def test_a_wrong_scenario_fails_with_its_cause(tmp_path, text, cause):
    result = run(tmp_path, text)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (1, "0 passed, 1 failed")
    assert cause in result.stdout


def test_finding_no_scenario_is_a_failure(tmp_path):
    result = cli("test", tmp_path)
    assert (result.exit_code, result.stdout) == (1, "0 passed, 0 failed\n")


@pytest.mark.parametrize("name", ["tests/plum.toml", "tests/test_plum.toml.txt"])
def test_a_misnamed_test_is_not_passed_over(tmp_path, name):
    assert "must be named test_" in run(write_mod(tmp_path), PASSING, name).stdout


def test_a_zip_is_not_taken_for_a_scenario(tmp_path):
    assert "unpacked" in cli("test", write_zip(tmp_path / "a.zip", {"mod.toml": ""})).stdout


def test_the_players_files_play_no_part(tmp_path, home):
    write_mod(home / "mods/a", "patch.food.apple.effects.score = 1")
    (home / "config.toml").write_text("broken")
    assert run(tmp_path, PASSING).stdout == "1 passed, 0 failed\n"


def test_a_fault_in_the_mod_fails_its_test(tmp_path):
    code = "from glowsnake import hookimpl\n@hookimpl\ndef food_eaten():\n    1 / 0"
    result = run(write_mod(tmp_path, python=code), PASSING, "tests/test_a.toml")
    assert result.exit_code == 1
    assert f"{tmp_path / 'plugin.py'}:4: ZeroDivisionError" in result.stdout
