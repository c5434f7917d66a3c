"""Adding a saved field means adding one line. This does so in a copy of the core."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
NEW_LINES = {
    "world.py": ("    last_meal: ", "    weather: Saved[Word] = 'dry'"),
    "snake.py": ("    deaths: ", "    rivals: 'Saved[list[Snake]]' = field(default_factory=list)"),
    "board.py": ("    born_ms: ", "    bites: Saved[Whole] = 0"),
}
PROGRAM = """
import sys, glowsnake
catalog = glowsnake.load()
game = catalog.new_game("neon", seed=1)
assert game.digest() == sys.argv[1], "a field with its default changes no digest"
game._world.weather, game.foods[0].bites = "wet", 2
game.snakes[0].rivals.append(game.snakes[1])
assert game.digest() != sys.argv[1]
for copy in (catalog.restore(game.snapshot()), game.fork()):
    assert (copy._world.weather, copy.foods[0].bites) == ("wet", 2)
    assert copy.snakes[0].rivals == [copy.snakes[1]]
damaged = game.snapshot()
damaged["state"]["weather"] = 5
try:
    catalog.restore(damaged)
except glowsnake.GlowsnakeError as error:
    print(error)
"""


def test_one_line_saves_checks_restores_forks_and_digests_a_field(catalog, tmp_path):
    for folder in ("core", "plugins"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name, (before, line) in NEW_LINES.items():
        file = tmp_path / "core/glowsnake/engine" / name
        file.write_text(file.read_text("utf-8").replace(before, f"{line}\n{before}", 1), "utf-8")
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM, catalog.new_game("neon", seed=1).digest()],
        env=os.environ | {"PYTHONPATH": str(tmp_path / "core")},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.stderr == ""
    assert "damaged: state.weather must be text" in done.stdout
