"""Plays the games of `glowsnake sim`, in this process or in several."""

import functools
import gc
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from glowsnake import Catalog, Game, GlowsnakeError, mod_watchdog
from glowsnake_frontend.bots.addresses import bots_of
from glowsnake_frontend.cli.flags import Flags
from glowsnake_frontend.platform import log_file, signals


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
        self._refuse_overwrite(self.file, opened if isinstance(opened, Game) else opened.game)
        if isinstance(opened, Game):
            return opened
        opened.seek(opened.length_ms)
        if opened.mismatch:
            raise GlowsnakeError(f"{self.file}: {opened.mismatch}")
        return opened.game

    def _refuse_overwrite(self, file: Path, game: Game) -> None:
        """Refuse to overwrite the opened file if loading lost something, such as a mod's state."""
        outputs = (path for path in (self.save, self.replay) if path and path.exists())
        if game.problems and any(file.samefile(path) for path in outputs):
            raise GlowsnakeError(
                f"{file} is left as it is: {game.problems[0].message} Write to another file."
            )


def play_all(simulation: Simulation, catalog: Catalog, games: int, jobs: int) -> Iterator[Outcome]:
    """The outcomes in order of seed, whatever the number of jobs."""
    _hold_back_faults()
    if min(jobs, games) == 1:
        yield from map(functools.partial(simulation.play, catalog), range(games))
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    if sys.platform == "win32":
        jobs = min(jobs, 61)  # Windows' limit for a process pool
    # Spawned on every system, as Windows and macOS do, so that a run is the same on all of them.
    context = multiprocessing.get_context("spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(
        min(jobs, games), context, _Worker.start, (simulation, gc.get_threshold()[0])
    ) as pool:
        try:
            chunk = max(games // (jobs * 64), 1)
            with signals.starting_workers():
                outcomes = pool.map(_Worker.play, range(games), chunksize=chunk)
            yield from outcomes
        except BrokenExecutor:
            raise GlowsnakeError("a job's process died. Try again with --jobs 1.") from None
        except BaseException:  # such as Ctrl+C: do not wait for the games under way
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise
        finally:
            pool.shutdown(cancel_futures=True)


def _hold_back_faults() -> None:
    """Keep mods' faults off the terminal. Outcomes carry them, so each is printed only once."""
    faults = logging.getLogger("glowsnake")
    files = [each for each in logging.root.handlers if isinstance(each, logging.FileHandler)]
    faults.propagate, faults.handlers = False, [logging.NullHandler(), *files]


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class _Worker:
    simulation: Simulation
    catalog: Catalog

    @classmethod
    def start(cls, simulation: Simulation, gc_threshold: int) -> None:
        gc.set_threshold(gc_threshold)  # a spawned process does not inherit it
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers
        threading.Thread(target=_end_with_parent, daemon=True).start()
        mod_watchdog.end_process_if_stuck()
        log_file.open_file()
        _hold_back_faults()
        cls.simulation, cls.catalog = simulation, simulation.flags.catalog(quiet=True)

    @classmethod
    def play(cls, number: int) -> Outcome:
        return cls.simulation.play(cls.catalog, number)
