"""A small game, and sources of mods: folders with an index, and a web server on loopback."""

import http.server
import shutil
import threading
from functools import partial

import pytest

import glowsnake
from glowsnake import internal, tools
from glowsnake.files import places
from glowsnake.loader.find import shipped
from support.modding import write_zip

FEW = ("plugins/rules/effects", "plugins/rules/walls", "mods/twists/fog")


@pytest.fixture(scope="session")
def _few_shipped(tmp_path_factory):
    root = tmp_path_factory.mktemp("bundled")
    for name in FEW:
        shutil.copytree(places.bundled() / name, root / name)
    return root


@pytest.fixture(autouse=True)
def _small_game(request, monkeypatch, _few_shipped):
    """Each plan loads all content, so most tests have a game that ships with very little."""
    if "whole_game" not in request.fixturenames:
        monkeypatch.setattr(places, "bundled", lambda: _few_shipped)
        monkeypatch.setattr(shipped, "FOLDERS", frozenset(FEW))


@pytest.fixture
def whole_game():
    """The test has all that ships."""


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.server.asked.append(self.path)
        (self.server.answer or http.server.SimpleHTTPRequestHandler.do_GET)(self)


@pytest.fixture
def serve():
    """`serve(folder)` gives a server, with its `url`. Set its `answer` to make it misbehave."""
    servers = []

    def start(folder):
        handler = partial(Quiet, directory=folder)
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        server.asked, server.answer = [], None
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def publish(tmp_path):
    """`publish("plum 1.0", "jam 1.0 plum>=2")` adds zips to a folder, and indexes it."""

    def write(*releases, folder="site", toml="", files=None):
        for release in releases:
            name, version, *requires = release.split()
            header = f"mod.version = '{version}'\nmod.requires = {requires}\n{toml}"
            entries = {f"{name}/{n}": t for n, t in {"mod.toml": header, **(files or {})}.items()}
            write_zip(tmp_path / folder / f"{name} {version}.zip", entries)
        assert tools.write_index(tmp_path / folder).errors == []
        return tmp_path / folder

    return write


@pytest.fixture
def use():
    return lambda *sources: glowsnake.edit_config(
        {("options", "mod_sources"): [*map(str, sources)]}
    )


@pytest.fixture
def versions(home):
    """Of the mods in the player's folder."""

    def read():
        mods = internal.selected().values()
        return {mod.id: mod.version for mod in mods if mod.origin == "player"}

    return read
