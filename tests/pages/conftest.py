import textwrap

import pytest

from glowsnake.testing import Harness
from support.modding import write_mod

IMPORTS = "from glowsnake import hookimpl\nfrom glowsnake.blocks import *\n"


@pytest.fixture
def shop(tmp_path):
    """Writes the mod `shop`, and gives its harness. Its code begins on line 3."""

    def write(toml="", python=None):
        code = python and IMPORTS + textwrap.dedent(python).lstrip("\n")
        return Harness(write_mod(tmp_path / "shop", toml, code))

    return write
