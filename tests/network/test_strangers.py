"""Callers who have not proved the code get little of the host's time, and keep nobody out."""

import asyncio
import socket
import time
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from glowsnake_frontend.net.guest.guest import Guest
from glowsnake_frontend.net.host import pending_callers, server
from support.network import CODE, LOOPBACK, heard_until_closed, knock, prove


def test_silent_callers_keep_nobody_out(host, monkeypatch):
    monkeypatch.setattr(server, "GREETING_S", 60)
    party = host()
    half_way = party.line()
    for _ in range(pending_callers.FROM_ONE_ADDRESS + 20):
        party.stack.enter_context(socket.create_connection((LOOPBACK, party.port)))
        time.sleep(0.004)
    assert party.call().joined
    assert prove(half_way).type == "accepted"


def test_one_address_has_only_so_many_places_and_a_guest_calls_until_one_is_free(host, monkeypatch):
    monkeypatch.setattr(pending_callers, "FROM_ONE_ADDRESS", 2)
    party = host()
    party.call(), party.call()  # those who are in take no place
    lines = [party.line(), party.line()]
    for line in lines:
        knock(line, "GUESS")
    with pytest.raises(OSError, match=r"EOF|reset|abort"):
        party.line()
    patient = Guest(f"{LOOPBACK}:{party.port}", CODE)
    party.stack.callback(patient.close)
    lines[0].close()
    assert party.until(lambda: patient.view or patient.ended) is patient.view


def test_a_stranger_cannot_flood_the_host_with_pings(host, monkeypatch):
    monkeypatch.setattr(server, "GREETING_S", 60)
    line = host().line()
    with suppress(ConnectionClosed):
        for number in range(100):
            line.ping(bytes([number]))
    assert heard_until_closed(line) == []


def test_each_costly_step_of_joining_waits_for_a_turn(host, monkeypatch):
    turns, turn_of = [], pending_callers.PendingCallers.turn_of
    monkeypatch.setattr(
        pending_callers.PendingCallers,
        "turn_of",
        lambda *both: turns.append(both[1]) or turn_of(*both),
    )
    assert host().call().joined
    assert len(turns) == 3


def served(addresses):
    """When each of these callers, who all come at once, gets a turn. Those hung up on get none."""
    waiting, turns = pending_callers.PendingCallers(), []

    async def call(address):
        if waiting.make_room(address):
            await waiting.turn_of(waiting.add(address))
            turns.append((address, asyncio.get_running_loop().time()))

    async def all_call():
        await asyncio.gather(*map(call, addresses), return_exceptions=True)

    asyncio.run(all_call())
    return turns


def test_turns_have_rests_between_them_and_go_round_the_addresses(monkeypatch):
    monkeypatch.setattr(pending_callers, "REST_S", 0.02)
    began = time.monotonic()
    turns = served(["flood"] * 6 + ["friend"])
    assert [address for address, _ in turns].index("friend") == 1
    assert all(at - began >= 0.019 * number for number, (_, at) in enumerate(turns))


def test_in_a_crowd_the_address_with_the_most_places_loses_one(monkeypatch):
    monkeypatch.setattr(pending_callers, "CROWD", 4)
    turns = served(["early", "flood", "flood", "flood", "friend", "late"])
    assert sorted(address for address, _ in turns) == ["early", "flood", "friend", "late"]
