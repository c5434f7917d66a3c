"""Draws the manual's pictures of mods from the game. Name some mods to draw only those."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parent.parent
PICTURES = ROOT / "docs/images/mods"
MOMENTS = {
    "golden_apple": "--at-ms 400",
    "mystery_box": "--at-ms 400",
    "dash": "--at-ms 9000",
    "terrain": "--at-ms 9000",
    "lcd": "--at-ms 15000",
    "combo": "--at-ms 9000",
    "mouse": "--at-ms 400",
    "warden": "--ruleset warden --at-ms 4300",
    "pet": "--ruleset walkies --at-ms 5000",
    "bricks": "--ruleset bricks --at-ms 600",
    "wilds": "--at-ms 9000",
    "lighthouse": "--ruleset lighthouse --at-ms 300",
    "shop": "--ruleset market --at-ms 2500",
    "bestiary": "--page bestiary:bestiary",
    "keys": "--at-ms 1500",
    "tumble": "--ruleset the_last_drop --at-ms 0",
    "crates": "--at-ms 3000",
    "light_cycles": "--at-ms 4000 --seats human,rider,rider,rider",
    "royale": "--at-ms 22000",
    "squads": "--at-ms 9800",
    "ghosts": "--at-ms 14000",
    "blaster": "--at-ms 35800",
    "rogue": "--at-ms 110000",
    "campaign": "--at-ms 2500 --set level=the_treasury",
}
TWISTS = {
    "armor": 9,
    "arrows": 12,
    "borderless": 14,
    "cheese": 20,
    "delivery": 12,
    "dimension": 20,
    "fog": 14,
    "gates": 14,
    "lockbox": 14,
    "magnet": 9,
    "masonry": 28,
    "mines": 14,
    "mirror": 12,
    "peaceful": 20,
    "spikes": 12,
    "statue": 16,
    "toadstool": 9,
    "twin": 14,
    "winged": 9,
    "wormhole": 12,
}
MOMENTS |= {
    twist: f"--ruleset classic --set size=[16,9] --at-ms {seconds * 1000}"
    for twist, seconds in TWISTS.items()
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        for mod in sys.argv[1:] or MOMENTS:
            shot = Path(home) / "shot.png"
            command = [sys.executable, "-m", "glowsnake_frontend", "shot", str(shot), "--seed", "2"]
            environment = os.environ | {"GLOWSNAKE_HOME": home}
            flags = MOMENTS[mod].split()
            subprocess.run([*command, "--with", mod, *flags], env=environment, check=True)
            (folder,) = ROOT.glob(f"mods/*/{mod}")
            with Image.open(shot) as picture:
                small = picture.convert("RGB").resize((480, 270), Image.Resampling.LANCZOS)
                small.save(PICTURES / folder.parent.name / f"{mod}.jpg", quality=85)
