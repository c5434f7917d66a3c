"""Plays the games of `glowsnake sim`, in this process or in several."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from glowsnake import Catalog, Game, GlowsnakeError, Replay
from glowsnake_frontend.bots.addresses import bots_of
from glowsnake_frontend.cli.flags import Flags
from glowsnake_frontend.cli.workers import Worker, hold_back_faults, worker_pool
from glowsnake_frontend.platform import signals


@dataclass(frozen=True)
class Outcome:
    result: dict[str, Any]
    """The result, as `sim --json` prints it."""
    problems: list[str]
    thinking: list[tuple[int, float]]
    """Each seat's moves, and the seconds that its AI took over them."""


@dataclass(frozen=True, eq=False)
class Simulation:
    flags: Flags
    first_seed: int
    max_moves: int | None
    file: Path | None = None
    save: Path | None = None
    replay: Path | None = None
    rotate: bool = False

    def play(self, catalog: Catalog, number: int) -> Outcome:
        from glowsnake.tools import play_out, result_of  # slow to import

        game = self._start(catalog, number)
        before = [(snake.moves, snake.thinking_s) for snake in game.snakes]
        game.autopilot()
        bots = bots_of(game, self._rotated(self.flags.seats or (), number))
        ended = play_out(game, self.max_moves, bots.prepare if bots else None)
        result, waited = result_of(game, ended), bots.seconds if bots else {}
        if bots:
            bots.close(wait=True)
            for seat, name in bots.names.items():
                died_of, missed = game.snakes[seat].died_of, bots.missed[seat]
                result["snakes"][seat] |= {
                    "seat": name,
                    "ai": name,
                    "died_of": died_of,
                    "missed_moves": missed,
                }
        outcome = Outcome(
            result,
            [*map(str, game.problems), *(bots.news if bots else ())],
            [
                (snake.moves - moves, snake.thinking_s - seconds + waited.get(snake.seat, 0))
                for snake, (moves, seconds) in zip(game.snakes, before, strict=False)
                if not snake.follows
            ],
        )
        if self.replay:
            catalog.save(game.replay(), self.replay)
        if self.save:
            game.autopilot(on=False)  # so that a person can take over in the window
            catalog.save(game, self.save)
        return outcome

    def play_each(self, catalog: Catalog, numbers: range) -> list[Outcome]:
        return [self.play(catalog, number) for number in numbers]

    def _rotated(self, seats: tuple[str, ...], number: int) -> tuple[str, ...]:
        shift = number % len(seats) if self.rotate and seats else 0
        return seats[shift:] + seats[:shift]

    def _start(self, catalog: Catalog, number: int) -> Game:
        if self.file is None:
            game = self.flags.new_game(catalog, self.first_seed + number)
            seats = self.flags.seats or game.rules.seats
            if (rotated := self._rotated(seats, number)) != seats:
                game = replace(self.flags, seats=rotated).new_game(catalog, game.seed)
            return game
        opened = catalog.open(self.file, prepare=False)
        self._refuse_overwrite(self.file, opened)
        if isinstance(opened, Game):
            return opened
        opened.seek(opened.length_ms)
        if opened.mismatch:
            raise GlowsnakeError(f"{self.file}: {opened.mismatch}")
        return opened.game

    def _refuse_overwrite(self, file: Path, opened: Game | Replay) -> None:
        """Refuse to overwrite the opened file with the other kind, or if loading lost something."""

        def is_it(output: Path | None) -> bool:
            return bool(output and output.exists() and file.samefile(output))

        game = opened if isinstance(opened, Game) else opened.game
        kind, other_kind = ("save", self.replay) if game is opened else ("replay", self.save)
        if is_it(other_kind):
            raise GlowsnakeError(f"{file} is left as it is: it is a {kind}. Write to another file.")
        if game.problems and (is_it(self.save) or is_it(self.replay)):
            raise GlowsnakeError(
                f"{file} is left as it is: {game.problems[0].message} Write to another file."
            )


def play_all(simulation: Simulation, catalog: Catalog, games: int, jobs: int) -> Iterator[Outcome]:
    """The outcomes in order of seed, whatever the number of jobs."""
    hold_back_faults()
    if min(jobs, games) == 1:
        yield from map(functools.partial(simulation.play, catalog), range(games))
        return
    with worker_pool(simulation.flags, min(jobs, games)) as pool:
        # Not `pool.map`, which cancels at Ctrl+C. Python 3.11 then crashes as the workers end.
        size = max(games // (jobs * 64), 1)
        batches = (range(games)[first : first + size] for first in range(0, games, size))
        with signals.starting_workers():
            futures = [pool.submit(Worker.run, simulation.play_each, each) for each in batches]
        for future in futures:
            yield from future.result()
