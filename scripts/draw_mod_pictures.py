"""Draws the pictures of docs/example-mods.md from the game."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

PICTURES = Path(__file__).parent.parent / "docs/images/mods"
MOMENTS = {
    "golden_apple": "--at-ms 400",
    "mystery_box": "--at-ms 400",
    "twin": "--at-ms 9000",
    "dash": "--at-ms 9000",
    "terrain": "--at-ms 9000",
    "lcd": "--at-ms 15000",
    "combo": "--at-ms 9000",
    "fog": "--at-ms 9000",
    "mouse": "--at-ms 400",
    "keys": "--at-ms 1500",
    "crates": "--at-ms 3000",
    "light_cycles": "--at-ms 4000 --seats human,rider,rider,rider",
    "royale": "--at-ms 22000",
    "campaign": "--at-ms 2500 --set level=the_treasury",
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        for mod, flags in MOMENTS.items():
            shot = Path(home) / "shot.png"
            command = [sys.executable, "-m", "glowsnake_frontend", "shot", str(shot), "--seed", "2"]
            environment = os.environ | {"GLOWSNAKE_HOME": home}
            subprocess.run([*command, "--with", mod, *flags.split()], env=environment, check=True)
            with Image.open(shot) as picture:
                small = picture.convert("RGB").resize((480, 270), Image.Resampling.LANCZOS)
                small.save(PICTURES / f"{mod}.jpg", quality=85)
