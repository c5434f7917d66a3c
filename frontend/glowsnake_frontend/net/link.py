"""One connection. It runs in a background thread, so no frame waits for the network."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from websockets.asyncio.connection import Connection
from websockets.exceptions import ConnectionClosed

from glowsnake_frontend.net.protocol import ProtocolError

SILENCE_S = 4.0
"""A peer from whom nothing comes for this long counts as disconnected."""
CLOSING_S = 1.0
_PING_EVERY_S = 0.5

LOGGER = logging.getLogger(__name__)
"""A silent logger for websockets, which would print a traceback for each stray connection."""
LOGGER.addHandler(logging.NullHandler())
LOGGER.propagate = False

# asyncio warns of each write to a line that has just been cut, which we tell of in our own words.
logging.getLogger("asyncio").addFilter(lambda each: each.msg != "socket.send() raised exception.")


class TokenBucket:
    """A token bucket: it allows a burst of `at_once`, and refills at `a_second`."""

    def __init__(self, at_once: float, a_second: float) -> None:
        self._most, self._rate = at_once, a_second
        self._left, self._since = at_once, time.monotonic()

    def spend(self, amount: float = 1) -> bool:
        """Use up some of the allowance, and return whether it was enough."""
        now = time.monotonic()
        self._left = min(self._left + (now - self._since) * self._rate, self._most) - amount
        self._since = now
        return self._left >= 0

    def take(self) -> bool:
        """Like `spend`, but a refusal uses up nothing."""
        return self.spend(0) and self._left >= 1 and self.spend()


class ActivityTracker(Connection):
    """Records when bytes last arrived. On a slow line, a pong or a whole message can take long."""

    silent_ticks = 0

    def data_received(self, data: bytes) -> None:
        self.silent_ticks = 0
        super().data_received(data)


class Link:
    """`send`, `close` and `backlog` may be used from any thread."""

    def __init__(self, connection: ActivityTracker) -> None:
        self._connection = connection
        self._loop = asyncio.get_running_loop()
        self._outbox: deque[bytes | None] = deque()
        self._filled = asyncio.Event()
        self._closing = False

    @property
    def backlog(self) -> int:
        """How many messages are queued because the peer has not read the earlier ones."""
        return len(self._outbox)

    def send(self, data: bytes) -> None:
        self._post(data)

    def close(self) -> None:
        """Close once the queued messages are sent, or after `CLOSING_S` at the latest."""
        self._post(None)
        self._closing = True
        self._soon(lambda: self._loop.call_later(CLOSING_S, self._connection.transport.abort))

    async def run(self, receive: Callable[[str | bytes], None], allowance: TokenBucket) -> None:
        """Pass each message to `receive` until the connection ends or `ProtocolError` is raised."""
        tasks = [asyncio.create_task(job) for job in (self._write(), self._ping(), self._watch())]
        try:
            with suppress(ConnectionClosed):
                while True:
                    data = await self._connection.recv()
                    if not allowance.spend():
                        raise ProtocolError("too many messages")
                    receive(data)
        finally:
            self._closing = True
            self._outbox.clear()
            self._connection.transport.abort()
            for task in tasks:
                task.cancel()

    def _post(self, data: bytes | None) -> None:
        if not self._closing:
            self._outbox.append(data)
            self._soon(self._filled.set)

    def _soon(self, job: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the loop has ended, and the connection with it
            self._loop.call_soon_threadsafe(job)

    async def _write(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                await self._filled.wait()
                self._filled.clear()
                while self._outbox:
                    data = self._outbox.popleft()
                    if data is None:
                        await self._connection.close()
                        return
                    await self._connection.send(data)

    async def _ping(self) -> None:
        """Send keep-alive pings while there is nothing else to send."""
        with suppress(ConnectionClosed):
            while True:
                await asyncio.sleep(_PING_EVERY_S)
                await self._connection.ping()

    async def _watch(self) -> None:
        """Watch for a silent peer.

        Ticks are counted in place of time, so that a stall on this side is not blamed on the peer.
        """
        while (self._connection.silent_ticks - 1) * _PING_EVERY_S < SILENCE_S:
            self._connection.silent_ticks += 1
            await asyncio.sleep(_PING_EVERY_S)
        self._connection.transport.abort()
