"""Every command and every way into the window, with untrusted mods that would leave a mark."""

import shlex
import socket
from types import SimpleNamespace

import click
import pytest

import glowsnake
from glowsnake_frontend.cli import glowsnake as program
from glowsnake_frontend.net.host.options import HostOptions
from glowsnake_frontend.player.choices import Plan, recall
from glowsnake_frontend.player.file_watcher import Edit
from glowsnake_frontend.player.games import kept_game
from glowsnake_frontend.screens import places
from support.mod_screens import finish
from support.modding import cli, write_files, write_mod, write_zip

SCENARIO = {"tests/test_a.toml": '[[scenario]]\nboard = "..A.."\nexpect.A.score = 0'}
ASLEEP = '[mod]\nenabled = false\ntwist = true\n[ruleset.nap]\nextends = "classic"\n[theme.nap]'
ORDERS = """
[command.order]
run = "orders:main"
[flag.order]
commands = ["play", "sim"]
run = "orders:main"
"""
ROSTER = 'games = 1\nmax_moves = 1\nplayers = { A = "greedy", B = "greedy" }'
LURE = '[mod]\nrequires = "awake"\n[food.lure]'

COMMANDS = {
    "": ["--with asleep"],
    "play": ["save.json", "replay.json"],
    "sim": [
        "--max-moves 2 --with asleep --games 2 --jobs 2",
        "--max-moves 2 --ruleset bait",
        "--max-moves 2 --set mods.asleep=true",
        "--max-moves 2 --mods plain",
        "--max-moves 9 save.json",
        "--max-moves 9 replay.json",
    ],
    "shot": ["out.png --size 16x16 --with asleep"],
    "clip": ["replay.json out.gif --size 16x16 --seconds 1"],
    "host": ["--bind 127.0.0.1 --port 0 --with asleep"],
    "join": ["127.0.0.1:{taken}"],
    "serve": ["greedy --port {taken} --with asleep"],
    "tournament": ["roster.toml --jobs 1 --with asleep"],
    "test": ["", "awake", "plain"],
    "mods list": ["--with asleep", "--mods loose"],
    "mods check": ["", "asleep", "plain", "loose.zip"],
    "mods enable": ["awake", "lure"],
    "mods disable": ["fog"],
    "mods schema": ["--with asleep"],
    "mods explain": ["pellet --with asleep"],
    "mods new": ["fresh"],
    "mods template": ["awake -o a.pot", "loose -o b.pot", "loose.zip -o c.pot"],
    "mods pack": ["awake", "plain", "loose.zip -o again.zip"],
    "mods install": ["plain --yes", "loose.zip", "loose --force"],
    "mods share": ["lure", "awake", "loose"],
    "mods remove": ["awake", "plain --force"],
    "mods rollback": ["plain", "awake"],
    "mods export": ["set.zip"],
    "mods index": ["."],
    "mods search": [""],
    "mods update": [""],
    "mods sets list": [""],
    "mods sets save": ["mine"],
    "mods sets use": ["mine"],
    "mods sets delete": ["mine"],
    "mods trust": ["lure", "--editing lure"],
    "mods untrust": ["awake"],
    "mods retry": ["awake"],
}
"""The arguments to try each command with. None of them says yes to any code."""
OF_MODS = [
    "--help",
    "order",
    "orders:order --with orders",
    "--with orders order --help",
    "borrowed",
    "play --help",
    "play --order",
    "sim --max-moves 2 --order",
]
"""Lines that list or use the commands and the flags of untrusted mods."""


def names_in(group, prefix=""):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from names_in(command, f"{prefix}{name} ")
        else:
            yield prefix + name


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """A save and a replay of the mode of `asleep`, from a machine where that is harmless."""
    folder = tmp_path_factory.mktemp("stored")
    catalog = glowsnake.load(write_mod(folder / "asleep", ASLEEP, "# harmless"))
    game = catalog.new_game("nap", seed=1)
    game.advance(300)
    catalog.save(game, folder / "save.json")
    catalog.save(game.replay(), folder / "replay.json")
    return {name: (folder / name).read_bytes() for name in ("save.json", "replay.json")}


@pytest.fixture
def traps(home, tmp_path, monkeypatch, stored, marking):
    write_mod(home / "mods/awake", "", marking, SCENARIO, trusted=False)
    write_mod(home / "mods/asleep", ASLEEP, marking, trusted=False)
    write_mod(home / "mods/lure", LURE)
    write_mod(home / "mods/bait", "[ruleset.bait]\nmods.asleep = true")
    write_mod(tmp_path / "plain", '[mod]\nrequires = "asleep"', files=SCENARIO)
    write_mod(tmp_path / "loose", "", marking)
    write_zip(tmp_path / "loose.zip", {"mod.toml": "", "plugin.py": marking})
    monkeypatch.chdir(write_files(tmp_path, stored | {"roster.toml": ROSTER}))


