"""The suite's own rules."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import glowsnake

TESTS = Path(__file__).parents[1]


def test_a_test_has_an_empty_home_of_its_own(home):
    assert glowsnake.home() == home
    assert list(home.iterdir()) == []


def test_a_game_with_no_seed_gets_the_next_of_a_fixed_series():
    series, catalog = random.Random(os.environ.get("TEST_SEED", "0")), glowsnake.load()
    seeds = [catalog.new_game("classic").seed for _ in range(2)]
    assert seeds == [series.randrange(2**31) for _ in range(2)]


@pytest.mark.parametrize(("ci", "summary"), [("", "2 skipped"), ("true", "1 failed, 1 error")])
def test_a_skip_fails_in_ci(tmp_path, ci, summary):
    shutil.copy(TESTS / "conftest.py", tmp_path)
    (tmp_path / "test_a.py").write_text("import pytest\ndef test(): pytest.skip('no')")
    (tmp_path / "test_b.py").write_text("import pytest\npytest.importorskip('not_installed')")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--continue-on-collection-errors"],
        cwd=tmp_path,
        env=os.environ
        | {"CI": ci, "PYTHONPATH": str(TESTS), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert summary in done.stdout
    assert done.returncode == bool(ci)
