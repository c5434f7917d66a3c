"""Searching an index of mods, and resolving one mod's requirements in it, as the index grows."""

import functools
import json
import random
import tempfile
from pathlib import Path

from measuring import best, report, seconds_of

from glowsnake import tools
from glowsnake.tools.sharing.plans import players_mods
from glowsnake.tools.sharing.resolving import Requirement, resolve

SMALL, LARGE = 1_000, 10_000
WORDS = ("ice", "lava", "fruit", "maze", "boss", "neon", "tiny", "fast", "ghost", "portal")


def write_index(folder: Path, count: int) -> str:
    """Three releases of each mod, which require up to three earlier mods. There are no zips."""
    chance, mods = random.Random(1), {}
    for number in range(count):
        needed = chance.sample(range(number), min(number, 3 if number == count - 1 else number % 4))
        requires = [f"mod_{each}{chance.choice(['', '>=2', '<3'])}" for each in needed]
        file = {"size": 1000, "sha256": f"{number:064x}", "requires": requires}
        mods[f"mod_{number}"] = {
            "description": " ".join(chance.sample(WORDS, 3)),
            "releases": [
                file | {"version": f"{major}.{number % 50}", "url": f"mod_{number}-{major}.zip"}
                for major in (3, 2, 1)
            ],
        }
    folder.mkdir()
    (folder / "index.json").write_text(json.dumps({"format": 1, "mods": mods}))
    return str(folder)


def search(source: str, _count: int) -> int:
    return len(tools.read_sources([source]).search("lava"))


def resolution(source: str, count: int) -> int:
    wanted = [Requirement(f"mod_{count - 1}")]
    return len(resolve(wanted, players_mods(), tools.read_sources([source]), tools.Progress()))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        sources = {count: write_index(Path(folder, str(count)), count) for count in (SMALL, LARGE)}
        for work in (search, resolution):
            runs = [functools.partial(work, source, count) for count, source in sources.items()]
            small, large = best(*(functools.partial(seconds_of, run) for run in runs), rounds=5)
            what = f"{work.__name__} in {LARGE:,} mods against {SMALL:,}, index read"
            found = " and ".join(f"{run():,}" for run in reversed(runs))
            figure = f"{large / small:.1f}×: {large:.2f} s, {small:.2f} s; {found} mods"
            report(what, figure, "12×", met=large <= 12 * small)
