"""Measures each speed that Glowsnake promises, beside its baseline in the same run.

`python benchmarks/run.py` runs every part; name some to run only those.
"""

import importlib
import os
import sys
import tempfile

PARTS = (
    "start",
    "frames",
    "pages",
    "meters",
    "creatures",
    "learning",
    "environments",
    "duels",
    "engine",
    "formulas",
    "twists",
    "scaling",
    "budget",
    "storage",
    "indexes",
    "filling",
    "network",
)

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part {unknown.pop()}. Choose from: {', '.join(PARTS)}.")
    with tempfile.TemporaryDirectory() as home:
        os.environ["GLOWSNAKE_HOME"] = home
        for part in sys.argv[1:] or PARTS:
            print(f"\n{part.upper()}", flush=True)
            importlib.import_module(part).main()
