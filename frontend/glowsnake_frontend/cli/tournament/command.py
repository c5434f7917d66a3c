"""The command's options, and what it prints."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from glowsnake import GlowsnakeError, printable
from glowsnake_frontend.cli.flags import Flags, mod_flags
from glowsnake_frontend.cli.output import (
    print_json,
    print_table,
    reserve_stdout,
    say,
    with_progress,
)
from glowsnake_frontend.cli.workers import worker_pool

if TYPE_CHECKING:
    from glowsnake_frontend.cli.tournament.roster import Roster
    from glowsnake_frontend.cli.tournament.run_folder import RunFolder


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--seed", type=click.IntRange(0, 2**62 - 1), help="In place of the roster's.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Games at once. Default: one a core.")
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where each run gets a folder of replays. Default: beside FILE.",
)
@click.option("--fresh", is_flag=True, help="Start again, and leave an interrupted run as it is.")
@click.option("--json", "as_json", is_flag=True, help="Print the standings and games as JSON.")
@mod_flags
def tournament(
    flags: Flags,
    file: Path,
    jobs: int | None,
    out: Path | None,
    fresh: bool,
    as_json: bool,
) -> None:
    """Play each pair of the AIs and bots that FILE lists, and rate them.

    If it is interrupted, the same command goes on from there.
    """
    from glowsnake_frontend.cli.tournament.roster import read_roster
    from glowsnake_frontend.cli.tournament.run_folder import run_folder
    from glowsnake_frontend.cli.tournament.standings import standings_of

    if as_json:
        reserve_stdout()
    catalog = flags.load()
    roster = read_roster(file, catalog)
    if flags.seed is not None:
        roster = roster.model_copy(update={"seed": flags.seed})
    out = out or file.with_name(f"{file.stem}-games")
    try:
        with run_folder(out, roster, catalog, resume=not fresh) as run:
            _play(flags, roster, run, jobs or os.cpu_count() or 1)
            standings = standings_of(roster.players, run.results)
            run.finish(standings)
    except OSError as error:
        why = f"the games cannot be kept in {out}: {error.strerror}. Name a folder with --out."
        raise GlowsnakeError(why) from None
    if as_json:
        print_json(standings)
    else:
        _print_standings(standings["players"])
    _tell(f"The replays are in {run.path}")


def _play(flags: Flags, roster: "Roster", run: "RunFolder", jobs: int) -> None:
    from glowsnake_frontend.cli.tournament.games import Referee, pairings_of
    from glowsnake_frontend.cli.tournament.schedule import Schedule

    pairings, played = pairings_of(roster), {result.number for result in run.results}
    waiting = [pairing for pairing in pairings if pairing.number not in played]
    if played:
        _tell(f"Going on after {len(played)} of {len(pairings)} games. --fresh starts again.")
    schedule, said = Schedule(Referee(roster, run.path), waiting), set[str]()
    with worker_pool(flags, jobs) as pool:
        for result in with_progress(schedule.results(pool, jobs), len(waiting)):
            run.add(result)
            for problem in result.problems:
                if problem not in said:
                    said.add(problem)
                    _tell(problem)


def _tell(line: str) -> None:
    click.echo(printable(line), err=True)


def _print_standings(players: list[dict[str, Any]]) -> None:
    counts = ("games", "wins", "draws", "forfeits")
    print_table(
        ["", "Player", "Rating", *map(str.capitalize, counts)],
        (
            [place, row["name"], f"{row['rating']} ± {row['uncertainty']}", *map(row.get, counts)]
            for place, row in enumerate(players, 1)
        ),
    )
    say("")
    say("Wins of each row against each place:")
    print_table(
        ["", "", *(str(place) for place in range(1, len(players) + 1))],
        (
            [place, row["name"], *(row["beat"].get(other["name"], "-") for other in players)]
            for place, row in enumerate(players, 1)
        ),
    )
