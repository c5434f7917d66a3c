import textwrap

import pytest

from glowsnake import load
from support.modding import write_mod


@pytest.fixture
def modded(tmp_path):
    """A catalog with a mod for each keyword, whose value is its plugin.py after one import line."""

    def make(toml="", **plugins):
        for mod_id, code in plugins.items():
            python = "from glowsnake import *\n" + textwrap.dedent(code).strip("\n") + "\n"
            write_mod(tmp_path / mod_id, toml, python)
        catalog = load([tmp_path])
        assert catalog.problems == ()
        return catalog

    return make
