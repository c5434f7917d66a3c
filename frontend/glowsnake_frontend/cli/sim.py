"""`glowsnake sim`."""

import math
import secrets
import statistics
from collections import Counter
from pathlib import Path
from typing import Any

import click

from glowsnake import printable
from glowsnake_frontend.cli.flags import Flags, game_flags
from glowsnake_frontend.cli.mod_flags import GameCommand
from glowsnake_frontend.cli.output import print_json, print_table, reserve_stdout, with_progress
from glowsnake_frontend.cli.simulation import Outcome, Simulation, play_all
from glowsnake_frontend.text.wording import counted


@click.command(cls=GameCommand)
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option(
    "--games",
    type=click.IntRange(1, 10_000_000),
    default=1,
    help="How many, on seeds in a row. Default: 1.",
)
@click.option(
    "--max-moves",
    type=click.IntRange(min=0),
    help="Stop this many moves from the game's start. Default: no cap.",
)
@click.option(
    "--jobs", type=click.IntRange(1, 256), default=1, help="Processes to share the games."
)
@click.option("--json", "as_json", is_flag=True, help="Print each game's result as JSON.")
@click.option(
    "--save",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Save the game as it stands when play stops.",
)
@click.option("--replay", metavar="FILE", type=click.Path(path_type=Path), help="Save its replay.")
@click.option(
    "--compare",
    is_flag=True,
    help="Rotate the seats from game to game, and add each AI's win rate and means to the JSON.",
)
@game_flags
def sim(
    flags: Flags,
    file: Path | None,
    games: int,
    max_moves: int | None,
    jobs: int,
    as_json: bool,
    compare: bool,
    save: Path | None,
    replay: Path | None,
) -> None:
    """Play AI games with no window, or go on from the save or the end of the replay in FILE.

    The default AI plays the human seats.
    """
    if games > 1 and (file or save or replay):
        raise click.UsageError("a file holds one game, so it cannot go with --games.")
    if save and replay and save.resolve() == replay.resolve():
        raise click.UsageError("--save and --replay name the same file. Give each its own.")
    if file:
        flags.refuse_new_game_flags()
    if as_json:
        reserve_stdout()
    flags = flags.as_requested()
    catalog = flags.catalog()
    first_seed = secrets.randbelow(2**31) if flags.seed is None else flags.seed
    simulation = Simulation(flags, first_seed, max_moves, file, save, replay, compare)
    outcomes, said = [], set[str]()
    for outcome in with_progress(play_all(simulation, catalog, games, jobs), games):
        outcomes.append(outcome)
        for problem in outcome.problems:
            if problem not in said:
                said.add(problem)
                click.echo(problem, err=True)
    if as_json:
        means = {"ais": _compare(outcomes)} if compare else {}
        print_json({"games": [outcome.result for outcome in outcomes], **means})
    else:
        _print_summary(outcomes)


def _compare(outcomes: list[Outcome]) -> list[dict[str, Any]]:
    """Each AI's mean results, over every seat that it played."""
    played: dict[str, list[tuple[dict[str, Any], int, float]]] = {}
    for outcome in outcomes:
        for snake, (moves, seconds) in zip(
            outcome.result["snakes"], outcome.thinking, strict=False
        ):
            played.setdefault(snake["ai"] or "none", []).append((snake, moves, seconds))
    rows = []
    for ai, seats in played.items():
        snakes, counts, times = zip(*seats, strict=True)
        spread = statistics.stdev(counts) if len(counts) > 1 else 0
        rows.append(
            {
                "ai": ai,
                "seats": len(seats),
                "win_rate": statistics.fmean(snake["won"] for snake in snakes),
                "win_interval": _wilson(sum(snake["won"] for snake in snakes), len(snakes)),
                **{key: statistics.fmean(s[key] for s in snakes) for key in ("score", "deaths")},
                "moves": statistics.fmean(counts),
                "moves_error": spread / math.sqrt(len(counts)),
                "thinking_ms": 1000 * sum(times) / max(sum(counts), 1),
            }
        )
    return rows


def _wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest for few games, and near 0 and 1."""
    z = statistics.NormalDist().inv_cdf(0.975)
    middle = wins + z * z / 2
    reach = z * math.sqrt(wins * (games - wins) / games + z * z / 4)
    low, high = ((middle + side * reach) / (games + z * z) for side in (-1, 1))
    return low if wins else 0.0, high if wins < games else 1.0


def _print_summary(outcomes: list[Outcome]) -> None:
    cells = (
        "{ai}",
        "{win_rate:.0%}",
        "{win_interval[0]:.0%} to {win_interval[1]:.0%}",
        "{score:.1f}",
        "{deaths:.1f}",
        "{moves:,.0f} ± {moves_error:,.0f}",
        "{thinking_ms:.3f}",
    )
    rows = [[cell.format(**row) for cell in cells] for row in _compare(outcomes)]
    print_table(["AI", "Wins", "95% interval", "Score", "Deaths", "Moves", "ms a move"], rows)
    endings = Counter(outcome.result["ended"] for outcome in outcomes).most_common()
    how = ", ".join(f"{count} {ended}" for ended, count in endings)
    click.echo(printable(f"From seed {outcomes[0].result['seed']}: {how}."))
    _print_bots(outcomes)


def _print_bots(outcomes: list[Outcome]) -> None:
    """How each bot died, and whether the moves were its own."""
    seats: dict[str, list[tuple[dict[str, Any], int]]] = {}
    for outcome in outcomes:
        for snake in outcome.result["snakes"]:
            if "missed_moves" in snake:
                seats.setdefault(snake["ai"], []).append((snake, outcome.result["seed"]))
    for bot, played in seats.items():
        seeds: dict[str, list[int]] = {}
        for snake, seed in played:
            if snake["died_of"]:
                seeds.setdefault(snake["died_of"], []).append(seed)
        if deaths := [f"{len(at)} {cause} (first in seed {at[0]})" for cause, at in seeds.items()]:
            click.echo(printable(f"Deaths of {bot}: {', '.join(deaths)}."))
        if missed := [snake["missed_moves"] for snake, _ in played if snake["missed_moves"]]:
            lost = f"{counted(sum(missed), 'move')} in {counted(len(missed), 'game')}"
            click.echo(printable(f"{bot} missed {lost}, so these results are not all its own."))
