"""`glowsnake sim`."""

import json
import secrets
import statistics
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from glowsnake_frontend.cli.options import GameOptions, game_options
from glowsnake_frontend.cli.simulation import Outcome, Simulation, play_all
from glowsnake_frontend.cli.tables import print_table


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option(
    "--games",
    type=click.IntRange(1, 10_000_000),
    default=1,
    help="How many, on seeds in a row. Default: 1.",
)
@click.option(
    "--max-moves", type=click.IntRange(min=0), help="Stop each game here. Default: no cap."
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
@game_options
def sim(
    options: GameOptions,
    file: Path | None,
    games: int,
    max_moves: int | None,
    jobs: int,
    as_json: bool,
    save: Path | None,
    replay: Path | None,
) -> None:
    """Play AI games with no window, or go on from the save or the end of the replay in FILE.

    The default AI plays the human seats.
    """
    if games > 1 and (file or save or replay):
        raise click.UsageError("a file holds one game, so it cannot go with --games.")
    if file:
        options.refuse_new_game_flags()
    catalog = options.load()
    first_seed = secrets.randbelow(2**31) if options.seed is None else options.seed
    simulation = Simulation(options, first_seed, max_moves, file, save, replay)
    outcomes, said = [], set[str]()
    for outcome in _with_progress(play_all(simulation, catalog, games, jobs), games):
        outcomes.append(outcome)
        for problem in outcome.problems:
            if problem not in said:
                said.add(problem)
                click.echo(problem, err=True)
    if as_json:
        click.echo(json.dumps({"games": [outcome.result for outcome in outcomes]}))
    else:
        _print_summary(outcomes)


def _with_progress(outcomes: Iterable[Outcome], total: int) -> Iterator[Outcome]:
    if not sys.stderr.isatty():
        yield from outcomes
        return
    from rich.console import Console
    from rich.progress import track

    yield from track(outcomes, "Playing", total, console=Console(stderr=True), transient=True)


def _print_summary(outcomes: list[Outcome]) -> None:
    games = [outcome.result for outcome in outcomes]
    rows = []
    for seat in range(len(games[0]["snakes"])):
        snakes = [game["snakes"][seat] for game in games]
        means = (
            statistics.fmean(snake[key] for snake in snakes)
            for key in ("score", "length", "deaths")
        )
        rows.append([snakes[0]["ai"], *(f"{mean:.1f}" for mean in means)])
    print_table(["AI", "Score", "Length", "Deaths"], rows)
    click.echo(f"{len(games)} games from seed {games[0]['seed']}")
