"""How periodic triggers scale, and how long a runaway effect can keep a game busy."""

import functools
import importlib
import io
import sys
import tempfile
from contextlib import redirect_stderr
from pathlib import Path

from measuring import best, report, seconds_of

import glowsnake
from glowsnake import Catalog

sys.path.append(str(Path(__file__).parents[1] / "tests"))
runaways = importlib.import_module("support.runaways")

SCENES = {
    "512×512": {"side": 512, "length": 2000, "crowd": 1000},
    "64×64": {"side": 64, "length": 200, "crowd": 1000},
}


def with_periods(folder: Path, count: int) -> Catalog:
    folder.mkdir()
    triggers = (f"[trigger.t{n}]\nevery_s = 1\neffects.score = 1\n" for n in range(count))
    (folder / "mod.toml").write_text("".join(triggers), "utf-8")
    return glowsnake.load([folder])


def three_periods(catalog: Catalog) -> float:
    rules = {"walls": "wrap", "spawn": {"main": {"count": 0}}}
    game = catalog.new_game("classic", seed=1, rules=rules, strict=True)
    seconds = seconds_of(lambda: game.advance(3000))
    if game.snakes[0].score != 3 * len(catalog.content("trigger")):
        raise RuntimeError("a trigger did not fire")
    return seconds


def periods(folder: Path) -> None:
    catalogs = [with_periods(folder / f"m{count}", count) for count in (100, 1000)]
    few, many = best(*(functools.partial(three_periods, each) for each in catalogs))
    figure = f"{many / few:.1f}× ({many / 3 * 1e3:.0f} ms a period)"
    report("1,000 periodic triggers, to 100", figure, "12×", met=many / few <= 12)


def runaway_effects(folder: Path, scene: str) -> None:
    folder.mkdir()
    catalog, seconds = runaways.load(folder, copies=50, **SCENES[scene]), {}
    for name in runaways.CASES:
        game = runaways.start(catalog, name)
        with redirect_stderr(io.StringIO()):  # each is named there as it is silenced
            seconds[name] = seconds_of(functools.partial(runaways.play, game, 999))
    for name in sorted(seconds, key=seconds.__getitem__, reverse=True)[:3]:
        what = f"A second of a runaway `{name}` on {scene}"
        report(what, f"{seconds[name]:.2f} s", "1 s", met=seconds[name] < 1)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        periods(Path(folder))
        for number, scene in enumerate(SCENES):
            runaway_effects(Path(folder, f"scene{number}"), scene)
