"""Shares a tournament's games among processes."""

from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait

from glowsnake_frontend.cli.tournament.games import Pairing, Referee, Result
from glowsnake_frontend.cli.workers import Worker
from glowsnake_frontend.platform import signals


class Schedule:
    """A bot has one game at a time, since many can answer only one request at once.

    The games of a bot that has just forfeited come last. So it holds up nobody, and its writer has
    time to start it again.
    """

    def __init__(self, referee: Referee, waiting: list[Pairing]) -> None:
        self._referee, self._waiting = referee, list(waiting)
        self._bots = {name: referee.roster.bot_of(name) for name in referee.roster.players}
        self._playing: dict[Future[Result], Pairing] = {}
        self._silent: set[str] = set()

    def results(self, pool: Executor, jobs: int) -> Iterator[Result]:
        """Each game's result, as it ends."""
        while self._waiting or self._playing:
            while len(self._playing) < jobs and (pairing := self._next()):
                self._waiting.remove(pairing)
                with signals.starting_workers():
                    self._playing[pool.submit(Worker.run, self._referee.play, pairing)] = pairing
            for future in wait(self._playing, return_when=FIRST_COMPLETED).done:
                del self._playing[future]
                result = future.result()
                self._silent = (self._silent - {*result.players}) | {*result.forfeits}
                yield result

    def _next(self) -> Pairing | None:
        busy = {self._bots[name] for game in self._playing.values() for name in game.players}
        busy.discard(None)
        others_wait = any(self._silent.isdisjoint(game.players) for game in self._waiting)
        for game in self._waiting:
            is_put_off = others_wait and not self._silent.isdisjoint(game.players)
            if not is_put_off and busy.isdisjoint(self._bots[name] for name in game.players):
                return game
        return None
