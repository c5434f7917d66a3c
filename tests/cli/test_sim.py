import json
import os
import subprocess
import sys

import pytest

from support.modding import GOLDEN, cli, write_mod

SIM = ["sim", "--seed", "7", "--games", "3", "--max-moves", "150", "--json"]


@pytest.mark.parametrize(("hash_seed", "jobs"), [("1", "1"), ("2", "2")])
def test_the_same_seed_gives_the_same_games_in_any_process(home, hash_seed, jobs):
    write_mod(home / "mods/golden", GOLDEN)
    other = subprocess.run(
        [sys.executable, "-m", "glowsnake_frontend", *SIM, "--jobs", jobs],
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        capture_output=True,
        text=True,
        check=True,
    )
    games = json.loads(other.stdout)["games"]
    assert games == json.loads(cli(*SIM).stdout)["games"]
    assert [game["seed"] for game in games] == [7, 8, 9]
    assert len({game["digest"] for game in games}) == 3


def test_flags_change_the_rules():
    flags = ["--ruleset", "classic", "--set", "size=[6, 6]", "--set", "interval_ms=20"]
    result = cli("sim", *flags, "--set", "walls=wrap", "--seats", "greedy", "--json")
    (game,) = json.loads(result.stdout)["games"]
    assert game["ms"] == 20 * game["moves"]
    assert game["snakes"][0]["seat"] == "ai:greedy"
    assert game["snakes"][0]["length"] <= 36


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("sim --gmes 2", "--games"),
        ("sim --games 0", "--games"),
        ("sim --jobs 0", "--jobs"),
        ("sim --seed x", "--seed"),
        ("sim --seed 99999999999999999999999", "a seed must be"),
        ("sim --ruleset clasic", 'Did you mean "classic"?'),
        ("sim --seats gredy", 'Did you mean "greedy"?'),
        ("sim --seats human,,greedy", "a name for each seat"),
        ("sim --seats " + ",".join(["greedy"] * 9), "at most 8"),
        ("sim --set lives", "KEY=VALUE"),
        ("sim --set livs=2", 'Did you mean "lives"?'),
        ("sim --set lives=many", "must be a whole number"),
        ("sim --set size=[513,5]", "at most 512"),
        ("sim --set size=[5", "not valid TOML"),
        ("sim --set size=[1,1]", "room"),
        ("sim --set interval_ms=nan", "must be a whole number"),
        ("sim --set time_limit_s=inf", "ordinary number"),
        ("sim --set walls=warp", 'Did you mean "wrap"?'),
        ("sim --with froot", "there is no mod"),
        ("sim --mods not/there", "does not exist"),
        ("sim --save a.json --replay ./a.json", "name the same file"),
        ("shot a.jpg", "end its name in .png"),
        ("shot a.png --size big", "WIDTHxHEIGHT"),
        ("play --ruleset clasic", 'Did you mean "classic"?'),
        ("--seed 1 sim", "after the command"),
        ("test not_there", "there is no file, folder or mod"),
    ],
)
def test_a_bad_flag_names_its_cause(flags, cause):
    result = cli(*flags.split())
    assert result.exit_code in (1, 2)
    assert cause in result.stderr
    assert result.stdout == ""


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (b"# mine\n[mods\n", 2, "closing ]"),
        (b"[mods]\nfruit = no\n", 2, "true or false"),
        (b"format = 99", 1, "newer version"),
        (b"\x89PNG\x81\x8d", 1, "not UTF-8"),
    ],
)
@pytest.mark.parametrize("command", ["sim", "mods disable hazards"])
def test_a_broken_config_names_its_cause_and_is_left_alone(home, command, text, line, cause):
    (home / "config.toml").write_bytes(text)
    result = cli(*command.split())
    assert result.exit_code == 1
    assert f"{home / 'config.toml'}:{line}: " in result.output
    assert cause in result.output
    assert (home / "config.toml").read_bytes() == text


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (b'[mods]\nfruit = "false"\n', 2, "Remove the quotes"),
        (b"[mod]\nfruit = false\n", 1, 'Did you mean "mods"?'),
        (b"[mods]\nruleset = 'classic'\n", 2, "above the first"),
        (b"[patch.food.apple]\nwieght = 1\n", 2, 'Did you mean "weight"?'),
        (b"[patch.fod.apple]\nweight = 1\n", 1, 'Did you mean "food"?'),
        (b"[patch.ruleset.neon]\n\nlives = 0\n", 3, "at least 1"),
    ],
)
def test_a_wrong_key_of_the_config_warns_with_its_cause(home, text, line, cause):
    (home / "config.toml").write_bytes(text)
    result = cli("sim", "--max-moves", "1")
    assert result.exit_code == 0
    assert f"{home / 'config.toml'}:{line}: warning: " in result.stderr
    assert cause in result.stderr
    assert (home / "config.toml").read_bytes() == text


def test_config_for_what_is_not_installed_only_warns(home):
    (home / "config.toml").write_text(
        'ruleset = "gone"\nmods.gone = true\nsettings.gone.x = 1\npatch.food.gone.weight = 1\n'
    )
    result = cli("sim", "--max-moves", 5)
    assert result.exit_code == 0
    places = [line.split(": warning: ")[0] for line in result.stderr.splitlines()]
    assert sorted(places) == [f"{home / 'config.toml'}:{line}" for line in (1, 2, 3, 4)]


def test_check_reports_a_broken_config_and_the_mods_too(home):
    (home / "config.toml").write_text("[mods")
    write_mod(home / "mods/a", "food.a.wieght = 1")
    result = cli("mods", "check")
    assert result.exit_code == 1
    assert [line.split(":1: ")[0] for line in result.stdout.splitlines()[:-1]] == [
        str(home / "config.toml"),
        str(home / "mods/a/mod.toml"),
    ]


def test_a_seat_whose_ai_has_gone_is_told_as_the_ai_that_stands_in(tmp_path):
    save = tmp_path / "game.json"
    cli("sim", "--ruleset", "classic", "--seats", "perfect", "--max-moves", 1, "--save", save)
    result = cli("sim", save, "--without", "perfect", "--max-moves", 2, "--json")
    (snake,) = json.loads(result.stdout)["games"][0]["snakes"]
    assert (snake["seat"], snake["ai"]) == ("ai:survivor", "ai:survivor")


@pytest.mark.parametrize(("made", "other"), [("--save", "--replay"), ("--replay", "--save")])
def test_a_file_is_not_overwritten_by_the_other_kind(tmp_path, made, other):
    cli("sim", "--max-moves", 3, made, file := tmp_path / "game.json")
    before = file.read_bytes()
    assert "is left as it is" in cli("sim", file, "--max-moves", 9, other, file).stderr
    assert file.read_bytes() == before
