"""`glowsnake host` and `glowsnake join`, with no window."""

import json
import os
import re
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack
from unittest import mock

import pytest

from glowsnake_frontend.app import launch as launching
from glowsnake_frontend.net import encryption, protocol
from glowsnake_frontend.net.guest import guest
from support.modding import cli, write_mod
from support.network import CODE, LOOPBACK, PATIENCE_S, false_host, serving

HEADLESS = ("--headless", "--json", "--code", CODE)
MOD = """
[food.truffle]
icon = "gem"
effects = { score = 7 }

[ruleset.hunt]
size = [12, 12]
walls = "wrap"
interval_ms = 20
time_limit_s = 1
spawn.main = { count = 9, foods = { truffle = 1 } }
"""


@pytest.fixture
def launch(tmp_path):
    """Starts a real process, with a home of its own."""
    with ExitStack() as stack:

        def launch(home, *arguments):
            process = subprocess.Popen(
                [sys.executable, "-m", "glowsnake_frontend", *map(str, arguments)],
                env=os.environ | {"GLOWSNAKE_HOME": str(tmp_path / home)},
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield launch


def hosted(launch, *flags):
    process = launch("host", "host", "--bind", LOOPBACK, "--port", 0, *HEADLESS, *flags)
    address = re.search(r"at (\S+)", process.stderr.readline())[1]
    assert process.stderr.readline() == f"Invitation: {address}/{CODE}\n"
    return process, address


def printed(process):
    out, errors = process.communicate(timeout=PATIENCE_S)
    assert process.returncode == 0, errors
    return json.loads(out)


def refusal(*arguments):
    result = cli(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    return result.stderr


def test_a_host_and_two_guests_agree_on_a_game_with_the_hosts_own_food(launch, tmp_path):
    mod, replay = write_mod(tmp_path / "truffles", MOD), tmp_path / "game.json"
    rules = ("--mods", mod, "--ruleset", "hunt", "--seed", 4)
    host, address = hosted(launch, *rules, "--seats", "greedy", "--guests", 2, "--replay", replay)
    guests = [
        launch("one", "join", address, *HEADLESS),
        launch("two", "join", f" {address}/{CODE.lower()}", ".", "--headless", "--json"),
    ]
    result = printed(host)
    assert [printed(each) for each in guests] == [result, result]

    (game,) = result["games"]
    assert [snake["seat"] for snake in game["snakes"]] == ["ai:greedy", "human", "human"]
    assert all(snake["eaten"]["truffles:truffle"] for snake in game["snakes"])
    assert [path.name for path in (tmp_path / "one").iterdir()] == ["logs"]
    assert json.loads(cli("sim", replay, "--json", "--mods", mod).stdout) == result
    alone = json.loads(cli("sim", "--json", *rules, "--seats", "greedy,human,human").stdout)
    assert alone["games"][0]["snakes"] == game["snakes"]


def test_a_guest_is_told_when_the_host_is_killed(launch, monkeypatch):
    monkeypatch.setattr(guest, "REJOIN_S", 0.3)
    host, address = hosted(launch)
    threading.Thread(
        target=lambda: host.stderr.readline() and threading.Timer(0.3, host.kill).run()
    ).start()
    assert refusal("join", address, *HEADLESS) == "The connection to the host is lost.\n"


def test_a_stalled_game_ends_where_sim_ends_it():
    rules = ("--ruleset", "", "--seed", 1, "--seats", "greedy", "--set", "walls=wrap")
    rules += ("--set", "size=[6,6]", "--set", "interval_ms=1")
    ours = cli("host", "--bind", LOOPBACK, "--port", 0, "--guests", 0, *HEADLESS, *rules)
    assert ours.stdout == cli("sim", "--json", *rules).stdout
    assert json.loads(ours.stdout)["games"][0]["ended"] == "stalled"


@pytest.mark.parametrize("flags", [("--headless",), ()], ids=["headless", "before the window"])
def test_a_wrong_code(host, flags):
    address = f"{LOOPBACK}:{host().port}"
    assert "not the join code" in refusal("join", address, "--code", "shut", *flags)


def test_a_code_beside_an_invitation_must_be_the_same(host):
    invitation = f"{LOOPBACK}:{host().port}/SHUT"
    result = cli("join", invitation, "--headless", "--code", "ajar")
    assert result.exit_code == 2
    assert "has the code SHUT, but --code says AJAR" in result.stderr
    assert "not the join code" in refusal("join", invitation, "--headless", "--code", "shut")


def test_join_asks_the_host_for_the_players_language(monkeypatch):
    opened = []
    monkeypatch.setenv("LANGUAGE", "de")
    monkeypatch.setattr(protocol, "pack", mock.Mock(wraps=protocol.pack))
    monkeypatch.setattr(launching, "open_window", lambda *_, **__: opened.append(True))
    with false_host([protocol.pack("welcome", token=b"")]) as address:
        cli("join", f"{address}/{CODE}")
    hellos = [call.kwargs for call in protocol.pack.call_args_list if call.args == ("hello",)]
    assert (opened, hellos[0]["language"]) == ([True], "de")


def test_a_full_game(host):
    assert host(seats=["greedy"] * 8).call().ended == "The game is full."
    with false_host([protocol.refusal("full")]) as address:
        assert refusal("join", address, *HEADLESS) == "The game is full.\n"


def test_another_version():
    answer = protocol.pack("refused", version=protocol.VERSION + 1, why="anything")
    tls, _ = encryption.host_context()
    with serving(lambda line: line.recv() and line.send(answer), tls) as address:
        assert "another version" in refusal("join", address, *HEADLESS)


def test_a_port_in_use_a_host_that_never_answers_and_a_closed_port(monkeypatch):
    with socket.create_server((LOOPBACK, 0)) as mute, monkeypatch.context() as patch:
        port = mute.getsockname()[1]
        assert f"Port {port} is in use" in refusal("host", "--bind", LOOPBACK, "--port", port)
        patch.setattr(guest, "ANSWER_S", 0.2)
        assert "does not answer" in refusal("join", f"{LOOPBACK}:{port}", *HEADLESS)
    assert "Nobody is hosting" in refusal("join", f"{LOOPBACK}:{port}", *HEADLESS)


def test_a_game_that_cannot_be_is_refused_before_anybody_waits():
    here = ("host", "--bind", LOOPBACK, "--port", 0, "--headless")
    assert "at most 8 seats" in refusal(*here, "--seats", "greedy,greedy", "--guests", 7)
    assert "join code has" in refusal(*here, "--code", " ")
    assert "is not an address" in refusal("join", "here and there", *HEADLESS)
    assert "code is missing" in refusal("join", f"{LOOPBACK}:1", "--headless")
