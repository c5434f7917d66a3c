import textwrap

import pytest

from glowsnake import load
from support.modding import errors, write_mod


@pytest.fixture
def modded(tmp_path):
    """A catalog with a mod for each keyword, whose value is its plugin.py after one import line."""

    def make(toml="", **plugins):
        for mod_id, code in plugins.items():
            python = "from glowsnake import *\n" + textwrap.dedent(code).strip("\n") + "\n"
            write_mod(tmp_path / mod_id, toml, python)
        catalog = load([tmp_path])
        assert errors(catalog) == []
        return catalog

    return make
