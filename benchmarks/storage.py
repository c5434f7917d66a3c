"""Saving and loading the biggest snake there can be."""

import functools
import tempfile
from pathlib import Path

from measuring import report, seconds_of

import glowsnake
from glowsnake import Game
from glowsnake.testing import Harness

SIDE = 512


def full_board() -> Game:
    """One snake that winds over every cell but one."""
    rows = [">" * (SIDE - 1) + "v", "v" + "<" * (SIDE - 1)] * (SIDE // 2)
    rows[-1] = ".A" + rows[-1][2:]
    return Harness().game("\n".join(rows))


def main() -> None:
    catalog, game = glowsnake.load(), full_board()
    with tempfile.TemporaryDirectory() as folder:
        for save_format in catalog.content("save").values():
            path = Path(folder, "full" + save_format.suffix)
            saving = seconds_of(functools.partial(catalog.save, game, path))
            loading = seconds_of(functools.partial(catalog.open, path))
            figure = f"{saving:.2f} s, {loading:.2f} s, {path.stat().st_size // 1024} KB"
            what = f"{save_format.suffix}: save, load and size of a full 512×512"
            report(what, figure, "2 s", met=max(saving, loading) < 2)
