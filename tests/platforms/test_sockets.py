"""What the network game must not assume of Windows."""

import asyncio
import socket
from contextlib import closing
from types import SimpleNamespace
from unittest import mock

import glowsnake
from glowsnake_frontend.bots import server
from glowsnake_frontend.net import addresses
from glowsnake_frontend.net.guest.guest import Guest
from glowsnake_frontend.net.host.server import Server
from support.network import CODE, LOOPBACK, PATIENCE_S


def test_a_hello_arrives_without_the_systems_usual_loop(monkeypatch):
    for name in "asyncio.new_event_loop", "asyncio.events.new_event_loop":
        monkeypatch.setattr(name, mock.Mock(side_effect=AssertionError("a proactor on Windows")))
    listener = socket.create_server((LOOPBACK, 0))
    host = Server(listener, CODE)
    guest = Guest(addresses.written(*listener.getsockname()), CODE, "Caller")
    try:
        assert host.inbox.get(timeout=PATIENCE_S)[1].name == "Caller"
    finally:
        guest.close()
        host.close()


def test_serve_listens_without_the_systems_usual_loop(monkeypatch):
    monkeypatch.setattr("asyncio.new_event_loop", mock.Mock(side_effect=AssertionError))
    monkeypatch.setattr(server.web, "run_app", run_app := mock.Mock())
    server.serve(glowsnake.load(), "survivor", None)
    with closing(run_app.call_args.kwargs["loop"]) as loop:
        assert isinstance(loop, asyncio.SelectorEventLoop)


def test_the_virtual_adapters_of_windows_and_macos_come_last():
    names = ["Hyper-V Virtual Ethernet Adapter", "VirtualBox Host-Only", "bridge100", "Wi-Fi 6"]
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=f"192.168.{number}.1")])
        for number, name in enumerate(names)
    ]
    with mock.patch("ifaddr.get_adapters", return_value=adapters):
        shown = addresses.reachable(SimpleNamespace(getsockname=lambda: ("::", 9, 0, 0)))
    assert shown[0] == "192.168.3.1:9"
