import pytest

from glowsnake import load
from glowsnake.testing import Harness
from support.modding import errors, write_mod


@pytest.fixture
def harness(tmp_path):
    """A harness for a mod `m` with this TOML and Python."""
    return lambda toml, python=None: Harness(write_mod(tmp_path / "m", toml, python))


@pytest.fixture
def mistake(tmp_path):
    """The one error of a mod with this TOML."""

    def only(toml, python=None):
        (problem,) = errors(load([write_mod(tmp_path / "m", toml, python)]))
        return problem

    return only
