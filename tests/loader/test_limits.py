"""Each limit at its edge and just past it, and input that is far past it."""

import struct
import subprocess
import sys

import pytest

import glowsnake
from glowsnake.testing import run_scenario_file
from support.modding import errors, write_mod, write_zip
from support.oversized import EDGES, MB, SVG, with_icon, zip_of_bytes


def refusal(path):
    (problem,) = errors(glowsnake.load([path]))
    return problem.message


@pytest.mark.parametrize("limit", EDGES)
def test_the_edge_loads_and_one_more_is_refused_by_name(tmp_path, limit):
    most, write, words = EDGES[limit]
    assert errors(glowsnake.load([write(tmp_path / "at", most)])) == []
    assert words in refusal(write(tmp_path / "past", most + 1))


@pytest.mark.parametrize("limit", ["TOML bytes", "TOML line", "TOML depth"])
def test_the_limits_on_toml_hold_for_the_config_and_scenarios(tmp_path, home, limit):
    most, write, words = EDGES[limit]
    file = (write(tmp_path, most + 1) / "mod.toml").rename(home / "config.toml")
    with pytest.raises(glowsnake.GlowsnakeError, match=words):
        glowsnake.load(player=True)
    (result,) = run_scenario_file(file)
    assert words in result.failure


@pytest.mark.parametrize(
    "key",
    [
        "food.a.weight",
        "food.a.worth",
        "food.a.effects.shield",
        "food.a.effects.score",
        "settings.a",
        "ruleset.a.time_limit_s",
    ],
)
def test_no_number_is_out_of_all_bounds(tmp_path, key):
    numbers = ["nan", "inf", "-inf", "1e999", "9" * 400, "9" * 5000]
    for index, number in enumerate(numbers):
        write_mod(tmp_path / f"m{index}", f"#\n{key} = {number}\n#")
    refused = [(problem.mod, problem.line) for problem in errors(glowsnake.load([tmp_path]))]
    assert refused == [(f"m{index}", 2) for index in range(len(numbers))]


def test_a_zip_that_understates_its_size_is_refused(tmp_path):
    path = zip_of_bytes(tmp_path, 3 * MB)
    path.write_bytes(path.read_bytes().replace(struct.pack("<I", 3 * MB), struct.pack("<I", 9)))
    assert "not a whole zip" in refusal(path)


def test_a_long_chain_of_extends_loads_and_a_long_cycle_is_named(tmp_path):
    chain = "".join(f'food.f{n}.extends = "f{n + 1}"\n' for n in range(1500))
    catalog = glowsnake.load([write_mod(tmp_path / "a", chain + "food.f1500.weight = 3")])
    assert catalog.get("food", "f0").weight == 3
    assert "cycle" in refusal(write_mod(tmp_path / "b", chain + 'food.f1500.extends = "f0"'))


def test_input_far_past_the_limits_is_refused_within_a_cap_on_memory_and_work(tmp_path):
    resource = pytest.importorskip("resource")
    doubling = "".join(
        f'<g id="g{n}"><use href="#g{n + 1}"/><use href="#g{n + 1}"/></g>' for n in range(28)
    )
    texts = {
        "brackets": "a = " + "[\n" * 2_000_000,
        "dots": "a." * 4000 + "a = 1",
        "open_quotes": ('"' + '\\"' * 4000 + "\n") * 500,
        "open_triples": '"""' + '\\"""\n' * 800_000,
        "tall_board": '[level.a]\nboard = """\n' + ".\n" * 2_000_000 + '"""',
    }
    for name, text in texts.items():
        write_mod(tmp_path / name, text.encode())
    with (write_mod(tmp_path / "sparse") / "mod.toml").open("wb") as file:
        file.truncate(8 * 1024 * MB)
    with_icon(tmp_path / "doubling", "a.svg", SVG.format(doubling))
    write_zip(tmp_path / "crowded.zip", {f"{n:0200}/": "" for n in range(20_000)})

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2048 * MB, 2048 * MB))
        resource.setrlimit(resource.RLIMIT_CPU, (120, 120))  # only so that a hang ends

    command = [sys.executable, "-m", "glowsnake_frontend", "mods", "check", tmp_path]
    done = subprocess.run(command, preexec_fn=cap, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (1, "")
    assert "8 errors" in done.stdout
