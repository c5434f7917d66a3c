"""What guests cost the host, in traffic and in time."""

import gc
import multiprocessing
import socket
import statistics
import threading
import time
from contextlib import closing, suppress
from multiprocessing.synchronize import Event

from measuring import report
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

import glowsnake
from glowsnake import Catalog
from glowsnake.testing import Harness
from glowsnake_frontend.net import encryption, protocol
from glowsnake_frontend.net.guest.guest import Guest
from glowsnake_frontend.net.host.broadcast import Broadcast
from glowsnake_frontend.net.host.hosting import Hosting
from glowsnake_frontend.net.host.lineup import Lineup
from glowsnake_frontend.net.host.options import HostOptions
from glowsnake_frontend.net.link import LOGGER, Link

GUESTS = 7
STRANGERS = 24
FRAMES = 900
FRAME_S = 1 / 60
OVERHEAD = 4 + 22 + 52
"""The bytes that WebSocket, TLS, TCP and IP put around a message."""


def visit(address: str, code: str, done: Event) -> None:
    """In a process of their own, so that their work is not counted as the host's."""
    guests = [Guest(address, code, headless=True) for _ in range(GUESTS)]
    done.wait()
    for guest in guests:
        guest.close()


def play(hosting: Hosting) -> tuple[list[float], float]:
    """The seconds of network work in each frame, and the CPU seconds of its thread in all."""
    game, spent = hosting.start(headless=True), []
    others = time.process_time() - time.thread_time()
    began = time.perf_counter()
    for frame in range(FRAMES):
        time.sleep(max(began + frame * FRAME_S - time.perf_counter(), 0))
        game.advance(17 if frame % 3 else 16)
        scene = game.scene()  # the host's own window needs it anyway
        start = time.thread_time()
        hosting.listen(FRAME_S)
        hosting.publish(scene)
        spent.append(time.thread_time() - start)
    return spent, time.process_time() - time.thread_time() - others


def seven_guests(catalog: Catalog) -> None:
    hosting = Hosting(HostOptions("127.0.0.1", 0), Lineup(catalog, "neon", ("human",), seed=1))
    context = multiprocessing.get_context("spawn")
    done = context.Event()
    visitors = context.Process(target=visit, args=(hosting.addresses[0], hosting.code, done))
    visitors.start()
    sent: list[int] = []
    try:
        while len(hosting.guests) < GUESTS and visitors.is_alive():
            hosting.listen(FRAME_S)
            time.sleep(FRAME_S)
        count(hosting.guests[0].link, sent)
        spent, sending = play(hosting)
        assert not hosting.away, "a guest dropped out"
    finally:
        done.set()
        visitors.join()
        hosting.close()
    rate = (sum(sent) + OVERHEAD * len(sent)) / (FRAMES * FRAME_S) / 1000
    what = "neon, 7 guests: to each, with icons, sounds and headers"
    report(what, f"{rate:.1f} KB a second", "20 KB", met=rate < 20)
    mean = 1000 * (sum(spent) + sending) / FRAMES
    figure = f"{mean:.2f} ms, {1000 * sending / FRAMES:.2f} of it in its thread"
    report("neon, 7 guests: the host's CPU time a frame", figure, "2 ms", met=mean < 2)
    worst = 1000 * statistics.quantiles(spent, n=100)[-1]
    report("neon, 7 guests: in the frame itself, 99th percentile", f"{worst:.2f} ms")


def count(link: Link | None, sent: list[int]) -> None:
    assert link
    send = link.send

    def counting(data: bytes) -> None:
        sent.append(len(data))
        send(data)

    link.send = counting  # type: ignore[method-assign]


def knock(port: int, done: Event) -> None:
    """Strangers on this machine, who call as fast as the host lets them. Most try wrong codes."""
    tls = encryption.guest_context()
    share = encryption.KeyExchange("guest", b"WRONG", b"").share
    guess = (
        protocol.pack("knock", version=protocol.VERSION, share=share, has_ticket=False),
        protocol.pack("proof", proof=bytes(32)),
    )

    def hang_up() -> None:
        while not done.wait(0.002):
            with suppress(OSError):
                socket.create_connection(("127.0.0.1", port), 4).close()

    def try_codes() -> None:
        address = f"wss://127.0.0.1:{port}"
        while not done.wait(0.1):
            with (
                suppress(OSError, WebSocketException),
                connect(address, ssl=tls, proxy=None, logger=LOGGER) as line,
            ):
                for message in guess:
                    line.send(message)
                    line.recv()

    threading.Thread(target=hang_up).start()
    for _ in range(STRANGERS - 1):
        threading.Thread(target=try_codes).start()


def frames_held_up(hosting: Hosting) -> tuple[list[float], float]:
    """What the network's thread works during each frame, in CPU seconds, and its share in all.

    It holds Python's lock for at most that long. The wall clock would count other programs too.
    """
    hosting.start(headless=True)
    gc.collect()
    gc.freeze()  # as the window does with what it has loaded
    held, began = [], time.perf_counter()
    for _ in range(FRAMES // 2):
        others = time.process_time() - time.thread_time()
        hosting.listen(FRAME_S)
        hosting.advance(17)
        hosting.publish()
        time.sleep(FRAME_S)
        held.append(time.process_time() - time.thread_time() - others)
    return held, sum(held) / (time.perf_counter() - began)


def strangers_knock(catalog: Catalog) -> None:
    lineup = Lineup(catalog, "neon", ("human",), seed=1)
    with closing(Hosting(HostOptions("127.0.0.1", 0), lineup)) as hosting:
        context, code = multiprocessing.get_context("spawn"), hosting.code
        done = context.Event()
        knocking = context.Process(target=knock, args=(hosting.port, done))
        knocking.start()
        try:
            while hosting.code == code and knocking.is_alive():  # until their guesses arrive
                hosting.listen(FRAME_S)
                time.sleep(FRAME_S)
            held, share = frames_held_up(hosting)
        finally:
            done.set()
            knocking.join()
    what = f"{STRANGERS} strangers knock"
    report(f"{what}: their share of the host's time", f"{share:.0%}", "25%", met=share < 0.25)
    figure = f"{1000 * max(held):.1f} ms"
    report(f"{what}: the most in one frame", figure, "one frame", met=max(held) < FRAME_S)


def bytes_of_a_move(rows: int) -> tuple[int, int]:
    """For a snake that winds over so many rows, and its length."""
    winding = [">" * 99 + "v", "v" + "<" * 99] * (rows // 2)
    board = ["." * 100] * (100 - rows) + winding + [">A" + "." * 98]
    game = Harness().game("\n".join(board))
    broadcast = Broadcast(game, [])
    broadcast.show(game.scene(), {})
    before = broadcast.scene
    game.step()
    broadcast.show(game.scene(), {})
    return sum(map(len, broadcast.since(before))), game.snakes[0].length


def main() -> None:
    catalog = glowsnake.load()
    seven_guests(catalog)
    strangers_knock(catalog)
    (short, few), (long, many) = bytes_of_a_move(0), bytes_of_a_move(100)
    what = f"a move at length {many:,}, against length {few}"
    # The count of the segments that stay takes up to four bytes more to write.
    report(what, f"{long} bytes, against {short}", "level", met=long <= short + 4)
