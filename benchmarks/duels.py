"""How often `tactician` wins a `battlesnake` duel. Set RIVALS to URLs, to add bots of your own."""

import os

from measuring import report, sim

FIRST_SEED = 1000


def main() -> None:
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
