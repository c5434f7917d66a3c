"""What the AIs that search cost a frame, and how often `tactician` wins a `battlesnake` duel.

Set RIVALS to URLs, to add bots of your own.
"""

import gc
import os
import time
from unittest import mock

from measuring import report, seconds_of, sim

import glowsnake
from glowsnake import Game

FIRST_SEED = 1000
FRAME_MS = 16
FRAMES = 3_000


def longest_frame(game: Game) -> float:
    """The engine's and the scene's part of it. AIs that think ahead get a core to themselves."""

    def frame() -> None:
        game.advance(FRAME_MS)
        game.scene()

    game.scene()  # the window draws it during the countdown
    gc.collect()
    gc.freeze()  # as the window does with what it has loaded
    with mock.patch.object(time, "perf_counter", time.process_time):
        return max(seconds_of(frame) for _ in range(FRAMES) if not game.over)


def frames() -> None:
    catalog = glowsnake.load()
    for ruleset, seats, rules in (
        ("battlesnake", ["tactician", "survivor"], {}),
        ("battlesnake", ["tactician"] * 4, {}),
        ("neon", ["tactician"] * 4, {}),
        ("classic", ["perfect"], {}),
        ("classic", ["perfect"], {"size": [30, 30]}),
    ):
        game = catalog.new_game(ruleset, seed=FIRST_SEED, seats=seats, rules=rules)
        what = "Longest frame: {} {}, {} {}×{}".format(
            seats.count(seats[0]), seats[0], ruleset, *game.size
        )
        ms = longest_frame(game) * 1000
        report(what, f"{ms:.1f} ms", f"{FRAME_MS} ms", met=ms <= FRAME_MS)


def main() -> None:
    frames()
    for rival in ("survivor", *os.environ.get("RIVALS", "").split()):
        printed, _ = sim(
            *("--ruleset", "battlesnake", "--seats", f"tactician,{rival}", "--compare"),
            *("--seed", str(FIRST_SEED), "--games", "100"),
        )
        ours = printed["ais"][0]
        figure = "{:.0%} ({:.0%} to {:.0%})".format(ours["win_rate"], *ours["win_interval"])
        target = "85%" if rival == "survivor" else ""
        report(f"Wins against {rival}", figure, target, met=ours["win_rate"] >= 0.85)
        report("Thinking", f"{ours['thinking_ms']:.1f} ms a move")