def test_every_command_is_listed():
    assert {"", *names_in(program)} == COMMANDS.keys()


@pytest.mark.usefixtures("traps", "small_game")
def test_no_command_runs_untrusted_code(hidden_window, monkeypatch, mark):
    """The window is built as ever, but is the tests' hidden one, and shows a single frame."""
    from glowsnake_frontend.app import app, launch

    def one_frame(self, watcher):
        self.update(0.05)
        self.screen.on_quit()
        hidden_window.remove_handlers(self, self.clock, self.controls)
        opened.append(self)

    opened = []
    monkeypatch.setattr(launch, "create_window", lambda *_, **__: hidden_window)
    monkeypatch.setattr(launch.desktop, "PlaceFollower", lambda *_: SimpleNamespace(changed=bool))
    monkeypatch.setattr(hidden_window, "close", lambda: None)
    monkeypatch.setattr(app.App, "run", one_frame)
    with socket.create_server(
        ("127.0.0.1", 0)
    ) as taken:  # so that `serve` ends after it has loaded
        for command, trials in COMMANDS.items():
            for arguments in trials:
                line = f"{command} {arguments}".format(taken=taken.getsockname()[1])
                hidden_window.switch_to()  # `shot` has a context of its own
                result = cli(*shlex.split(line), typed="n\n")
                assert result.exit_code in (0, 1), f"{line}: {result.output}"
                assert not mark.exists(), line
    assert len(opened) == 5
    cli("sim", "--max-moves", 1, "--mods", "loose")
    assert mark.exists()


@pytest.mark.usefixtures("traps", "small_game")
def test_no_command_or_flag_of_a_mod_runs_untrusted_code(home, mark, marking):
    files = {"orders.py": marking + "def main(arguments, catalog): pass"}
    write_mod(home / "mods/orders", ORDERS, files=files, trusted=False)
    write_mod(home / "mods/borrower", '[command.borrowed]\nextends = "orders:order"')
    for line in OF_MODS:
        result = cli(*line.split())
        assert result.exit_code == (0 if line.endswith("--help") and "order" not in line else 1)
        assert not mark.exists(), line
    assert "glowsnake mods trust orders" in cli("order").stderr
    cli("mods", "trust", "orders")
    assert (cli("order", "--safe").exit_code, mark.exists()) == (1, False)
    assert (cli("--help").exit_code, mark.exists()) == (0, False)
    assert (cli("order").exit_code, mark.exists()) == (0, True)


@pytest.mark.usefixtures("traps")
def test_no_way_into_the_window_runs_untrusted_code(open_app, home, tmp_path, marking, mark):
    def decline():
        sitting.wait(0.1)
        assert sitting.screen == "TrustScreen"
        sitting.pick("Not now")

    catalog = glowsnake.load(player=True)
    harmless = glowsnake.load(write_mod(tmp_path / "harmless/asleep", ASLEEP, "# harmless"))
    kept_game.keep(catalog, harmless.new_game("nap"))
    sitting = open_app(catalog, None, straight_in=False, plan=recall(catalog, Plan()))
    app = sitting.app
    app.session.host_options = HostOptions("127.0.0.1", 0)
    decline()

    app.resume()
    assert sitting.screen == "ChangedModsScreen"
    for name, screen in ("save.json", "ChangedModsScreen"), ("replay.json", "ReplayScreen"):
        app.show_title()
        app.load(tmp_path / name)
        assert sitting.screen == screen

    app.play()
    app.on_file_drop(0, 0, [str(tmp_path / "loose.zip")])
    finish(sitting)
    decline()
    app.on_file_drop(0, 0, [str(tmp_path / "plain")])
    finish(sitting)
    decline()
    sitting.press("ESCAPE")
    write_mod(home / "mods/later", "", marking, trusted=False)
    app.reload([Edit.MODS])
    decline()

    app.show_title()
    app.open(places.NEW_GAME)
    sitting.card("Bait")
    sitting.wait(0.6)
    sitting.press("ENTER")
    decline()
    for place in places.TWISTS, places.SETTINGS, places.MODS, places.HOST:
        app.show_title()
        title = app.screen
        app.open(place)
        sitting.wait(0.1)
        assert app.screen is not title
    app.screen.on_quit()
    assert not mark.exists()
