"""How few moves the `perfect` AI needs to fill a board, on seeds that it was not tuned on."""

import os

from measuring import report, sim

FIRST_SEED = 100_000


def main() -> None:
    for side, games, most in ((10, 1000, 1060), (30, 30, 52_000)):
        rules = ("length=1", "strict_tail=true", f"size=[{side},{side}]")
        printed, _ = sim(
            *("--ruleset", "classic", "--seats", "perfect", "--compare"),
            *("--seed", str(FIRST_SEED), "--games", str(games), "--jobs", str(os.cpu_count() or 1)),
            *(f"--set={rule}" for rule in rules),
        )
        (means,) = printed["ais"]
        figure = f"{means['moves']:,.0f} ± {means['moves_error']:,.1f}, {means['win_rate']:.0%} won"
        met = means["moves"] <= most and means["win_rate"] == 1
        report(f"Moves to fill {side}×{side}, {games:,} games", figure, f"{most:,}", met=met)
        thinking = means["thinking_ms"]
        report("Thinking", f"{thinking:.3f} ms a move", "0.5 ms", met=thinking < 0.5)
